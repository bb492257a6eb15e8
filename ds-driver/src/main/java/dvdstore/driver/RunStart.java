package dvdstore.driver;

import dvdstore.driver.load.internal.Load;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.RunWarnings;
import dvdstore.report.view.internal.Sentences;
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

/** Sets when a run starts, and writes down what it is about to do. */
final class RunStart {

    private RunStart() {}

    static void requireAhead(RunPlan plan) {
        Instant now = Instant.now();
        Instant start = plan.settings().find(Setting.START_AT).orElse(now);
        Problem.refuseIf(
                now.isAfter(start.plusSeconds(plan.warmupSeconds())),
                "With --start-at " + start + " the measurement should already have begun; it is "
                        + now.truncatedTo(ChronoUnit.SECONDS) + " here.",
                "Give a later time, and check this machine's clock.");
    }

    /** Starts the clock on a whole second, so that the timeline's times are exact. */
    static RunInfo begin(RunPlan plan, Load.Ready ready, Duration lead, ResultFolder folder, RunClock clock)
            throws IOException {
        List<Finding> warnings = new ArrayList<>(ready.warnings());
        new RunWarnings(warnings, List.of()).save(folder);
        List<String> sentences = new ArrayList<>(Sentences.ENGLISH.each(warnings));
        RunInfo draft = describe(plan, ready, sentences);
        // The first save loads classes for up to seconds, which must not come out of the run's own time.
        folder.save(draft);
        Instant warmupStart = plan.settings()
                .find(Setting.START_AT)
                .orElseGet(() -> Instant.now().plus(lead).plusSeconds(1).truncatedTo(ChronoUnit.SECONDS));
        Duration late = Duration.between(warmupStart, Instant.now());
        if (!late.isNegative()) {
            Finding missed = Kind.STARTED_LATE.of(late.toMillis() / 1_000.0, late.toSeconds() < plan.warmupSeconds());
            warnings.add(missed);
            sentences.add(Sentences.of(missed));
            new RunWarnings(warnings, List.of()).save(folder);
        }
        RunInfo info = draft.timed(warmupStart.plusSeconds(plan.warmupSeconds()), plan.warmupSeconds(), plan.seconds());
        folder.save(info);
        clock.startIn(Duration.between(Instant.now(), warmupStart));
        return info;
    }

    private static RunInfo describe(RunPlan plan, Load.Ready ready, List<String> warnings) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (Map.Entry<String, String> label : plan.settings().all(Setting.LABEL)) {
            String key = label.getKey();
            labels.put(key, Secrets.redact(label.toString()).substring(key.length() + 1));
        }
        List<String> urls =
                plan.targets().stream().map(TargetPlan::url).distinct().toList();
        Map<String, Object> settings =
                plan.settings().setAll(Setting.TARGET, urls).describe(setting -> !setting.equals(Setting.OUT));
        return new RunInfo(
                ResultFolder.FORMAT,
                Instant.now(),
                plan.warmupSeconds(),
                plan.seconds(),
                settings,
                labels,
                ready.versions(),
                RunPlan.CALLS,
                ready.targets(),
                warnings,
                null);
    }
}
