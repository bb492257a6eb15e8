package dvdstore.report.view;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.internal.Columns;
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
                .map(SweepReport::facts)
                .orElse(List.of());
        long runs =
                sweep.points().stream().mapToLong(point -> point.runs().size()).sum();
        new Document(
                        "DVD Store sweep",
                        runs + " runs",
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
        Columns<Sweep.Point> columns = new Columns<>(sweep.points())
                .add("load", p -> p.label() + (p.verification() ? ", again" : ""))
                .add("verdict", p -> verdict(sweep, p))
                .add("OPM", p -> p.opm().median(), Text::count)
                .add("spread", p -> p.runs().size() > 1 ? p.opm().percent() : Double.NaN, Text::percent)
                .add("OPM/target", p -> targets ? p.opm().median() / p.targets() : Double.NaN, Text::count)
                .add("efficiency", Sweep.Point::efficiencyPercent, Text::percent)
                .add("fairness", p -> targets ? p.fairness() : Double.NaN, Text::figure)
                .add("mean ms", Sweep.Point::meanMillis, Text::figure)
                .add("p95", Sweep.Point::p95Millis, Text::figure)
                .add("p99", Sweep.Point::p99Millis, Text::figure)
                .add("CPU", Sweep.Point::cpuPercent, Text::percent)
                .add("CPU ms/order", Sweep.Point::cpuMillisPerOrder, Text::figure);
        return RunTables.grid(2, columns).withoutEmptyColumns();
    }

    private static List<Document.Fact> facts(Sweep.Point best) {
        return List.of(
                new Document.Fact("load", best.label()),
                new Document.Fact("orders a minute", Text.count(best.opm().median())),
                new Document.Fact("p95 order", Text.withUnit(best.p95Millis(), "ms")),
                new Document.Fact("CPU", Text.percent(best.cpuPercent())));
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
