package dvdstore.report.analysis.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Estimate;
import dvdstore.report.Events;
import dvdstore.report.Millis;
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
import dvdstore.report.internal.MetricUse;
import dvdstore.report.internal.Metrics;
import dvdstore.report.internal.StallLog;
import dvdstore.report.internal.Steady;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that follows from a result folder's raw files. */
public class RunAnalysis {
    private static final int CHART_POINTS = 1_200;
    /** With more targets than this, a line for each could not be read. */
    public static final int MOST_CHARTED_TARGETS = 64;

    private final RunInfo info;
    private final Timeline timeline;
    private final Resources resources;
    private final List<Integer> allTargets;
    private final List<Window> chartSteps;
    private final List<EventWindows> events;
    private final Stalls stalls;
    private final Measures measures;
    private final Explanation explanation;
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
        Metrics metrics = Metrics.read(folder);
        allTargets = timeline.targets().boxed().toList();
        chartSteps = chartSteps(timeline.all());
        events = EventWindows.of(Events.read(folder, info.start()), timeline);
        explanation = new Explanation(
                info,
                timeline,
                resources,
                metrics,
                events.stream().map(EventWindows::disturbed).toList());
        stalls = new Stalls(StallLog.read(folder, info), timeline.measured());
        measures = new Measures(
                timeline,
                new Latencies(folder, info, timeline, slices()),
                new ResourceUse(resources, timeline, info, metrics.monitors()));
        total = measures.totals(allTargets, info.calls());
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

    public Explanation explanation() {
        return explanation;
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

    /** For a chart step, in a run that has few enough targets to draw. */
    public Millis orderMillis(int target, Window window) {
        return measures.latencies().in(Slice.of(List.of(target), window));
    }

    /** Of all targets, one target or one group, over the measured time or one of their steps. */
    Estimate estimate(Figure figure, List<Integer> targets, Window window) {
        return measures.estimate(figure, targets, window, info.cycleSeconds());
    }

    /** Every sum of histograms that is needed, since they are read only once. */
    private Stream<Slice> slices() {
        List<List<Integer>> single = allTargets.stream().map(List::of).toList();
        List<List<Integer>> scopes = Stream.of(
                        List.of(allTargets), single, info.groups().values())
                .<List<Integer>>flatMap(Collection::stream)
                .toList();
        Stream<Slice> charts = Stream.concat(
                        Stream.of(allTargets), single.size() > MOST_CHARTED_TARGETS ? Stream.empty() : single.stream())
                .flatMap(targets -> chartSteps.stream().map(step -> Slice.of(targets, step)));
        Stream<Slice> estimates = scopes.stream()
                .flatMap(targets -> Stream.concat(
                                Stream.of(timeline.measured()), TargetResults.steps(timeline, targets).stream())
                        .flatMap(window -> Measures.slicesFor(targets, window, info.cycleSeconds())));
        return Stream.of(charts, estimates, EventImpacts.slicesFor(events, scopes))
                .flatMap(slices -> slices);
    }

    private static List<Window> chartSteps(Window all) {
        int step = Math.max(1, (all.length() + CHART_POINTS - 1) / CHART_POINTS);
        return IntStream.iterate(Math.floorDiv(all.from(), step) * step, from -> from < all.to(), from -> from + step)
                .mapToObj(from -> new Window(Math.max(from, all.from()), Math.min(from + step, all.to())))
                .toList();
    }

    private Result summarize() {
        Window measured = timeline.measured();
        List<Result.Event> impacts = new EventImpacts(info, measures, stalls, explanation, events).results();
        TargetResults each = new TargetResults(
                info,
                measures,
                stalls,
                explanation,
                Steadiness.stretches(timeline, events),
                impacts.stream().filter(Result.Event::failed).count());
        List<Result.Target> targets = allTargets.stream().map(each::target).toList();
        Steady steady = each.steady(allTargets, targets);
        List<Resources.Use> uses = measures.resources().in(measured);
        List<MetricUse> metrics = explanation.otherMetrics();
        List<LongStall> longest = stalls.longest(info, events);
        RunInfo.Ending ending = info.ending();
        return new Result(
                ResultFolder.FORMAT,
                ending != null && ending.complete(),
                info.start(),
                each.figures(allTargets),
                TargetResults.allMet(targets.stream().flatMap(target -> target.qos().stream())),
                measures.resources().cpuPercent(measured),
                measures.resources().cpuMillisPerOrder(measured),
                Warnings.of(
                        info,
                        targets,
                        events,
                        uses,
                        requireNonNullElse(metrics, List.of()),
                        steady,
                        requireNonNullElse(longest, List.of())),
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
                steady,
                info.groups().entrySet().stream()
                        .map(group -> each.group(group.getKey(), group.getValue(), targets))
                        .toList(),
                explanation.diskUse(),
                metrics,
                explanation.metrics().imports());
    }
}
