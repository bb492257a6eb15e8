package dvdstore.report.analysis.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Estimate;
import dvdstore.report.Events;
import dvdstore.report.Millis;
import dvdstore.report.QosLimit;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Timeline;
import dvdstore.report.Totals;
import dvdstore.report.Window;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.LongStall;
import dvdstore.report.internal.StallLog;
import dvdstore.report.internal.Steady;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that follows from a result folder's raw files. */
public class RunAnalysis {
    private static final int CHART_POINTS = 1_200;
    private static final double RISK = 1 - Estimate.CONFIDENCE;

    private final RunInfo info;
    private final Timeline timeline;
    private final Resources resources;
    private final List<Integer> allTargets;
    private final List<Window> chartSteps;
    private final List<EventWindows> events;
    private final Stalls stalls;
    private final Measures measures;
    private final Totals total;
    private final Result result;

    public RunAnalysis(ResultFolder folder) throws IOException {
        info = folder.info();
        timeline = Timeline.read(folder, info);
        RunInfo.Ending ending = info.ending();
        if (ending != null && ending.complete() && timeline.measured().length() < info.plannedSeconds()) {
            throw new ResultException(
                    folder.path() + " holds " + timeline.measured().length() + " of the " + info.plannedSeconds()
                            + " seconds that its run wrote.",
                    "Put back the whole timeline.csv and latency.hlog.");
        }
        resources = Resources.read(folder);
        allTargets = timeline.targets().boxed().toList();
        chartSteps = chartSteps(timeline.all());
        events = EventWindows.of(Events.read(folder, info.start()), timeline);
        stalls = new Stalls(StallLog.read(folder, info), timeline.measured());
        measures = new Measures(
                timeline,
                new Latencies(folder, info, timeline, slices()),
                new ResourceUse(resources, timeline, info.shard().count() == 1));
        total = new Totals(info.calls());
        allTargets.forEach(target -> total.add(measures.latencies().of(target)));
        result = summarize();
    }

    public RunInfo info() {
        return info;
    }

    public Result result() {
        return result;
    }

    public Timeline timeline() {
        return timeline;
    }

    public Resources resources() {
        return resources;
    }

    /** The whole run in steps that are few enough to draw. None lies across the start of the measurement. */
    public List<Window> chartSteps() {
        return chartSteps;
    }

    /** For a chart step or a block. */
    public Millis orderMillis(Window window) {
        return measures.latencies().in(Slice.of(allTargets, window));
    }

    public double orderMillisAt(double percentile) {
        return total.orderTimes().getTotalCount() == 0
                ? Double.NaN
                : total.orderTimes().getValueAtPercentile(percentile) / 1_000.0;
    }

    /** Of the whole measured time. */
    public Estimate estimate(Figure figure) {
        return measures.estimate(figure, allTargets, timeline.measured(), info.cycleSeconds());
    }

    private static List<Window> chartSteps(Window all) {
        int step = Math.max(1, (all.length() + CHART_POINTS - 1) / CHART_POINTS);
        return IntStream.iterate(Math.floorDiv(all.from(), step) * step, from -> from < all.to(), from -> from + step)
                .mapToObj(from -> new Window(Math.max(from, all.from()), Math.min(from + step, all.to())))
                .toList();
    }

    /** Every sum of histograms that is needed, since they are read only once. */
    private Stream<Slice> slices() {
        return Stream.of(
                        chartSteps.stream().map(step -> Slice.of(allTargets, step)),
                        Measures.slicesFor(allTargets, timeline.measured(), info.cycleSeconds()),
                        EventImpacts.slicesFor(
                                events, allTargets.stream().map(List::of).toList()))
                .flatMap(slices -> slices);
    }

    private Result summarize() {
        Window measured = timeline.measured();
        List<Result.Event> impacts = new EventImpacts(info, measures, stalls, events).results();
        Collection<int[]> calm = Steadiness.stretches(timeline, events);
        long failedEvents = impacts.stream().filter(Result.Event::failed).count();
        // With several targets, half of the risk of a false alarm goes to their sum and half is shared among them.
        boolean lone = allTargets.size() == 1;
        List<Result.Target> targets = allTargets.stream()
                .map(target -> target(
                        target,
                        steady(List.of(target), calm, lone ? RISK : RISK / 2 / allTargets.size()),
                        failedEvents))
                .toList();
        Steady steady = lone ? targets.get(0).steady() : steady(allTargets, calm, RISK / 2);
        if (targets.stream().anyMatch(target -> Objects.equals(target.steady().verdict(), false))) {
            steady = steady.withVerdict(false);
        }
        List<Resources.Use> uses = measures.resources().in(measured);
        List<LongStall> longest = stalls.longest(info, events);
        RunInfo.Ending ending = info.ending();
        return new Result(
                ResultFolder.FORMAT,
                ending != null && ending.complete(),
                info.start(),
                total.figures(
                        measured.length(),
                        targets.stream()
                                .mapToDouble(target -> target.figures().opmWhileActive())
                                .sum()),
                allMet(targets.stream().flatMap(target -> target.qos().stream()).toList()),
                measures.resources().cpuPercent(measured),
                measures.resources().cpuMillisPerOrder(measured),
                Warnings.of(info, targets, events, uses, steady, requireNonNullElse(longest, List.of())),
                ending == null ? null : ending.audit(),
                targets,
                impacts,
                uses,
                ending == null ? List.of() : ending.errors(),
                info.labels(),
                info.settings(),
                targets.get(0).manifest(),
                targets.get(0).database(),
                info.versions(),
                stalls.longestMillis(allTargets),
                longest,
                steady);
    }

    private Steady steady(List<Integer> targets, Collection<int[]> calm, double risk) {
        List<int[]> atWork = calm.stream()
                .filter(seconds -> targets.stream().anyMatch(target -> timeline.isActive(target, seconds[0])))
                .toList();
        return Steadiness.judge(
                atWork, measures.eachSecond(Figure.OPM, targets), measures.eachSecond(Figure.MEAN, targets), risk);
    }

    private Result.Target target(int index, Steady steady, long failedEvents) {
        RunInfo.Target target = info.targets().get(index);
        Window measured = timeline.measured();
        Totals totals = measures.latencies().of(index);
        Result.Figures figures = totals.figures(measured.length(), timeline.opmWhileActive(index, measured));
        double longestStall = stalls.longestMillis(List.of(index));
        LimitCheck check = new LimitCheck(figures, totals, longestStall, failedEvents);
        // A shard has only its share of the orders, so a limit on OPM waits for the merge.
        List<QosLimit.Verdict> verdicts = target.qos().stream()
                .filter(limit -> info.shard().count() == 1 || !QosLimit.isOnOpm(limit))
                .map(limit -> check.judge(QosLimit.parse(limit, info.calls())))
                .toList();
        int activeSeconds = timeline.activeSeconds(index, measured);
        return new Result.Target(
                target.name(),
                target.url(),
                target.profile(),
                target.threads(),
                activeSeconds,
                figures,
                allMet(verdicts),
                verdicts,
                target.settings(),
                target.manifest(),
                target.database(),
                longestStall,
                steady,
                LimitCheck.rateReached(target, figures, activeSeconds),
                target.earlierOrders());
    }

    private static @Nullable Boolean allMet(List<QosLimit.Verdict> verdicts) {
        return verdicts.isEmpty() ? null : verdicts.stream().allMatch(QosLimit.Verdict::met);
    }
}
