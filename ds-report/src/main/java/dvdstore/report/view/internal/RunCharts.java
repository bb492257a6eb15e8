package dvdstore.report.view.internal;

import dvdstore.report.Millis;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.analysis.internal.RunAnswer;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Row;
import dvdstore.report.view.Chart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A run's charts. */
final class RunCharts {

    private static final int MOST_BANDS = 200;

    private final RunAnalysis run;
    private final Timeline timeline;
    private final List<Window> steps;
    private final List<Chart.Band> bands = new ArrayList<>();

    RunCharts(RunAnalysis run) {
        this.run = run;
        timeline = run.timeline();
        steps = run.chartSteps();
        if (run.info().warmupSeconds() > 0) {
            bands.add(new Chart.Band("warmup", "warm-up", timeline.all().from(), 0));
        }
        addIdleBands();
        for (Result.Event event : run.result().events()) {
            double end = Double.isNaN(event.end()) ? timeline.all().to() : event.end();
            bands.add(new Chart.Band("event", EventTables.title(event), event.start(), end));
        }
    }

    int stepSeconds() {
        return steps.stream().mapToInt(Window::length).max().orElse(1);
    }

    Chart orders() {
        List<Chart.Series> opm = new ArrayList<>(List.of(Plot.series("OPM", steps, timeline::opm)));
        if (stepSeconds() > 1) {
            // A mean over many seconds would hide a stall.
            ToDoubleFunction<Window> slowest = step ->
                    60.0 * step.seconds().mapToLong(timeline::orders).min().orElse(0);
            opm.add(Plot.faint("slowest second", steps, slowest));
        }
        if (timeline.failed(timeline.all()) > 0) {
            opm.add(Plot.series("failed a minute", steps, step -> 60.0 * timeline.failed(step) / step.length()));
        }
        return overTime("Orders a minute", "OPM", opm);
    }

    List<Chart> timesAndBacklog() {
        Chart.Series backlog = Plot.series("most", steps, this::backlog);
        return List.of(
                overTime("Order response time", "ms", List.of(times("p50", Millis::p50), times("p99", Millis::p99))),
                overTime("Backlog: orders that are due and have not ended", "orders", List.of(backlog)));
    }

    /** The chart that answers the run's question, with the level of each period and its interval. */
    Plot lead() {
        Figure figure = RunAnswer.figure(run.result());
        Chart chart = figure == Figure.OPM
                ? orders()
                : overTime("Response time at the set rate", "ms", List.of(times("p95", Millis::p95)));

        List<Plot.Value> levels = new ArrayList<>(Collections.nCopies(steps.size(), Plot.Value.NONE));
        levels(figure).forEach((window, level) -> {
            int[] within = IntStream.range(0, steps.size())
                    .filter(n -> window.contains(steps.get(n).from()))
                    .toArray();
            for (int n : within) {
                levels.set(
                        n, Plot.Value.of("", "", n == within[within.length / 2] ? level : Cell.figure(level.value())));
            }
        });
        String name = run.result().events().isEmpty() ? "over the measured time" : "before, during and after";
        return levels.stream().anyMatch(level -> Double.isFinite(level.y()))
                ? Plot.plain(chart).with(Plot.series(name + ", with its 95% interval", levels, Plot.Value::y), levels)
                : Plot.plain(chart);
    }

    /** Figures that leave out idle seconds, or targets whose load changed, are not those of the line. */
    private Map<Window, Cell> levels(Figure figure) {
        Result result = run.result();
        Map<Window, Cell> levels = new LinkedHashMap<>();
        boolean alwaysActive = result.targets().stream()
                .allMatch(target -> target.activeSeconds() == result.figures().measuredSeconds());
        if (result.events().isEmpty() && alwaysActive) {
            Row.Interval whole = RunAnswer.interval(run);
            levels.put(timeline.measured(), Cell.of(whole.min(), whole.low(), whole.high()));
        }

        for (Result.Event event : result.events()) {
            if (alwaysActive && event.targets().stream().allMatch(Result.TargetImpact::inTotal)) {
                double before = event.before().value(figure);
                for (Result.Period period : List.of(event.before(), event.during(), event.after())) {
                    Change change = period.change(figure);
                    double low = before * (1 + change.lowPercent() / 100);
                    double high = before * (1 + change.highPercent() / 100);
                    levels.put(new Window(period.from(), period.to()), Cell.of(period.value(figure), low, high));
                }
            }
        }
        return levels;
    }

    private Chart.Series times(String name, ToDoubleFunction<Millis> figure) {
        return Plot.series(name, steps, step -> figure.applyAsDouble(run.orderMillis(step)));
    }

    /** NaN for a run without a set rate. */
    private double backlog(Window step) {
        IntToDoubleFunction inSecond = second -> timeline.targets()
                .mapToObj(target -> timeline.backlog(target, second))
                .filter(tenths -> !tenths.isEmpty())
                .mapToDouble(Collections::max)
                .reduce(Double::sum)
                .orElse(Double.NaN);
        return step.seconds().mapToDouble(inSecond).max().orElse(Double.NaN);
    }

    List<Chart> targets() {
        List<Chart.Series> ofGroups = new ArrayList<>();
        ToDoubleBiFunction<List<Integer>, Window> sum = (members, step) ->
                members.stream().mapToDouble(one -> timeline.opm(one, step)).sum();
        Map<String, List<Integer>> groups = run.info().groups();
        groups.forEach((name, own) -> ofGroups.add(Plot.series(name, steps, step -> sum.applyAsDouble(own, step))));
        List<Chart.Series> p95 =
                byTarget((target, step) -> run.orderMillis(target, step).p95());
        return List.of(
                overTime("Orders a minute of each group", "OPM", ofGroups),
                overTime("Orders a minute of each target", "OPM", byTarget(timeline::opm)),
                overTime("Response time (p95) of each target", "ms", p95));
    }

    private List<Chart.Series> byTarget(ToDoubleBiFunction<Integer, Window> figure) {
        List<RunInfo.Target> targets = run.info().targets();
        return timeline.targets()
                .filter(any -> targets.size() > 1 && targets.size() <= RunAnalysis.MOST_CHARTED_TARGETS)
                .mapToObj(n -> Plot.series(targets.get(n).name(), steps, step -> figure.applyAsDouble(n, step)))
                .toList();
    }

    List<Chart> percentiles() {
        List<Double> shown = DoubleStream.of(10, 25, 50, 75, 90, 95, 99, 99.9, 99.99, 100)
                .filter(percentile ->
                        percentile == 100 || run.result().figures().orders() * (100 - percentile) >= 100)
                .boxed()
                .toList();
        return List.of(overPercentiles(shown, List.of(Plot.series("all orders", shown, run::orderMillisAt))));
    }

    List<Chart> resources() {
        List<Chart.Series> operations = new ArrayList<>(bySource(" reads", Resources.Sample::reads));
        operations.addAll(bySource(" writes", Resources.Sample::writes));
        return List.of(
                overTime("CPU, %", "", bySource("", Resources.Sample::cpuPercent)),
                overTime("Disk operations a second", "", operations));
    }

    private List<Chart.Series> bySource(String suffix, ToDoubleFunction<Resources.Sample> figure) {
        Resources all = run.resources();
        return all.sources().stream()
                .map(source -> Plot.series(source + suffix, steps, step -> all.mean(source, step, figure)))
                .filter(series -> series.y().stream().anyMatch(Double::isFinite))
                .toList();
    }

    static Chart overPercentiles(List<Double> shown, List<Chart.Series> series) {
        List<String> names = shown.stream().map(Text::plain).toList();
        return Plot.overNames("Order response time at each percentile", "percentile", names, series)
                .withYLabel("ms");
    }

    Chart overTime(String title, String unit, List<Chart.Series> series) {
        return Plot.overTime(title, unit, steps, series, bands);
    }

    /** Shades the stretches in which some target is between its bursts. */
    private void addIdleBands() {
        List<Window> idle = run.explanation()
                .where(second -> timeline.targets().anyMatch(target -> !timeline.isActive(target, second)));
        for (Window stretch : idle.size() <= MOST_BANDS ? idle : List.<Window>of()) {
            String name = stretch.equals(idle.get(0)) ? "a target is idle" : "";
            bands.add(new Chart.Band("idle", name, stretch.from(), stretch.to()));
        }
    }
}
