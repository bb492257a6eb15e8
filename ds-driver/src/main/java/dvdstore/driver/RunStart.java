package dvdstore.driver;

import dvdstore.driver.internal.ReachedTarget;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Sets when a run starts, and writes down what it is about to do. */
final class RunStart {
    private static final Duration LEAD = Duration.ofMillis(300);

    private RunStart() {}

    static void requireAhead(RunPlan plan) {
        Instant now = Instant.now();
        plan.settings()
                .find(Setting.START_AT)
                .ifPresent(start -> Problem.refuseIf(
                        now.isAfter(start.plusSeconds(plan.warmupSeconds())),
                        "With --start-at " + start + " the measurement should already have begun; it is "
                                + now.truncatedTo(ChronoUnit.SECONDS) + " here.",
                        "Give a later time, and check this machine's clock."));
    }

    /** Starts the clock on a whole second, so that the timeline's times are exact. */
    static RunInfo begin(RunPlan plan, List<ReachedTarget> targets, String version, ResultFolder folder, RunClock clock)
            throws IOException {
        List<String> warnings = targets.stream()
                .flatMap(target ->
                        Stream.concat(target.warnings().stream(), target.poolWarning(plan.targets()).stream()))
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        RunInfo draft = describe(plan, targets, version, warnings);
        // The first save loads classes for up to seconds, which must not come out of the run's own time.
        folder.save(draft);
        Instant warmupStart = plan.settings()
                .find(Setting.START_AT)
                .orElseGet(() -> Instant.now().plus(LEAD).plusSeconds(1).truncatedTo(ChronoUnit.SECONDS));
        Duration late = Duration.between(warmupStart, Instant.now());
        if (!late.isNegative()) {
            String missed = late.toSeconds() < plan.warmupSeconds()
                    ? "part of the warm-up."
                    : "the start of the measurement, which lowers OPM.";
            warnings.add(
                    "This driver started " + Text.figure(late.toMillis() / 1_000.0) + " s late, and missed " + missed);
        }
        RunInfo info = draft.timed(warmupStart.plusSeconds(plan.warmupSeconds()), plan.warmupSeconds(), plan.seconds());
        folder.save(info);
        clock.startIn(Duration.between(Instant.now(), warmupStart));
        return info;
    }

    private static RunInfo describe(RunPlan plan, List<ReachedTarget> targets, String version, List<String> warnings) {
        Map<String, String> labels = new LinkedHashMap<>();
        plan.settings()
                .all(Setting.LABEL)
                .forEach(label -> labels.put(
                        label.getKey(),
                        Secrets.redact(label.toString())
                                .substring(label.getKey().length() + 1)));
        List<String> urls =
                plan.targets().stream().map(TargetPlan::url).distinct().toList();
        Map<String, Object> settings =
                plan.settings().setAll(Setting.TARGET, urls).describe(setting -> !setting.equals(Setting.OUT));
        String os = System.getProperty("os.name") + " " + System.getProperty("os.arch") + ", "
                + Runtime.getRuntime().availableProcessors() + " cores";
        String java = System.getProperty("java.vendor") + " " + Runtime.version();
        Map<String, String> versions = new TreeMap<>(Map.of("ds", version, "java", java, "os", os));
        List<RunInfo.Target> described = targets.stream()
                .map(target -> target.describe(
                        (int) LongStream.range(0, target.plan().threads())
                                .filter(plan.shard()::owns)
                                .count(),
                        plan.shard()))
                .toList();
        return new RunInfo(
                ResultFolder.FORMAT,
                Instant.now(),
                plan.warmupSeconds(),
                plan.seconds(),
                settings,
                labels,
                versions,
                RunPlan.CALLS,
                described,
                warnings,
                null);
    }
}
