package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.analysis.internal.Headline;
import dvdstore.report.analysis.internal.Question;
import dvdstore.report.analysis.internal.Rows;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.report.view.Grid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The report of a sweep. It leads with the table that the study was made for. */
public final class SweepPage {
    private static final String METHOD =
            "A point is one combination of the settings, and each figure is the median of its runs, with its 95% confidence interval: from the repeats, or with a single run from that run's own seconds. "
                    + "Where two runs differ much, both are given. Where the bottleneck is \"offered-load\", nothing was full.";

    private final SweepFile file;
    private final Sweep sweep;
    private final Axes axes;
    private final Question question;

    public SweepPage(SweepFile file) {
        this.file = file;
        sweep = file.sweep();
        axes = new Axes(sweep.kind(), sweep.points());
        question = Question.of(sweep.kind(), sweep.points(), sweep.settings());
    }

    public Page page() {
        List<Section> sections = new ArrayList<>(sections());
        sections.addAll(AmendmentSections.of(file.history()));
        String aboutRuns =
                "Each has a report of its own. An odd one lies clearly apart from the other runs of its point.";
        sections.add(Section.of("Runs", aboutRuns, runs()).withCollapsed());
        sections.add(TestBedSection.of(file.testBed()));
        sections.add(Section.of("Settings", "", ResultTables.pairs("sweep", sweep.settings())));
        int runs = file.runs().size();
        String subtitle = (sweep.start() == null ? "" : sweep.start() + " · ") + Text.counted(runs, "run");
        List<Page.Fact> facts = sweep.best().isEmpty()
                        || !Set.of(Question.Type.CAPACITY, Question.Type.FIT).contains(question.type())
                ? List.of()
                : file.best().stream().flatMap(point -> facts(point).stream()).toList();
        List<Finding> answer = file.findings().answer();
        Finding lead = Headline.lead(answer, question.points());
        List<Plot> first = question.rows().isEmpty()
                ? List.of(charts()[0])
                : new QuestionCharts(question, file.foundBySearch()).of(answer);
        List<Finding> warnings = file.findings().warnings();
        return new Page(
                sweep.factors().isEmpty() ? "DVD Store sweep" : "DVD Store study",
                subtitle,
                Sentences.TYPESET.of(lead),
                facts,
                LikeWarnings.of(warnings, sweep.warnings()),
                sections,
                Opening.of(lead, answer, warnings, sweep.warnings(), first));
    }

    /** For the terminal: the tables that the report shows unfolded. */
    public List<Grid> tables() {
        return sections().stream()
                .filter(section -> !section.collapsed())
                .map(section -> section.tables().get(0).printed())
                .toList();
    }

    private List<Section> sections() {
        RowSections rows = new RowSections(question.points(), axes);
        String against = sweep.factors().isEmpty()
                ? ""
                : " \"Against first\" compares with the same point at "
                        + SweepAnswer.describeFirst(sweep.points().get(0).values()) + ".";
        Section points = RowSections.section("Points", METHOD + against, points(sweep.points()), charts());
        // Tiles that are added are a consolidation study, whatever their groups are called.
        boolean groupsLead =
                sweep.kind() != Sweep.Kind.ADD_TARGETS || !sweep.factors().isEmpty();
        return Stream.of(
                        best(),
                        rows.steps(),
                        rows.groupsAroundEvents(),
                        rows.events(),
                        groupsLead ? rows.groups() : points,
                        groupsLead ? points : rows.groups(),
                        rows.targets(),
                        rows.targetsAroundEvents())
                .filter(section -> !section.tables().get(0).isEmpty())
                .toList();
    }

    /** Of a search that was made for several combinations. */
    private Section best() {
        List<Sweep.Point> best = sweep.factors().isEmpty() ? List.of() : file.foundBySearch();
        List<Plot.Value> bars = best.stream()
                .map(p -> Plot.Value.of(SweepAnswer.describe(p.values()), "", opm(p)))
                .toList();
        Plot chart = Plot.of("Orders a minute at the load that was found", "", "OPM", bars);
        return RowSections.section("What each search found", "", points(best), chart);
    }

    public Table<?> points(List<Sweep.Point> points) {
        boolean targets = sweep.kind() == Sweep.Kind.ADD_TARGETS;
        Table<Sweep.Point> table = axes.table(points, point -> point)
                .text("verdict", p -> verdict(p) + (p.verification() ? ", run again" : ""))
                .text("bottleneck", Sweep.Point::bottleneckKind)
                .marking(p -> !p.passed() || !p.auditPassed());
        BiConsumer<Quantity, ToDoubleFunction<Sweep.Point>> add =
                (quantity, plain) -> table.cells(quantity.label(), p -> cell(p, quantity, plain.applyAsDouble(p)));
        table.cells(Quantity.OPM.label(), SweepPage::opm);
        table.count("OPM/target", p -> targets ? p.opm().median() / p.targets() : Double.NaN)
                .percent("efficiency", Sweep.Point::efficiencyPercent)
                .figure("fairness", p -> targets ? p.fairness() : Double.NaN);
        add.accept(Quantity.MEAN, Sweep.Point::meanMillis);
        add.accept(Quantity.P95, Sweep.Point::p95Millis);
        add.accept(Quantity.P99, Sweep.Point::p99Millis);
        boolean hostIsBusiest = points.stream()
                .allMatch(p -> p.total() != null && p.total().value(Quantity.HOST_CPU) == p.cpuPercent());
        table.percent("CPU", p -> hostIsBusiest ? Double.NaN : p.cpuPercent());
        add.accept(Quantity.CPU_PER_ORDER, Sweep.Point::cpuMillisPerOrder);
        Stream.of(Quantity.HOST_CPU, Quantity.DISK_READ, Quantity.DISK_WRITE, Quantity.OPM_PER_WATT)
                .forEach(quantity -> add.accept(quantity, p -> Double.NaN));
        return RowSections.withAgainstFirst(table, p -> Optional.ofNullable(p.total()));
    }

    private Table<?> runs() {
        record Run(Sweep.Point point, int place) {
            String name() {
                return point.runs().get(place);
            }

            Optional<Object> saved(String key) {
                return Optional.ofNullable(point.total())
                        .map(total -> total.figures().get(key));
            }

            double figure(String key) {
                return saved(key).orElse("") instanceof List<?> all && all.get(place) instanceof Number number
                        ? number.doubleValue()
                        : Double.NaN;
            }

            boolean isOdd() {
                return saved(Rows.ODD_RUN).equals(Optional.of(place));
            }
        }
        List<Run> runs = sweep.points().stream()
                .flatMap(point -> IntStream.range(0, point.runs().size()).mapToObj(place -> new Run(point, place)))
                .toList();
        return new Table<>("", runs)
                .text("run", Run::name)
                .linkedTo(run -> run.name() + "/" + ResultFolder.REPORT)
                .text("point", run -> run.point.label())
                .count("OPM", run -> run.figure(Rows.OPM_BY_RUN))
                .figure("p95 ms", run -> run.figure(Rows.P95_BY_RUN))
                .cells("among its repeats", run -> run.isOdd() ? Cell.of("odd") : Cell.UNKNOWN)
                .marking(Run::isOdd)
                .withoutEmptyColumns();
    }

    private static List<Page.Fact> facts(Sweep.Point best) {
        return List.of(
                new Page.Fact("load", best.label()),
                new Page.Fact("orders a minute", Text.count(best.opm().median())),
                new Page.Fact("p95 order", Text.withUnit(best.p95Millis(), "ms")),
                new Page.Fact("CPU", Text.percent(best.cpuPercent())));
    }

    /** An earlier release kept only whether a point passed. */
    private String verdict(Sweep.Point point) {
        String failure = !point.auditPassed() ? "audit" : point.passed() ? null : "unknown";
        return requireNonNullElse(
                point.verdict(), Sentences.of(Kind.POINT_VERDICT.of(failure, null, file.hasLimits(), false, false)));
    }

    private Plot[] charts() {
        List<Sweep.Point> points = question.points();
        Map<String, Double> perfect = new HashMap<>();
        List<Plot.Value> opm = new ArrayList<>();
        List<Plot.Value> times = new ArrayList<>();
        List<Plot.Value> cpu = new ArrayList<>();
        Stream<String> lines =
                points.stream().map(p -> axes.plot(p, "", Cell.UNKNOWN).series());
        boolean oneLine = lines.distinct().count() == 1;
        for (Sweep.Point p : points) {
            opm.add(axes.plot(p, "", opm(p)));
            times.add(axes.plot(p, oneLine ? "p95" : "", cell(p, Quantity.P95, p.p95Millis())));
            double hypervisor = p.total() == null ? Double.NaN : p.total().value(Quantity.HOST_CPU);
            double busiest = Double.isNaN(hypervisor) ? p.cpuPercent() : hypervisor;
            cpu.add(axes.plot(p, oneLine ? "busiest host" : "", Cell.figure(busiest)));
            if (oneLine) {
                times.add(axes.plot(p, "mean", cell(p, Quantity.MEAN, p.meanMillis())));
                times.add(axes.plot(p, "p99", cell(p, Quantity.P99, p.p99Millis())));
            }
            if (oneLine && sweep.kind() == Sweep.Kind.ADD_TARGETS) {
                opm.add(axes.plot(p, "for each target", Cell.figure(p.opm().median() / p.targets())));
                if (Double.isFinite(p.efficiencyPercent())) {
                    perfect.put(opm.get(opm.size() - 1).x(), 100 * p.opm().median() / p.efficiencyPercent());
                }
            }
        }
        Plot orders = Plot.of("Orders a minute", axes.xLabel(), "OPM", opm);
        return new Plot[] {
            perfect.isEmpty()
                    ? orders
                    : orders.withReference("perfect scaling", x -> perfect.getOrDefault(x, Double.NaN)),
            Plot.of(oneLine ? "Order response time" : "Order response time (p95)", axes.xLabel(), "ms", times),
            Plot.of("CPU of the busiest host", axes.xLabel(), "%", cpu)
        };
    }

    private static Cell opm(Sweep.Point point) {
        return cell(point, Quantity.OPM, point.opm().median());
    }

    /** @param plain what a release without rows kept of it */
    private static Cell cell(Sweep.Point point, Quantity quantity, double plain) {
        return point.total() == null ? Cell.figure(plain) : Cell.of(point.total(), quantity);
    }
}
