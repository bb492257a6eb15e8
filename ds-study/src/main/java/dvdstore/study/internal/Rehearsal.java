package dvdstore.study.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.driver.settings.PlannedEvent;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.report.Result;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.format.internal.StudyHistory;
import dvdstore.report.internal.Gap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A study cut to seconds, to try its commands before the night. */
final class Rehearsal {
    /** Between two events or steps, and after the last. */
    private static final int SPACING = 2;

    private Rehearsal() {}

    /** As few as give every value of each factor a run. */
    static List<Map<Factor, Factor.Level>> combinations(List<Factor> factors) {
        int most = factors.stream()
                .mapToInt(factor -> factor.levels().size())
                .max()
                .orElse(1);
        List<Map<Factor, Factor.Level>> all = new ArrayList<>();
        for (int turn = 0; turn < most; turn++) {
            Map<Factor, Factor.Level> levels = new LinkedHashMap<>();
            for (Factor factor : factors) {
                levels.put(factor, factor.levels().get(turn % factor.levels().size()));
            }
            all.add(levels);
        }
        return all;
    }

    /** Events and steps keep their order. Limits and bursts are dropped, since seconds say nothing about them. */
    static RunPlan shortened(RunPlan plan) {
        List<PlannedEvent> events = plan.settings().all(Setting.EVENT);
        NavigableSet<Duration> times = new TreeSet<>(List.of(Duration.ZERO));
        events.forEach(event -> times.add(event.at()));
        for (TargetPlan target : plan.targets()) {
            target.profile().steps().forEach(step -> times.add(Duration.ofSeconds(step.start())));
        }
        ToIntFunction<Duration> moved = time -> SPACING * times.headSet(time).size();
        UnaryOperator<Settings> cut = settings -> settings.without(Setting.QOS)
                .without(Setting.RAMP_RATE)
                .without(Setting.WARMUP_LIMIT)
                .without(Setting.PROFILE)
                .set(Setting.WARMUP, Duration.ofSeconds(1))
                .set(Setting.DURATION, Duration.ofSeconds((long) SPACING * times.size()));
        List<TargetPlan> targets = new ArrayList<>();
        for (TargetPlan target : plan.targets()) {
            Settings settings = cut.apply(target.settings());
            String steps = target.profile().steps().stream()
                    .map(step -> moved.applyAsInt(Duration.ofSeconds(step.start())) + "s=" + step.percent() + "%")
                    .collect(joining(","));
            targets.add(new TargetPlan(
                    target.name(), steps.isEmpty() ? settings : settings.with(Setting.PROFILE, "steps:" + steps)));
        }
        List<Map.Entry<String, String>> labels = new ArrayList<>(plan.settings().all(Setting.LABEL));
        labels.add(Map.entry("rehearsal", "true"));
        List<PlannedEvent> sooner = events.stream()
                .map(e -> new PlannedEvent(e.name(), Duration.ofSeconds(moved.applyAsInt(e.at())), e.command()))
                .toList();
        Settings shared = cut.apply(plan.settings()).set(ImpliedSettings.REHEARSAL, true);
        return new RunPlan(shared.setAll(Setting.LABEL, labels).setAll(Setting.EVENT, sooner), targets);
    }

    /** The runs that were given up, or in which an event, the audit or every order of a target failed. */
    static List<String> failures(StudyHistory history, List<MeasuredPoint> measured) {
        Stream<String> failed = measured.stream()
                .flatMap(point -> point.runs().entrySet().stream())
                .filter(run -> failed(run.getValue().result()))
                .map(Map.Entry::getKey);
        return Stream.concat(history.gaps().stream().map(Gap::run), failed).toList();
    }

    private static boolean failed(Result run) {
        return run.events().stream().anyMatch(event -> event.failed() || Double.isNaN(event.end()))
                || (run.audit() != null && !run.audit().passed())
                || run.targets().stream()
                        .anyMatch(target -> target.figures().orders() == 0
                                && target.figures().failedOrders() > 0);
    }
}
