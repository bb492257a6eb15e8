package dvdstore.driver.settings;

import dvdstore.driver.settings.internal.MonitorPlan;
import dvdstore.report.Text;
import dvdstore.store.Database;
import dvdstore.store.Durations;
import dvdstore.store.Engine;
import dvdstore.store.Problem;
import dvdstore.store.internal.Urls;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the values of settings, and refuses those that make no sense. */
public final class Values {
    public static final String UNTIL_STOPPED = "until-stopped";

    /** The warm-up that is typed as {@code auto}. */
    static final Duration AUTO = Duration.ofSeconds(-1);

    private static final Pattern DECIMAL = Pattern.compile("\\d{1,12}(\\.\\d*)?|\\.\\d+");
    private static final Pattern NAME = Pattern.compile("\\P{Cc}{1,200}");

    private Values() {}

    public static Function<String, Integer> whole(int low, int high) {
        return text -> {
            if (!text.matches("\\d{1,12}") || Long.parseLong(text) < low || Long.parseLong(text) > high) {
                throw Problem.usage(
                        "'" + text + "' is not a whole number from " + low + " to the limit of " + Text.count(high)
                                + ".",
                        "Give one in that range, in digits alone.");
            }
            return Integer.parseInt(text);
        };
    }

    public static Function<String, Double> decimal(double low, double high) {
        return text -> {
            if (!DECIMAL.matcher(text).matches() || Double.parseDouble(text) < low || Double.parseDouble(text) > high) {
                throw Problem.usage(
                        "'" + text + "' is not a number from " + Text.plain(low) + " to the limit of "
                                + Text.count(high) + ".",
                        "Give one in that range, with a decimal point and no separator.");
            }
            return Double.parseDouble(text);
        };
    }

    static long seed(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw Problem.usage("'" + text + "' is not a seed.", "Give a whole number.");
        }
    }

    static Duration thinkTime(String text) {
        return Durations.parse(DECIMAL.matcher(text).matches() ? text.replaceFirst("\\.$", "") + "s" : text);
    }

    static Duration wholeSeconds(String text) {
        Duration time = Durations.parse(text);
        if (time.toNanosPart() != 0) {
            throw Problem.usage(
                    "'" + text + "' is not whole seconds, which a run is counted in.",
                    "Use " + (time.toSeconds() + 1) + "s.");
        }
        return time;
    }

    static Duration warmup(String text) {
        return text.equalsIgnoreCase("auto") ? AUTO : wholeSeconds(text);
    }

    /** Zero stands for a run that lasts until it is stopped. */
    static Duration runTime(String text) {
        if (text.equals(UNTIL_STOPPED)) {
            return Duration.ZERO;
        }
        if (wholeSeconds(text).isZero()) {
            throw Problem.usage("A run must measure for at least 1s.", "Give a time, or " + UNTIL_STOPPED + ".");
        }
        return wholeSeconds(text);
    }

    static Duration timeout(String text) {
        Duration time = Durations.parse(text);
        if (time.toMillis() < 1 || time.toHours() >= 24) {
            throw Problem.usage("'" + text + "' is not a time from 1ms to under 24h.", "Give one in that range.");
        }
        return time;
    }

    public static Instant timestamp(String text) {
        try {
            Instant time = OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
            if (time.equals(time.truncatedTo(ChronoUnit.SECONDS))) {
                return time;
            }
        } catch (DateTimeParseException e) {
            throw Problem.usage(
                    "'" + text + "' is not a time with a zone.",
                    "Write it like 2026-01-31T09:30:00Z or 2026-01-31T10:30:00+01:00.");
        }
        throw Problem.usage("'" + text + "' is not a whole second.", "Leave out the fraction.");
    }

    public static String name(String text) {
        if (!NAME.matcher(text).matches() || text.isBlank()) {
            throw Problem.usage("A name must be one line of 1 to 200 characters.", "Change it.");
        }
        return text.strip();
    }

    public static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw Problem.usage("'" + text + "' is not a path: " + e.getReason() + ".", "Give another path.");
        }
    }

    static Map.Entry<String, String> label(String text) {
        int equals = text.indexOf('=');
        if (equals < 1) {
            throw Problem.usage("'" + text + "' is not a label.", "Write it as KEY=VALUE.");
        }
        return Map.entry(text.substring(0, equals), text.substring(equals + 1));
    }

    static String jdbcUrl(String text) {
        Database.at(text, null, null);
        return text;
    }

    /** A web tier's URL comes back as that of its folder. */
    static String targetUrl(String text) {
        if (Urls.isJdbc(text)) {
            return jdbcUrl(text);
        }
        URI url = http(
                text,
                "Give a web tier as http://HOST:8080, or a database as "
                        + Engine.ALL.get(0).exampleUrl() + ".");
        String folder = url.getRawPath().replaceFirst("/index\\.html$", "").replaceFirst("/+$", "");
        if (url.getRawQuery() != null) {
            throw Problem.usage(
                    "'" + text + "' has a query.", "Give the folder of the pages, such as http://HOST:8080/ds3/.");
        }
        return url.getScheme().toLowerCase(Locale.ROOT) + "://" + url.getRawAuthority()
                + (folder.isEmpty() ? "/ds3" : folder) + "/";
    }

    static String monitor(String text) {
        MonitorPlan monitor = MonitorPlan.parse(text);
        if (!monitor.name().isEmpty()) {
            name(monitor.name());
        }
        return monitor.withUrl(monitorUrl(monitor.url())).toString();
    }

    private static String monitorUrl(String text) {
        if (text.equals(MonitorPlan.LOCAL)) {
            return text;
        }
        URI url = http(
                text,
                "Give local, or an exporter such as http://HOST:9100 (node_exporter) or http://HOST:9182 (windows_exporter).");
        return url.getRawPath().length() <= 1 ? url.resolve("/metrics").toString() : text;
    }

    private static URI http(String text, String remedy) {
        try {
            URI url = new URI(text);
            if (url.getRawUserInfo() != null) {
                throw Problem.usage("'" + text + "' has a login, which ds would not send.", remedy);
            }
            if (String.valueOf(url.getScheme()).matches("(?i)https?")
                    && url.getHost() != null
                    && url.getPort() <= 65_535) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw Problem.usage("'" + text + "' is not a URL: " + e.getReason() + ".", remedy);
        }
        throw Problem.usage("'" + text + "' is not a URL that ds can use.", remedy);
    }
}
