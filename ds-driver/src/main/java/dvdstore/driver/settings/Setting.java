package dvdstore.driver.settings;

import dvdstore.driver.settings.internal.VsphereValues;
import dvdstore.report.QosLimit;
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

    public static final Setting<String> TARGET = ofTarget("target", "URL", Values::targetUrl)
            .many("A web tier (http://HOST:8080) or a database (jdbc:...). Give several to drive them side by side.");
    public static final Setting<String> NAME =
            ofTarget("name", "NAME", Values::name).one("What a target is called in the results.");
    public static final Setting<String> GROUP =
            ofTarget("group", "NAME", Values::name).one("Targets of one group also get their figures together.");
    public static final Setting<Path> OUT =
            ofRun("out", "DIR", Values::path).one("The result folder (default: a new one in results).");
    public static final Setting<Integer> THREADS = ofTarget("threads", "N", Values.whole(1, RunPlan.MOST_THREADS))
            .orElse("8")
            .one("Users for each target");
    public static final Setting<Duration> THINK_TIME = ofTarget("think-time", "TIME", Values::thinkTime)
            .orElse("0s")
            .one("The mean pause after each order; a bare number is seconds");
    public static final Setting<Double> RATE = ofTarget("rate", "OPM", Values.decimal(0.1, 100_000_000))
            .one("Holds each target at this many orders a minute, and times each order from when it was due.");
    public static final Setting<Profile> PROFILE = ofTarget("profile", "NAME", Profile::parse)
            .orElse("steady")
            .one("steady, burst3, burst4, tile, burst:ON/PERIOD[+OFFSET] or steps:TIME=PERCENT,...");
    public static final Setting<Preset> PRESET = ofTarget("preset", "NAME", Preset::parse)
            .one("vmmark3 or vmmark3-memory: threads, think time and searches in VMmark's style.");
    public static final Setting<Duration> WARMUP = ofRun("warmup", "TIME", Values::warmup)
            .orElse("1m")
            .one("Load before the measurement, or auto: until the load is steady");
    public static final Setting<Duration> WARMUP_LIMIT = ofRun("warmup-limit", "TIME", Values::wholeSeconds)
            .one("When --warmup auto gives up and measures, with a warning (default: 10m).");
    public static final Setting<Duration> DURATION =
            ofRun("duration", "TIME", Values::runTime).orElse("5m").one("The measured time, or until-stopped");
    public static final Setting<Double> RAMP_RATE = ofRun("ramp-rate", "N", Values.decimal(0.01, 1_000_000))
            .one("Users started a second (default: 10, or as many as start them all in half the warm-up).");
    public static final Setting<Duration> TIMEOUT = ofTarget("timeout", "TIME", Values::timeout)
            .orElse("1m")
            .one("How long a call may take before its order fails");
    public static final Setting<Workload> WORKLOAD = ofTarget("workload", "NAME", Workload::parse)
            .one("ds3, or ds2 without memberships and reviews (default: what was loaded).");
    public static final Setting<Integer> SEARCHES =
            ofTarget("searches", "MEAN", Values.whole(0, 1_000)).orElse("3").one("Product searches in an order");
    public static final Setting<Integer> SEARCH_BATCH = ofTarget(
                    "search-batch", "MEAN", Values.whole(1, Limits.ROWS / 2))
            .orElse("5")
            .one("Rows that a search asks for");
    public static final Setting<Integer> SEARCH_DEPTH = ofTarget(
                    "search-depth", "N", Values.whole(1, Limits.SEARCH_DEPTH))
            .orElse("500")
            .one("Reviews that a review search looks at");
    public static final Setting<Integer> REVIEW_SEARCHES = ofTarget("review-searches", "MEAN", Values.whole(0, 1_000))
            .orElse("3")
            .one("Review searches in an order, and as many look-ups of one product's reviews");
    public static final Setting<Integer> LINE_ITEMS = ofTarget(
                    "line-items", "MEAN", Values.whole(1, Limits.CART_LINES / 2))
            .orElse("5")
            .one("Lines in a cart");
    public static final Setting<Double> NEW_CUSTOMERS =
            percent("new-customers", "20", "register instead of signing in");
    public static final Setting<Double> NEW_MEMBERS = percent("new-members", "1", "start a membership");
    public static final Setting<Double> NEW_REVIEWS = percent("new-reviews", "5", "write a review");
    public static final Setting<Double> NEW_RATINGS = percent("new-ratings", "10", "rate a review");
    public static final Setting<Long> SEED = ofRun("seed", "N", Values::seed)
            .one(
                    "Repeats an earlier run's calls (default: a new one, so that no run meets rows that the last one left in the cache).");
    public static final Setting<String> QOS = ofTarget(
                    "qos", "LIMIT", text -> QosLimit.parse(text, RunPlan.CALLS).text())
            .many(
                    "A limit for each target: \"p95<500ms\", \"purchase.p99<1s\", \"stall<1s\", \"errors<1%\", \"opm>9000\", \"failedEvents<1\".");
    public static final Setting<Double> MATTERS = ofRun(
                    "matters",
                    "PERCENT",
                    text -> Values.decimal(0.1, 100).apply(text.replace("%", "").strip()))
            .one(
                    "The smallest difference that matters: a change that is surely smaller is called the same (default: 5).");
    public static final Setting<Map.Entry<String, String>> LABEL =
            ofRun("label", "KEY=VALUE", Values::label).many("A note that is kept with the result.");
    public static final Setting<Map.Entry<String, String>> TEST_BED = ofRun(
                    "test-bed", "NAME=VALUE", TestBedNote::parse)
            .many("What ds cannot see of the lab, for the report's test bed: \"storage=8 x NVMe, RAID 10\".");
    public static final Setting<PlannedEvent> EVENT = ofRun("event", "NAME@TIME=COMMAND", PlannedEvent::parse)
            .many("Runs a command this long into the measurement, and reports its impact.");
    public static final Setting<String> MONITOR = ofRun("monitor", "[NAME=]local|URL", Values::monitor)
            .many(
                    "Reads CPU, disks, memory and network of this machine, or from a node_exporter or windows_exporter. A role and targets can follow, as in \"esx=URL role=host\".");
    public static final Setting<String> VSPHERE = ofRun("vsphere", "URL", VsphereValues::url)
            .one("Reads the targets' VMs, their hosts and their migrations from this vCenter or ESXi host.");
    public static final Setting<String> VSPHERE_USER = ofRun("vsphere-user", "NAME", Values::name)
            .one("A user with the Read-only role. The password comes from VSPHERE_PASSWORD.");
    public static final Setting<String> VSPHERE_THUMBPRINT = ofRun(
                    "vsphere-thumbprint", "HEX", VsphereValues::thumbprint)
            .one("The SHA-256 of vSphere's certificate, if Java does not trust it.");
    public static final Setting<String> VM = ofTarget("vm", "NAME", Values::name)
            .one("A target's VM in vSphere (default: the one with its address, or else its name).");
    public static final Setting<String> DB = ofTarget("db", "URL", Values::jdbcUrl)
            .one("The database behind a web target, for the audit, its waits and its files (or DS_DB).");
    public static final Setting<String> USER =
            ofTarget("user", "NAME", text -> text).one("The database user (or DS_USER).");
    public static final Setting<Integer> POOL_SIZE = ofTarget("pool-size", "N", Values.whole(1, 10_000))
            .one("Connections to a jdbc: target (default: one for each user, up to 1,000).");
    public static final Setting<Size> SIZE =
            ofTarget("size", "SIZE", Size::parse).one("The size of a store whose web tier cannot tell.");
    public static final Setting<Integer> STORES = ofTarget("stores", "N", Values.whole(1, Limits.STORES))
            .one("The number of stores, if the web tier cannot tell.");
    public static final Setting<String> PAGE_TYPE = ofTarget(
                    "page-type", "TYPE", text -> Names.choose("page type", text, List.of("php", "aspx", "jsp")))
            .orElse("php")
            .one("The ending of a web tier's pages");
    public static final Setting<Integer> METRICS_PORT = ofRun("metrics-port", "PORT", Values.whole(1, 65_535))
            .one("Serves live figures for Prometheus at /metrics.");
    public static final Setting<String> METRICS_BIND =
            ofRun("metrics-bind", "ADDRESS", text -> text).orElse("127.0.0.1").one("The address for --metrics-port");
    public static final Setting<String> DRIVER = ofRun("driver", "URL", text -> text)
            .many(
                    "A machine that makes a share of the load: ssh://[USER@]HOST[:PORT], or kubernetes://NAMESPACE/STATEFULSET for each of its pods.");
    public static final Setting<Duration> DRIVER_TIMEOUT = ofRun("driver-timeout", "TIME", Values::wholeSeconds)
            .one(
                    "How long a --driver may be out of reach before it counts as lost, and stops by itself (default: 5m).");
    public static final Setting<Shard> SHARD = ofRun("shard", "I/N", Shard::parse)
            .one("Runs part I of N of the users and the rate, counted from 0, so that N machines can share a run.");
    public static final Setting<Instant> START_AT = ofRun("start-at", "TIMESTAMP", Values::timestamp)
            .one("When the warm-up starts, such as 2026-01-31T09:30:00Z. The same for all shards.");

    public static final List<Setting<?>> ALL = List.copyOf(DECLARED);

    public static Optional<Setting<?>> named(String name) {
        return ALL.stream().filter(setting -> setting.name.equals(name)).findFirst();
    }

    private static Setting<Double> percent(String name, String otherwise, String what) {
        Function<String, Double> parser = text -> Values.decimal(0, 100).apply(text.replaceFirst("\\s*%$", ""));
        return ofTarget(name, "PERCENT", parser).orElse(otherwise).one("Orders that " + what);
    }

    private static <T> Draft<T> ofRun(String name, String label, Function<String, T> parser) {
        return new Draft<>(name, label, Scope.RUN, "", parser);
    }

    private static <T> Draft<T> ofTarget(String name, String label, Function<String, T> parser) {
        return new Draft<>(name, label, Scope.TARGET, "", parser);
    }

    private record Draft<T>(String name, String label, Scope scope, String otherwise, Function<String, T> parser) {
        Draft<T> orElse(String typed) {
            return new Draft<>(name, label, scope, typed, parser);
        }

        Setting<T> one(String description) {
            return declare(false, description);
        }

        Setting<T> many(String description) {
            return declare(true, description);
        }

        /** @param text without its full stop if there is a default, which is said in front of that */
        private Setting<T> declare(boolean repeats, String text) {
            String description = otherwise.isEmpty() ? text : text + " (default: " + otherwise + ").";
            Setting<T> setting = new Setting<>(name, label, scope, repeats, otherwise, parser, description);
            DECLARED.add(setting);
            return setting;
        }
    }
}
