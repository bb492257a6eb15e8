package dvdstore.report.view;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The report of a sweep. */
public final class SweepReport {
    private SweepReport() {}

    public static void write(ResultFolder folder, Sweep sweep) throws IOException {
        List<Document.Fact> facts = sweep.points().stream()
                .filter(point -> point.label().equals(sweep.best()))
                .reduce((earlier, later) -> later)
                .stream()
                .flatMap(best -> Stream.of(
                        new Document.Fact("load", best.label()),
                                new Document.Fact(
                                        "orders a minute", Text.count(best.opm().median())),
                        new Document.Fact("p95 order", Text.withUnit(best.p95Millis(), "ms")),
                                new Document.Fact("CPU", Text.percent(best.cpuPercent()))))
                .toList();
        new Document(
                        "DVD Store sweep",
                        sweep.points().stream()
                                        .mapToInt(point -> point.runs().size())
                                        .sum() + " runs",
                        sweep.answer(),
                        facts,
                        sweep.warnings(),
                        List.of(
                                Document.Section.ofCharts("Results", "", charts(sweep)),
                                Document.Section.ofGrids(
                                        "Points",
                                        "In the order in which they ran. Each figure is the median of the point's runs, whose own reports are in the folders beside this file.",
                                        points(sweep)),
                                Document.Section.ofGrids("Settings", "", RunTables.pairs("sweep", sweep.settings()))))
                .write(folder);
    }

    public static Grid points(Sweep sweep) {
        boolean targets = sweep.kind() == Sweep.Kind.ADD_TARGETS;
        return new Grid(
                        2,
                        List.of(
                                "load",
                                "verdict",
                                "OPM",
                                "spread",
                                "OPM/target",
                                "efficiency",
                                "fairness",
                                "mean ms",
                                "p95",
                                "p99",
                                "CPU",
                                "CPU ms/order"),
                        sweep.points().stream()
                                .map(p -> List.of(
                                        p.label() + (p.verification() ? ", again" : ""),
                                        verdict(sweep, p),
                                        Text.count(p.opm().median()),
                                        Text.percent(
                                                p.runs().size() > 1 ? p.opm().percent() : Double.NaN),
                                        Text.count(targets ? p.opm().median() / p.targets() : Double.NaN),
                                        Text.percent(p.efficiencyPercent()),
                                        Text.figure(targets ? p.fairness() : Double.NaN),
                                        Text.figure(p.meanMillis()),
                                        Text.figure(p.p95Millis()),
                                        Text.figure(p.p99Millis()),
                                        Text.percent(p.cpuPercent()),
                                        Text.figure(p.cpuMillisPerOrder())))
                                .toList())
                .withoutEmptyColumns();
    }

    /** An earlier release kept only whether a point passed. */
    private static String verdict(Sweep sweep, Sweep.Point point) {
        boolean hasLimits = sweep.settings().containsKey("qos")
                || String.valueOf(sweep.settings().get("target")).contains("qos=");
        return requireNonNullElse(
                point.verdict(),
                !point.auditPassed()
                        ? "AUDIT FAILED"
                        : !point.passed() ? "FAILED" : hasLimits ? "passed" : "no limit set");
    }

    private static List<Chart> charts(Sweep sweep) {
        boolean targets = sweep.kind() == Sweep.Kind.ADD_TARGETS;
        ToIntFunction<Sweep.Point> load = point -> targets ? point.targets() : point.threads();
        List<Sweep.Point> points = sweep.points().stream()
                .filter(point -> !point.verification())
                .sorted(Comparator.comparingInt(load))
                .toList();
        List<Chart.Series> opm = new ArrayList<>(
                List.of(Chart.series("OPM", points, point -> point.opm().median())));
        if (targets) {
            opm.add(Chart.series("for each target", points, point -> point.opm().median() / point.targets()));
            opm.add(Chart.faint(
                    "perfect scaling", points, point -> 100 * point.opm().median() / point.efficiencyPercent()));
        }
        if (points.stream().anyMatch(point -> point.runs().size() > 1)) {
            opm.add(Chart.faint("lowest run", points, point -> point.opm().min()));
            opm.add(Chart.faint("highest run", points, point -> point.opm().max()));
        }
        BiFunction<String, List<Chart.Series>, Chart> chart = (title, series) -> new Chart(
                title,
                targets ? "targets" : "threads for each target",
                points.stream().mapToInt(load).asDoubleStream().boxed().toList(),
                points.stream()
                        .map(point -> Integer.toString(load.applyAsInt(point)))
                        .toList(),
                series,
                List.of());
        return Stream.of(
                        chart.apply("Orders a minute", opm),
                        chart.apply(
                                "Order response time, ms",
                                List.of(
                                        Chart.series("mean", points, Sweep.Point::meanMillis),
                                        Chart.series("p95", points, Sweep.Point::p95Millis),
                                        Chart.series("p99", points, Sweep.Point::p99Millis))),
                        chart.apply("CPU, %", List.of(Chart.series("busiest host", points, Sweep.Point::cpuPercent))))
                .filter(Chart::hasData)
                .toList();
    }
}
