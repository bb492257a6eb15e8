package dvdstore.report.format.internal;

import dvdstore.report.RunInfo;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.store.internal.Schemas;
import dvdstore.store.internal.Urls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What two runs must share for their figures to be set side by side, or added. */
public final class Conditions {
    /** The settings of a target, and the entries of its manifest, that do not change the load. */
    public static final Set<String> HARMLESS = Set.of("target", "name", "db", "user", "qos", "group", "vm", "loadId");

    /** @param place of its target, from 1; or 0 for the whole run */
    private record Condition(String aspect, String name, int place) {
        /** {@link TestBedDifferences} tells of these, with all else that a run knows of its lab. */
        boolean isOfTestBed() {
            return aspect.equals(VERSION) || (aspect.startsWith("database") && !name.startsWith(OF_WEB_TIER));
        }
    }

    /** The start of the names of a web tier's settings, which stand among those of its database. */
    static final String OF_WEB_TIER = "web tier ";

    private static final String SETTING = "setting";
    private static final String DATA = "data";
    private static final String VERSION = "version";
    private static final Condition EVENTS = new Condition(SETTING, "events", 0);

    private Conditions() {}

    /** @param anyThreads for a search's answer, whose load is what was found and not one of its conditions */
    public static List<Finding> mismatches(RunInfo one, RunInfo other, boolean anyThreads) {
        Predicate<Condition> ignored = key -> key.isOfTestBed() || (anyThreads && key.name.equals("threads"));
        return Stream.concat(mismatches(one, other, ignored), usedStoreMismatches(one, other).stream())
                .toList();
    }

    /** Shards may run on different machines, and only the first runs events. */
    static List<Finding> mismatchesOfShards(RunInfo one, RunInfo other) {
        Set<Condition> ignored = Set.of(new Condition(VERSION, "java", 0), new Condition(VERSION, "os", 0), EVENTS);
        return mismatches(one, other, ignored::contains).toList();
    }

    private static Stream<Finding> mismatches(RunInfo one, RunInfo other, Predicate<Condition> ignored) {
        Map<Condition, String> left = of(one);
        Map<Condition, String> right = of(other);
        // The manifests of two programs' databases have other entries, and the schema says all of that.
        Predicate<Condition> mayLack =
                condition -> one.targets().size() != other.targets().size()
                        || (condition.aspect.equals(DATA) && builtByDs(one) != builtByDs(other));
        return Stream.concat(left.keySet().stream(), right.keySet().stream())
                .distinct()
                .filter(key -> !ignored.test(key) && !Objects.equals(left.get(key), right.get(key)))
                .filter(key -> !mayLack.test(key) || (left.containsKey(key) && right.containsKey(key)))
                .map(key -> Kind.MISMATCH.of(
                        key.name, key.aspect, key.place > 1 ? key.place : null, left.get(key), right.get(key), null));
    }

    private static boolean builtByDs(RunInfo info) {
        return info.targets().stream().allMatch(target -> target.manifest().containsKey("format"));
    }

    /** A used store has more rows, and less stock, than a fresh one. Two used ones count as alike within 1% of the loaded orders. */
    private static List<Finding> usedStoreMismatches(RunInfo one, RunInfo other) {
        List<Finding> found = new ArrayList<>();
        for (int index = 0;
                index < Math.min(one.targets().size(), other.targets().size());
                index++) {
            RunInfo.Target target = one.targets().get(index);
            Long left = target.earlierOrders();
            Long right = other.targets().get(index).earlierOrders();
            double loaded = target.manifest().get("rows.orders") instanceof Number rows ? rows.doubleValue() : 0;
            if (left != null
                    && right != null
                    && ((left == 0) != (right == 0) || Math.abs(left - right) > loaded / 100)) {
                Finding used = Kind.USED_STORE.of(left, right, Schemas.isOriginal(target.manifest()), null);
                found.add(used.about(Finding.Scope.TARGET, target.name()));
            }
        }
        return found;
    }

    private static Map<Condition, String> of(RunInfo info) {
        Map<Condition, String> all = new LinkedHashMap<>();
        all.put(
                new Condition("targets", "targets", 0),
                Integer.toString(info.targets().size()));
        all.put(
                new Condition(SETTING, "warmup", 0),
                "auto".equals(info.settings().get("warmup")) ? "auto" : info.warmupSeconds() + " s");
        all.put(new Condition(SETTING, "duration", 0), info.plannedSeconds() + " s");
        all.put(EVENTS, String.valueOf(info.settings().getOrDefault("event", "none")));
        add(all, VERSION, 0, info.versions());
        for (int place = 1; place <= info.targets().size(); place++) {
            RunInfo.Target target = info.targets().get(place - 1);
            all.put(new Condition(SETTING, "path", place), Urls.isJdbc(target.url()) ? "direct" : "web tier");
            all.put(new Condition("database", VERSION, place), target.database().version());
            add(all, SETTING, place, target.settings());
            all.put(new Condition("schema", Schemas.KEY, place), Schemas.of(target.manifest()));
            add(all, DATA, place, target.manifest());
            add(all, "database-setting", place, target.database().settings());
        }
        return all;
    }

    private static void add(Map<Condition, String> all, String aspect, int place, Map<String, ?> values) {
        values.forEach((name, value) -> {
            if (!HARMLESS.contains(name) && !name.startsWith("rows.") && !name.equals(Schemas.KEY)) {
                all.put(new Condition(aspect, name, place), String.valueOf(value));
            }
        });
    }
}
