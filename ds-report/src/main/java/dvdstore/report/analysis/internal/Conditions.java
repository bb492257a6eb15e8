package dvdstore.report.analysis.internal;

import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.store.internal.Schemas;
import dvdstore.store.internal.Urls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What two runs must share for their figures to be set side by side, or added. */
final class Conditions {
    /** The settings of a target, and the entries of its manifest, that do not change the load. */
    static final Set<String> HARMLESS = Set.of("target", "name", "db", "user", "qos", "group", "loadId");

    private static final String EVENTS = "events";
    private static final String DATA = "data ";
    private static final String VERSION_OF = "the version of ";

    private Conditions() {}

    /** What is not the same in two runs, each as "name (one and the other)". */
    static List<String> mismatches(RunInfo one, RunInfo other) {
        return Stream.concat(mismatches(one, other, Set.of()).stream(), wear(one, other))
                .toList();
    }

    /** Shards may run on different machines, and only the first runs events. */
    static List<String> mismatchesOfShards(RunInfo one, RunInfo other) {
        return mismatches(one, other, Set.of(VERSION_OF + "java", VERSION_OF + "os", EVENTS));
    }

    private static List<String> mismatches(RunInfo one, RunInfo other, Set<String> ignored) {
        Map<String, String> left = of(one);
        Map<String, String> right = of(other);
        // The manifests of two programs' databases have other entries, and the schema says all of that.
        boolean otherProgram = builtByDs(one) != builtByDs(other);
        return Stream.concat(left.keySet().stream(), right.keySet().stream())
                .distinct()
                .filter(name ->
                        !otherProgram || !name.contains(DATA) || (left.containsKey(name) && right.containsKey(name)))
                .filter(name -> !ignored.contains(name) && !Objects.equals(left.get(name), right.get(name)))
                .filter(name -> one.targets().size() == other.targets().size()
                        || (left.containsKey(name) && right.containsKey(name)))
                .map(name -> name + " (" + left.getOrDefault(name, "not set") + " and "
                        + right.getOrDefault(name, "not set")
                        + (name.endsWith(Schemas.KEY) ? "; their routines do different work)" : ")"))
                .toList();
    }

    private static boolean builtByDs(RunInfo info) {
        return info.targets().stream().allMatch(target -> target.manifest().containsKey("format"));
    }

    /** A used store has more rows, and less stock, than a fresh one. Two used ones count as alike within 1% of the loaded orders. */
    private static Stream<String> wear(RunInfo one, RunInfo other) {
        return IntStream.range(0, Math.min(one.targets().size(), other.targets().size()))
                .boxed()
                .flatMap(index -> {
                    RunInfo.Target target = one.targets().get(index);
                    Long left = target.earlierOrders();
                    Long right = other.targets().get(index).earlierOrders();
                    double loaded =
                            target.manifest().get("rows.orders") instanceof Number rows ? rows.doubleValue() : 0;
                    return left == null
                                    || right == null
                                    || ((left == 0) == (right == 0) && Math.abs(left - right) <= loaded / 100)
                            ? Stream.empty()
                            : Stream.of("the orders that earlier runs had left in " + target.name() + " ("
                                    + Text.count(left) + " and " + Text.count(right)
                                    + (Schemas.isOriginal(target.manifest())
                                            ? "; restore a snapshot to remove them)"
                                            : "; ds reset removes them)"));
                });
    }

    private static Map<String, String> of(RunInfo info) {
        Map<String, String> conditions = new LinkedHashMap<>();
        BiConsumer<String, Map<String, ?>> add = (prefix, values) -> values.forEach((name, value) -> {
            if (!HARMLESS.contains(name) && !name.startsWith("rows.") && !name.equals(Schemas.KEY)) {
                conditions.put(prefix + name, String.valueOf(value));
            }
        });
        conditions.put("the number of targets", Integer.toString(info.targets().size()));
        conditions.put("warmup", "auto".equals(info.settings().get("warmup")) ? "auto" : info.warmupSeconds() + " s");
        conditions.put("duration", info.plannedSeconds() + " s");
        conditions.put(EVENTS, String.valueOf(info.settings().getOrDefault("event", "none")));
        add.accept(VERSION_OF, info.versions());
        for (int i = 0; i < info.targets().size(); i++) {
            RunInfo.Target target = info.targets().get(i);
            String prefix = i == 0 ? "" : "target " + (i + 1) + "'s ";
            conditions.put(prefix + "path", Urls.isJdbc(target.url()) ? "direct" : "web tier");
            conditions.put(prefix + "database version", target.database().version());
            add.accept(prefix, target.settings());
            conditions.put(prefix + Schemas.KEY, Schemas.of(target.manifest()));
            add.accept(prefix + DATA, target.manifest());
            add.accept(prefix + "database setting ", target.database().settings());
        }
        return conditions;
    }
}
