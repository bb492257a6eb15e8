package dvdstore.store;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as users write them: {@code 85ms}, {@code 1.5s}, {@code 10m}, {@code 2h}, {@code 1h30m}. */
public final class Durations {
    private static final Pattern PART = Pattern.compile(
            "\\G\\s*(\\d{1,9}(?:\\.\\d{1,9})?|\\.\\d{1,9})\\s*(ms|s|min|m|h)", Pattern.CASE_INSENSITIVE);
    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L);
    private static final Duration LONGEST = Duration.ofDays(366);

    private Durations() {}

    public static Duration parse(String text) {
        String typed = text.strip();
        if (typed.equals("0")) {
            return Duration.ZERO;
        }
        BigDecimal millis = BigDecimal.ZERO;
        int end = 0;
        for (Matcher part = PART.matcher(typed); part.find(); end = part.end()) {
            long unit = requireNonNull(MILLIS.get(part.group(2).toLowerCase(Locale.ROOT)));
            millis = millis.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
        }
        if (end == 0 || end < typed.length()) {
            throw Problem.usage(
                    "'" + text + "' is not a duration.",
                    "Give a number and a unit, such as 85ms, 1.5s, 10m or 2h."
                            + (typed.contains(",") ? " Use a decimal point, not a comma." : ""));
        }
        if (millis.compareTo(BigDecimal.valueOf(LONGEST.toMillis())) > 0) {
            throw Problem.usage("'" + text + "' is above the limit of a year.", "Give a shorter time.");
        }
        return Duration.ofNanos(millis.movePointRight(6).longValue());
    }

    /** A form that {@link #parse} reads back exactly. */
    public static String format(Duration duration) {
        if (duration.isZero() || duration.toNanosPart() != 0) {
            return BigDecimal.valueOf(duration.toNanos(), 9)
                            .stripTrailingZeros()
                            .toPlainString() + "s";
        }
        return (duration.toHours() > 0 ? duration.toHours() + "h" : "")
                + (duration.toMinutesPart() > 0 ? duration.toMinutesPart() + "m" : "")
                + (duration.toSecondsPart() > 0 ? duration.toSecondsPart() + "s" : "");
    }
}
