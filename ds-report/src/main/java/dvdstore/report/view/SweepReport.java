package dvdstore.report.view;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.internal.Columns;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.SweepAnswer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report of a sweep. It leads with the table that the study was made for. */
public final class SweepReport {
    private static final String METHOD =
            "A point is one combination of the settings, and each figure is the median of its runs. The margin is a 95% confidence interval: from the repeats, or with a single run from that run's own seconds. "
                    + "A margin above its figure means that the runs were too few or too short to tell. The bottleneck offered-load means that nothing was full: the users asked for no more.";

    private SweepReport() {}

    public static void write(ResultFolder folder, Sweep sweep) throws IOException {
        List<Document.Section> sections = new ArrayList<>(sections(sweep));
        sections.add(Document.Section.ofGrids("Runs", "Each has a report of its own.", runs(sweep))
                .withCollapsed());
        sections.add(Document.Section.ofGrids("Settings", "", RunTables.pairs("sweep", sweep.settings())));
        long runs =
                sweep.points().stream().mapToLong(point -> point.runs().size()).sum();
        String subtitle = (sweep.start() == null ? "" : sweep.start() + " · ") + Text.counted(runs, "run");
        List<Document.Fact> facts = sweep.points().stream()
                .filter(point -> point.label().equals(sweep.best()))
                .reduce((earlier, later) -> later)
                .map(SweepReport::facts)
                .orElse(List.of());
        new Document(
                        sweep.factors().isEmpty() ? "DVD Store sweep" : "DVD Store study",
                        subtitle,
                        sweep.answer(),
                        facts,
                        sweep.warnings(),
                        sections)
                .write(folder);
    }

    /** For the terminal: the tables that the report shows unfolded. */
    public static List<Grid> tables(Sweep sweep) {
        return sections(sweep).stream()
                .filter(section -> !section.collapsed())
                .flatMap(section -> section.grids().stream())
                .toList();
    }

    public static Grid points(Sweep sweep) {
        return points(sweep, sweep.points());
    }

    /** A verification replaces the run that was picked for being high. */
    static List<Sweep.Point> withoutRepeatedLoads(Sweep sweep) {
        Map<String, Sweep.Point> byLabel = new LinkedHashMap<>();
        sweep.points().forEach(point -> byLabel.put(point.label(), point));
        return List.copyOf(byLabel.values());
    }

    private static List<Document.Section> sections(Sweep sweep) {
        Axes axes = new Axes(sweep);
        RowSections rows = new RowSections(sweep, axes);
        String against = sweep.factors().isEmpty()
                ? ""
                : " \"Against first\" compares with the same point at "
                        + SweepAnswer.factor(sweep.factors().get(0)) + "="
                        + sweep.points().get(0).values().get(sweep.factors().get(0)) + ".";
        Document.Section points = RowSections.section("Points", METHOD + against, points(sweep), charts(sweep, axes));
        // Tiles that are added are a consolidation study, whatever their groups are called.
        boolean groupsLead =
                sweep.kind() != Sweep.Kind.ADD_TARGETS || !sweep.factors().isEmpty();
        return Stream.of(
                        best(sweep),
                        rows.steps(),
                        rows.groupsAroundEvents(),
                        rows.events(),
                        groupsLead ? rows.groups() : points,
                        groupsLead ? points : rows.groups(),
                        rows.targets(),
                        rows.targetsAroundEvents())
                .filter(section -> !section.grids().get(0).rows().isEmpty())
                .toList();
    }

    /** Of a search that was made for several combinations. */
    private static Document.Section best(Sweep sweep) {
        boolean searches = sweep.kind() == Sweep.Kind.FIND_MAX || sweep.kind() == Sweep.Kind.CPU;
        Set<String> labels = sweep.answers().stream().map(SweepAnswer::best).collect(Collectors.toSet());
        List<Sweep.Point> best = withoutRepeatedLoads(sweep).stream()
                .filter(point -> searches && !sweep.factors().isEmpty() && labels.contains(point.label()))
                .toList();
        List<Plot.Value> bars = best.stream()
                .map(point -> new Plot.Value(
                        SweepAnswer.describe(point.values()), "", point.opm().median(), margin(point, Quantity.OPM)))
                .toList();
        return RowSections.section(
                "What each search found",
                "",
                points(sweep, best),
                Plot.of("Orders a minute at the load that was found", "", "OPM", bars));
    }

    private static Grid points(Sweep sweep, List<Sweep.Point> points) {
        boolean targets = sweep.kind() == Sweep.Kind.ADD_TARGETS;
        Columns<Sweep.Point> columns = new Axes(sweep)
                .columns(points, point -> point)
                .add("verdict", p -> verdict(sweep, p) + (p.verification() ? ", run again" : ""))
                .add("bottleneck", Sweep.Point::bottleneckKind);
        int textColumns = columns.header().size();
        BiConsumer<Quantity, ToDoubleFunction<Sweep.Point>> add = (quantity, plain) -> columns.add(
                quantity.label(),
                p -> p.total() == null ? Text.figure(plain.applyAsDouble(p)) : RowSections.cell(p.total(), quantity));
        add.accept(Quantity.OPM, p -> p.opm().median());
        columns.add("OPM/target", p -> targets ? p.opm().median() / p.targets() : Double.NaN, Text::count)
                .add("efficiency", Sweep.Point::efficiencyPercent, Text::percent)
                .add("fairness", p -> targets ? p.fairness() : Double.NaN, Text::figure);
        add.accept(Quantity.MEAN, Sweep.Point::meanMillis);
        add.accept(Quantity.P95, Sweep.Point::p95Millis);
        add.accept(Quantity.P99, Sweep.Point::p99Millis);
        boolean hostIsBusiest = points.stream()
                .allMatch(p -> p.total() != null && p.total().value(Quantity.HOST_CPU) == p.cpuPercent());
        columns.add("CPU", p -> hostIsBusiest ? Double.NaN : p.cpuPercent(), Text::percent);
        add.accept(Quantity.CPU_PER_ORDER, Sweep.Point::cpuMillisPerOrder);
        add.accept(Quantity.HOST_CPU, p -> Double.NaN);
        add.accept(Quantity.DISK_READ, p -> Double.NaN);
        add.accept(Quantity.DISK_WRITE, p -> Double.NaN);
        RowSections.addAgainstFirst(columns, p -> Optional.ofNullable(p.total()));
        return RunTables.grid(textColumns, columns).withoutEmptyColumns();
    }

    private static Grid runs(Sweep sweep) {
        List<List<String>> rows = sweep.points().stream()
                .flatMap(point -> point.runs().stream().map(run -> List.of(run, point.label())))
                .toList();
        return new Grid(2, List.of("run", "point"), rows)
                .withLinks(
                        0,
                        rows.stream()
                                .map(row -> row.get(0) + "/" + ResultFolder.REPORT)
                                .toList());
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

    private static Chart[] charts(Sweep sweep, Axes axes) {
        List<Plot.Value> opm = new ArrayList<>();
        List<Plot.Value> times = new ArrayList<>();
        List<Plot.Value> cpu = new ArrayList<>();
        boolean oneLine = withoutRepeatedLoads(sweep).stream()
                        .map(point -> axes.plot(point, "", 0, 0).series())
                        .distinct()
                        .count()
                == 1;
        for (Sweep.Point p : withoutRepeatedLoads(sweep)) {
            opm.add(axes.plot(p, "", p.opm().median(), margin(p, Quantity.OPM)));
            times.add(axes.plot(p, oneLine ? "p95" : "", p.p95Millis(), margin(p, Quantity.P95)));
            double hypervisor = p.total() == null ? Double.NaN : p.total().value(Quantity.HOST_CPU);
            cpu.add(axes.plot(
                    p,
                    oneLine ? "busiest host" : "",
                    Double.isNaN(hypervisor) ? p.cpuPercent() : hypervisor,
                    Double.NaN));
            if (oneLine) {
                times.add(axes.plot(p, "mean", p.meanMillis(), margin(p, Quantity.MEAN)));
                times.add(axes.plot(p, "p99", p.p99Millis(), margin(p, Quantity.P99)));
            }
            if (oneLine && sweep.kind() == Sweep.Kind.ADD_TARGETS) {
                opm.add(axes.plot(p, "for each target", p.opm().median() / p.targets(), Double.NaN));
                if (Double.isFinite(p.efficiencyPercent())) {
                    opm.add(axes.plot(p, Plot.REFERENCE, 100 * p.opm().median() / p.efficiencyPercent(), Double.NaN));
                }
            }
        }
        return new Chart[] {
            Plot.of("Orders a minute", axes.xLabel(), "OPM", opm),
            Plot.of(oneLine ? "Order response time" : "Order response time (p95)", axes.xLabel(), "ms", times),
            Plot.of("CPU of the busiest host", axes.xLabel(), "%", cpu)
        };
    }

    private static double margin(Sweep.Point point, Quantity quantity) {
        return point.total() == null ? Double.NaN : point.total().margin(quantity);
    }
}
