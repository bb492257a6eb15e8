package dvdstore.study.internal;

import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.report.Json;
import dvdstore.report.Sweep;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Amendment;
import dvdstore.report.format.internal.StudyHistory;
import dvdstore.report.format.internal.SweepFile;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a sweep's settings differ from those that its folder was made with, and whether its runs still belong together. */
final class SettingChanges {
    /** They bear on no figure. */
    private static final Set<String> HARMLESS = Set.of(
            Setting.METRICS_PORT.name(),
            Setting.METRICS_BIND.name(),
            Setting.TEST_BED.name(),
            Setting.DRIVER_TIMEOUT.name(),
            Setting.VSPHERE_USER.name(),
            Setting.VSPHERE_THUMBPRINT.name(),
            SweepSettings.KEEP_GOING.name());

    /** A command that stopped the sweep has to be mended before it can go on. */
    private static final Set<String> COMMANDS = Set.of(SweepSettings.BEFORE.name(), SweepSettings.AFTER.name());

    private final SweepPlan plan;
    private final StudyHistory history;
    private final Map<String, Object> earlier;
    private final Map<String, Object> now;
    private final List<String> changed;

    SettingChanges(SweepPlan plan, SweepFile saved) {
        this.plan = plan;
        history = saved.history();
        earlier = saved.sweep().settings();
        now = plan.describe();
        changed = Stream.concat(earlier.keySet().stream(), now.keySet().stream())
                .distinct()
                .filter(name -> !HARMLESS.contains(name) && !isSame(earlier.get(name), now.get(name)))
                .filter(name -> !name.equals(Setting.TARGET.name())
                        || plan.factors().stream()
                                .noneMatch(factor -> factor.name().equals(name)))
                .toList();
    }

    /** What only reads otherwise in {@code study.yaml} keeps its first spelling. */
    Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>(now);
        settings.replaceAll((name, value) ->
                changed.contains(name) || HARMLESS.contains(name) ? value : earlier.getOrDefault(name, value));
        return settings;
    }

    List<Amendment> amendments() {
        return changed.stream()
                .map(name -> new Amendment(
                        Instant.now(), Amendment.Action.CHANGED, name, earlier.get(name), now.get(name), null))
                .toList();
    }

    List<Finding> warnings() {
        return changed.stream()
                .filter(name -> COMMANDS.contains(name) || name.equals(Setting.DRIVER.name()))
                .map(name -> COMMANDS.contains(name)
                        ? Kind.COMMAND_CHANGED.of(name, earlier.get(name))
                        : Kind.DRIVERS_CHANGED.of(earlier.get(name)))
                .toList();
    }

    /** Whether there is a change that can ask for runs, or for another answer. */
    boolean mayAddRuns() {
        return changed.stream().anyMatch(name -> !COMMANDS.contains(name) && !name.equals(Setting.DRIVER.name()));
    }

    /** The names of the changed settings under which the earlier runs would be runs of another study. */
    List<String> refused() {
        return changed.stream().filter(name -> !isAllowed(name)).toList();
    }

    /** That no measured point is lost is for {@link RunQueue#dropped} to say. */
    private boolean isAllowed(String name) {
        return switch (name) {
            case "repeat", "repeat-limit" ->
                history.points().stream()
                        .allMatch(point ->
                                Math.min(point.repeats(), point.counted().size()) <= plan.repeatLimit());
            case "vary" -> factors(earlier).equals(factors(now));
            case "threads" -> kind() == Sweep.Kind.THREADS && earlier.containsKey(name) && now.containsKey(name);
            case "target" -> hasMoreOrFewerTargets();
            case "monitor" -> hasMoreOrFewerTargets() && isSame(earlier.get(name), monitorsOfEarlierTargets());
            // A driver machine that broke has to be replaced.
            case "driver" -> earlier.containsKey(name) && now.containsKey(name);
            case "focus" -> true;
            default -> COMMANDS.contains(name);
        };
    }

    private Sweep.Kind kind() {
        return plan.parts().get(0).series().kind();
    }

    private boolean hasMoreOrFewerTargets() {
        List<?> before = list(earlier.get(Setting.TARGET.name()));
        List<?> after = list(now.get(Setting.TARGET.name()));
        int used = history.points().stream()
                .filter(StudyHistory.Point::wasMeasured)
                .mapToInt(StudyHistory.Point::targets)
                .max()
                .orElse(0);
        return kind() == Sweep.Kind.ADD_TARGETS
                && used <= Math.min(before.size(), after.size())
                && isSame(before.subList(0, used), after.subList(0, used));
    }

    private @Nullable Object monitorsOfEarlierTargets() {
        int targets = list(earlier.get(Setting.TARGET.name())).size();
        RunPlan smaller = plan.parts().get(0).largest().withFirstTargets(targets);
        return smaller.settings().describe(Setting.MONITOR::equals).get(Setting.MONITOR.name());
    }

    private static List<String> factors(Map<String, Object> settings) {
        return list(settings.get(SweepSettings.VARY.name())).stream()
                .map(factor -> String.valueOf(factor).split(":", 2)[0])
                .toList();
    }

    private static List<?> list(@Nullable Object value) {
        return value instanceof List<?> list ? list : value == null ? List.of() : List.of(value);
    }

    /** {@code study.yaml} has no passwords, and names its copy of a script that lay elsewhere. */
    private static boolean isSame(@Nullable Object before, @Nullable Object after) {
        List<String> old = texts(before);
        List<String> fresh = texts(after);
        return old.size() == fresh.size()
                && IntStream.range(0, old.size()).allMatch(n -> Scripts.isSameCommand(old.get(n), fresh.get(n)));
    }

    private static List<String> texts(@Nullable Object value) {
        return list(value).stream()
                .map(item -> item instanceof String text ? StudyCopy.withoutUrlPasswords(text) : Json.compact(item))
                .toList();
    }
}
