package dvdstore.driver.settings;

import dvdstore.store.Limits;
import dvdstore.store.Names;
import dvdstore.store.Shard;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One setting of a run. Its name is the same as a flag, in a file and in {@code result.json}.
 *
 * @param otherwise the default, as a user would type it; empty for none
 */
public record Setting<T>(
        String name,
        String label,
        Scope scope,
        boolean repeats,
        String otherwise,
        Function<String, T> parser,
        String description) {
    public enum Scope {
        RUN,
        TARGET
    }

    private static final List<Setting<?>> DECLARED = new ArrayList<>();

    public static final Setting<String> TARGET = many(
            "target",
            "URL",
            Scope.TARGET,
            Values::targetUrl,
            "A web tier (http://HOST:8080) or a database (jdbc:...). Give several to drive them side by side.");
    public static final Setting<String> NAME =
            one("name", "NAME", Scope.TARGET, "", Values::name, "What a target is called in the results.");
    public static final Setting<Path> OUT =
            one("out", "DIR", Scope.RUN, "", Values::path, "The result folder (default: a new one in results).");
    public static final Setting<Integer> THREADS =
            one("threads", "N", Scope.TARGET, "8", Values.whole(1, RunPlan.MOST_THREADS), "Users for each target.");
    public static final Setting<Duration> THINK_TIME = one(
            "think-time",
            "TIME",
            Scope.TARGET,
            "0s",
            Values::thinkTime,
            "The mean pause after each order; a bare number is seconds.");
    public static final Setting<Double> RATE = one(
            "rate",
            "OPM",
            Scope.TARGET,
            "",
            Values.decimal(0.1, 100_000_000),
            "Holds each target at this many orders a minute, and times each order from when it was due.");
    public static final Setting<Profile> PROFILE = one(
            "profile",
            "NAME",
            Scope.TARGET,
            "steady",
            Profile::parse,
            "steady, burst3, burst4, tile or burst:ON/PERIOD[+OFFSET].");
    public static final Setting<Preset> PRESET = one(
            "preset",
            "NAME",
            Scope.TARGET,
            "",
            Preset::parse,
            "vmmark3 or vmmark3-memory: threads, think time and searches in VMmark's style.");
    public static final Setting<Duration> WARMUP = one(
            "warmup",
            "TIME",
            Scope.RUN,
            "1m",
            Values::warmup,
            "Load before the measurement, or auto: until the load is steady.");
    public static final Setting<Duration> WARMUP_LIMIT = one(
            "warmup-limit",
            "TIME",
            Scope.RUN,
            "",
            Values::wholeSeconds,
            "When --warmup auto gives up and measures, with a warning (default: 10m).");
    public static final Setting<Duration> DURATION =
            one("duration", "TIME", Scope.RUN, "5m", Values::runTime, "The measured time, or until-stopped.");
    public static final Setting<Double> RAMP_RATE = one(
            "ramp-rate",
            "N",
            Scope.RUN,
            "",
            Values.decimal(0.01, 1_000_000),
            "Users started a second (default: 10, or as many as start them all in half the warm-up).");
    public static final Setting<Duration> TIMEOUT = one(
            "timeout", "TIME", Scope.TARGET, "1m", Values::timeout, "How long a call may take before its order fails.");
    public static final Setting<Workload> WORKLOAD = one(
            "workload",
            "NAME",
            Scope.TARGET,
            "",
            Workload::parse,
            "ds3, or ds2 without memberships and reviews (default: what was loaded).");
    public static final Setting<Integer> SEARCHES =
            one("searches", "MEAN", Scope.TARGET, "3", Values.whole(0, 1_000), "Product searches in an order.");
    public static final Setting<Integer> SEARCH_BATCH = one(
            "search-batch",
            "MEAN",
            Scope.TARGET,
            "5",
            Values.whole(1, Limits.ROWS / 2),
            "Rows that a search asks for.");
    public static final Setting<Integer> SEARCH_DEPTH = one(
            "search-depth",
            "N",
            Scope.TARGET,
            "500",
            Values.whole(1, Limits.SEARCH_DEPTH),
            "Reviews that a review search looks at.");
    public static final Setting<Integer> REVIEW_SEARCHES = one(
            "review-searches",
            "MEAN",
            Scope.TARGET,
            "3",
            Values.whole(0, 1_000),
            "Review searches in an order, and as many look-ups of one product's reviews.");
    public static final Setting<Integer> LINE_ITEMS =
            one("line-items", "MEAN", Scope.TARGET, "5", Values.whole(1, Limits.CART_LINES / 2), "Lines in a cart.");
    public static final Setting<Double> NEW_CUSTOMERS =
            percent("new-customers", "20", "register instead of signing in");
    public static final Setting<Double> NEW_MEMBERS = percent("new-members", "1", "start a membership");
    public static final Setting<Double> NEW_REVIEWS = percent("new-reviews", "5", "write a review");
    public static final Setting<Double> NEW_RATINGS = percent("new-ratings", "10", "rate a review");
    public static final Setting<Long> SEED = one(
            "seed",
            "N",
            Scope.RUN,
            "",
            Values::seed,
            "Repeats an earlier run's calls (default: a new one, so that no run meets rows that the last one left in the cache).");
    public static final Setting<String> QOS = many(
            "qos",
            "LIMIT",
            Scope.TARGET,
            Values::qos,
            "A limit for each target: \"p95<500ms\", \"purchase.p99<1s\", \"stall<1s\", \"errors<1%\", \"opm>9000\", \"failedEvents<1\".");
    public static final Setting<Map.Entry<String, String>> LABEL =
            many("label", "KEY=VALUE", Scope.RUN, Values::label, "A note that is kept with the result.");
    public static final Setting<PlannedEvent> EVENT = many(
            "event",
            "NAME@TIME=COMMAND",
            Scope.RUN,
            PlannedEvent::parse,
            "Runs a command this long into the measurement, and reports its impact.");
    public static final Setting<String> MONITOR = many(
            "monitor",
            "local|URL",
            Scope.RUN,
            Values::monitor,
            "Reads CPU and disk of this machine, or from a node_exporter or windows_exporter.");
    public static final Setting<String> DB = one(
            "db",
            "URL",
            Scope.TARGET,
            "",
            Values::jdbcUrl,
            "The database behind a web target, for the audit and its counters (or DS_DB).");
    public static final Setting<String> USER =
            one("user", "NAME", Scope.TARGET, "", text -> text, "The database user (or DS_USER).");
    public static final Setting<Integer> POOL_SIZE = one(
            "pool-size",
            "N",
            Scope.TARGET,
            "",
            Values.whole(1, 10_000),
            "Connections to a jdbc: target (default: one for each user, up to 1,000).");
    public static final Setting<Size> SIZE =
            one("size", "SIZE", Scope.TARGET, "", Size::parse, "The size of a store whose web tier cannot tell.");
    public static final Setting<Integer> STORES =
            one("stores", "N", Scope.TARGET, "", Values.whole(1, Limits.STORES), "The number of stores, likewise.");
    public static final Setting<String> PAGE_TYPE = one(
            "page-type",
            "TYPE",
            Scope.TARGET,
            "php",
            text -> Names.choose("page type", text, List.of("php", "aspx", "jsp")),
            "The ending of a web tier's pages.");
    public static final Setting<Integer> METRICS_PORT = one(
            "metrics-port",
            "PORT",
            Scope.RUN,
            "",
            Values.whole(1, 65_535),
            "Serves live figures for Prometheus at /metrics.");
    public static final Setting<String> METRICS_BIND =
            one("metrics-bind", "ADDRESS", Scope.RUN, "127.0.0.1", text -> text, "The address for --metrics-port.");
    public static final Setting<Shard> SHARD = one(
            "shard",
            "I/N",
            Scope.RUN,
            "",
            Shard::parse,
            "Drives one of N shares of the users and the rate, counted from 0.");
    public static final Setting<Instant> START_AT = one(
            "start-at",
            "TIMESTAMP",
            Scope.RUN,
            "",
            Values::timestamp,
            "When the warm-up starts, such as 2026-01-31T09:30:00Z. The same for all shards.");

    public static final List<Setting<?>> ALL = List.copyOf(DECLARED);

    public static Optional<Setting<?>> named(String name) {
        return ALL.stream().filter(setting -> setting.name.equals(name)).findFirst();
    }

    private static Setting<Double> percent(String name, String otherwise, String what) {
        return one(
                name,
                "PERCENT",
                Scope.TARGET,
                otherwise,
                text -> Values.decimal(0, 100).apply(text.replaceFirst("\\s*%$", "")),
                "Orders that " + what + ".");
    }

    private static <T> Setting<T> one(
            String name, String label, Scope scope, String otherwise, Function<String, T> parser, String description) {
        return declare(new Setting<>(name, label, scope, false, otherwise, parser, description));
    }

    private static <T> Setting<T> many(
            String name, String label, Scope scope, Function<String, T> parser, String description) {
        return declare(new Setting<>(name, label, scope, true, "", parser, description));
    }

    private static <T> Setting<T> declare(Setting<T> setting) {
        DECLARED.add(setting);
        return setting;
    }
}
