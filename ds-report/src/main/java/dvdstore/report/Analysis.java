package dvdstore.report;

import dvdstore.report.analysis.internal.ResourceUse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that follows from a result folder's raw files. */
public final class Analysis {
    private static final int CHART_POINTS = 1_200;

    private final RunInfo info;
    private final Timeline timeline;
    private final Resources resources;
    private final List<Window> chartSteps;
    private final Latencies latencies;
    private final Totals total;
    private final Result result;

    public Analysis(ResultFolder folder) throws IOException {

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
        chartSteps = chartSteps(timeline.all());
        List<EventWindows> events = EventWindows.of(Events.read(folder, info.start()), timeline);
        List<Window> windows = new ArrayList<>(chartSteps);
        windows.addAll(Estimate.blocks(timeline.measured(), info.cycleSeconds()));
        events.forEach(event -> windows.addAll(List.of(event.before(), event.during(), event.after())));
        latencies = new Latencies(folder, info, timeline.all(), windows);
        total = new Totals(info.calls());
        timeline.targets().forEach(target -> total.add(latencies.of(target)));
        result = summarize(events);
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
        return latencies.in(window);
    }

    public double orderMillisAt(double percentile) {
        return total.orderTimes().getTotalCount() == 0
                ? Double.NaN
                : total.orderTimes().getValueAtPercentile(percentile) / 1_000.0;
    }

    private static List<Window> chartSteps(Window all) {
        int step = Math.max(1, (all.length() + CHART_POINTS - 1) / CHART_POINTS);
        return IntStream.iterate(Math.floorDiv(all.from(), step) * step, from -> from < all.to(), from -> from + step)
                .mapToObj(from -> new Window(Math.max(from, all.from()), Math.min(from + step, all.to())))
                .toList();
    }

    private Result summarize(List<EventWindows> eventWindows) {
        Window measured = timeline.measured();
        List<Result.Target> targets = timeline.targets().mapToObj(this::target).toList();
        Result.Figures figures = total.figures(
                measured.length(),
                targets.stream()
                        .mapToDouble(target -> target.figures().opmWhileActive())
                        .sum());
        List<Result.Event> events = eventWindows.stream()
                .map(windows -> event(windows, eventWindows))
                .toList();
        List<Resources.Use> uses = use().in(measured);
        RunInfo.Ending ending = info.ending();
        return new Result(
                ResultFolder.FORMAT,
                ending != null && ending.complete(),
                info.start(),
                figures,
                allMet(targets.stream().flatMap(target -> target.qos().stream()).toList()),
                use().cpuPercent(measured),
                use().cpuMillisPerOrder(measured),
                Warnings.of(info, targets, eventWindows, uses),
                ending == null ? null : ending.audit(),
                targets,
                events,
                uses,
                ending == null ? List.of() : ending.errors(),
                info.labels(),
                info.settings(),
                targets.get(0).manifest(),
                targets.get(0).database(),
                info.versions());
    }

    private Result.Target target(int index) {
        RunInfo.Target target = info.targets().get(index);
        Window measured = timeline.measured();
        Result.Figures figures =
                latencies.of(index).figures(measured.length(), timeline.opmWhileActive(index, measured));
        // A shard has only its share of the orders, so a limit on OPM waits for the merge.

        List<QosLimit.Verdict> verdicts = target.qos().stream()
                .filter(limit -> info.shardCount() == 1 || !QosLimit.isOnOpm(limit))
                .map(limit -> QosLimit.parse(limit, info.calls()).judge(figures))
                .toList();
        return new Result.Target(
                target.name(),
                target.url(),
                target.profile(),
                target.threads(),
                timeline.activeSeconds(index, measured),
                figures,
                allMet(verdicts),
                verdicts,
                target.settings(),
                target.manifest(),
                target.database());
    }

    private static @Nullable Boolean allMet(List<QosLimit.Verdict> verdicts) {
        return verdicts.isEmpty() ? null : verdicts.stream().allMatch(QosLimit.Verdict::met);
    }

    private ResourceUse use() {
        return new ResourceUse(resources, timeline, info.shardCount() == 1);
    }

    /** An order is lost some time after it was acknowledged, so it counts against the next event to end, or else the last. */
    private Window blamedOn(EventWindows event, List<EventWindows> all) {
        List<EventWindows> byEnd = all.stream()
                .sorted(Comparator.comparingInt(each -> each.during().to()))
                .toList();
        int index = byEnd.indexOf(event);
        return new Window(
                index == 0
                        ? timeline.all().from()
                        : byEnd.get(index - 1).during().to(),
                index == all.size() - 1 ? Integer.MAX_VALUE : event.during().to());
    }

    private Result.Event event(EventWindows windows, List<EventWindows> all) {
        Events.Event event = windows.event();
        Result.Period before = period(windows.before(), windows.targets(), null);
        Window blamed = blamedOn(windows, all);
        RunInfo.Ending ending = info.ending();
        Long lost = ending == null || !ending.audit().knowsWhen()
                ? null
                : Long.valueOf(ending.audit().lostBySecond().entrySet().stream()
                        .filter(second -> blamed.contains(second.getKey()))
                        .mapToLong(Map.Entry::getValue)
                        .sum());
        return new Result.Event(
                event.name(),
                event.start(),
                event.end(),
                event.end() - event.start(),
                windows.longestStallSeconds(),
                windows.recoverySeconds(),
                timeline.failed(windows.disturbed()),
                lost,
                before,
                period(windows.during(), windows.targets(), before),
                period(windows.after(), windows.targets(), before),
                windows.targets().stream()
                        .map(target -> {
                            double was = timeline.opmWhileActive(target, windows.before());
                            double during = timeline.opmWhileActive(target, windows.during());
                            return new Result.TargetImpact(
                                    info.targets().get(target).name(),
                                    was,
                                    during,
                                    timeline.opmWhileActive(target, windows.after()),
                                    change(was, during));
                        })
                        .toList(),
                event.command(),
                event.status(),
                event.output());
    }

    private Result.Period period(Window window, List<Integer> targets, Result.@Nullable Period baseline) {
        double opm = targets.stream()
                .mapToDouble(target -> timeline.opmWhileActive(target, window))
                .reduce(Double::sum)
                .orElse(Double.NaN);
        Millis millis = latencies.in(window);
        double cpu = use().cpuMillisPerOrder(window);
        if (baseline == null) {
            return new Result.Period(
                    window.from(), window.to(), opm, millis, cpu, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
        }
        return new Result.Period(
                window.from(),
                window.to(),
                opm,
                millis,
                cpu,
                change(baseline.opm(), opm),
                change(baseline.orderMillis().mean(), millis.mean()),
                change(baseline.orderMillis().p99(), millis.p99()),
                change(baseline.cpuMillisPerOrder(), cpu));
    }

    private static double change(double from, double to) {
        return 100 * (to - from) / from;
    }
}
