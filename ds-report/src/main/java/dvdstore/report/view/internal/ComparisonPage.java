package dvdstore.report.view.internal;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.naturalOrder;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dvdstore.report.Json;
import dvdstore.report.ResultFolder;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.ComparisonResult;
import dvdstore.report.analysis.internal.ComparisonResult.Difference;
import dvdstore.report.analysis.internal.LabChanges;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.finding.internal.Findings;
import dvdstore.report.internal.PointKey;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Subject;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.report.view.Chart;
import dvdstore.statistics.internal.Uncertain;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The report of a comparison. */
public final class ComparisonPage {
    public static final String METHOD =
            "Each change has its 95% confidence interval. It is \"same\" if all of that is too small to matter (--matters), and \"unknown\" if it has both zero and changes that matter. "
                    + "An interval from the blocks of a single run cannot see what varies from run to run; ds sweep --repeat can. Targets share one 5% risk of a false difference among them, and so do groups.";

    /** {@code compare.json}. */
    private record ComparisonFile(
            int format,
            double confidence,
            @JsonUnwrapped ComparisonResult result,
            List<String> warnings,
            String answer,
            Findings findings) {}

    private ComparisonPage() {}

    /** @param folders those of the sides, to link to; none if they are not known */
    public static void write(ResultFolder folder, ComparisonResult result, List<Compared> sides, List<Path> folders)
            throws IOException {
        String answer = Sentences.ENGLISH.paragraph(result.answer());
        List<String> warnings = Sentences.ENGLISH.each(result.warnings());
        Findings typed = new Findings(result.answer(), result.warnings());
        folder.replace(
                "compare.json",
                Json.pretty(new ComparisonFile(
                        ResultFolder.FORMAT, Uncertain.CONFIDENCE, result, warnings, answer, typed)));
        Table<?>[] tables = tables(result).toArray(Table<?>[]::new);
        List<Section> sections = List.of(
                Section.of("What was compared", "", compared(folder, sides, folders)),
                Section.of("Against " + result.names().get(0), METHOD, tables),
                Section.of("Side by side", "").withPlots(charts(sides, result)),
                TestBedSection.of(LabChanges.testBedOf(sides)));
        Opening opening = Opening.of(result.lead(), result.answer(), result.warnings(), warnings, lead(sides, result));
        String names = String.join(" · ", result.names());
        String lead = Sentences.TYPESET.of(result.lead());
        new Page("DVD Store comparison", names, lead, List.of(), LikeWarnings.of(result.warnings()), sections, opening)
                .write(folder);
    }

    private static Table<?> compared(ResultFolder folder, List<Compared> sides, List<Path> folders) {
        Function<Integer, List<Instant>> starts =
                n -> sides.get(n).runs().map(run -> run.result().start()).toList();
        Function<Path, String> link = side ->
                Page.link(folder.path(), side.resolve(ResultFolder.REPORT)).orElse("");
        return new Table<>("", IntStream.range(0, sides.size()).boxed().toList())
                .text("result", n -> sides.get(n).name())
                .linkedTo(n -> folders.isEmpty() ? "" : link.apply(folders.get(n)))
                .text("first run", starts.andThen(Collections::min))
                .text("last run", starts.andThen(Collections::max))
                .count("runs", n -> starts.apply(n).size());
    }

    /** At a set rate OPM is equal by design, and has no chart. */
    private static List<Plot> lead(List<Compared> sides, ComparisonResult result) {
        Plot p95 = bars("Response time (p95)", "ms", Quantity.P95, sides, result);
        return result.differences().stream().anyMatch(d -> d.answers() && d.quantity() == Quantity.OPM)
                ? List.of(bars("Orders a minute", "OPM", Quantity.OPM, sides, result), p95)
                : List.of(p95);
    }

    /** Of searches, only what they found. */
    private static Plot bars(
            String title, String unit, Quantity quantity, List<Compared> sides, ComparisonResult result) {
        boolean onePoint = sides.stream().allMatch(side -> side.points().size() == 1);
        boolean searches =
                sides.stream().allMatch(side -> side.points().keySet().stream().anyMatch(key -> key.search() != null));
        List<Plot.Value> values = new ArrayList<>();
        sides.forEach(side -> side.points().forEach((key, point) -> {
            if (searches == (key.search() != null)) {
                Cell median = Cell.of(point.repeats().estimate(Subject.RUN, quantity));
                Cell note = result.differences().stream()
                        .filter(d -> d.quantity() == quantity && d.name().equals(side.name()))
                        .filter(d -> onePoint || d.point().equals(point.label()))
                        .map(d -> Cell.of(d.change()))
                        .findFirst()
                        .orElse(median);
                Plot.Value bar = onePoint
                        ? Plot.Value.of(side.name(), "", median)
                        : Plot.Value.of(point.label(), side.name(), median);
                values.add(bar.noted(note));
            }
        }));
        return Plot.labelled(title + ", and its change from " + sides.get(0).name(), "", unit, values);
    }

    /** The totals, and then those for groups, targets, steps and events that there are. */
    public static List<Table<?>> tables(ComparisonResult result) {
        return Stream.<Table<?>>of(
                        table("", result.differences()),
                        table("group", result.groups()),
                        table("target", result.targets()),
                        table("step", result.steps()),
                        table("event", result.events()))
                .filter(table -> !table.isEmpty())
                .toList();
    }

    /** @param subject what its rows are of; empty for the totals */
    public static Table<?> table(String subject, List<Difference> differences) {
        Table<Difference> table = new Table<>(
                        subject.isEmpty() ? "All targets together" : "Each " + subject, differences)
                .text("result", d -> d.name() + (d.point().isEmpty() ? "" : ", " + d.point()));
        return (subject.isEmpty() ? table : table.text(subject, Difference::subject))
                .text("figure", Difference::figure)
                .text("verdict", d -> Intervals.conclusion(d.change()))
                .text("margin from", Difference::basis)
                .figure("baseline", Difference::baseline)
                .figure("value", Difference::value)
                .cells("change", d -> Cell.of(d.change()));
    }

    private static Chart overTime(List<Compared> sides) {
        ToIntFunction<RunAnalysis> seconds = run -> run.timeline().measured().length();
        RunAnalysis longest = sides.stream()
                .map(Compared::firstRun)
                .max(Comparator.comparingInt(seconds))
                .orElseThrow();
        List<Window> steps =
                longest.chartSteps().stream().filter(step -> step.from() >= 0).toList();
        List<Chart.Series> lines = new ArrayList<>();
        for (Compared side : sides) {
            Timeline timeline = side.firstRun().timeline();
            int end = timeline.measured().to();
            lines.add(Plot.series(side.name(), steps, step -> step.to() > end ? Double.NaN : timeline.opm(step)));
        }
        return Plot.overTime("Orders a minute", "OPM", steps, lines, List.of());
    }

    private static Chart percentiles(List<Compared> sides) {
        List<Double> shown = List.of(10.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.9);
        Stream<Chart.Series> lines =
                sides.stream().map(side -> Plot.series(side.name(), shown, side.firstRun()::orderMillisAt));
        return RunCharts.overPercentiles(shown, lines.toList());
    }

    private static List<Plot> charts(List<Compared> sides, ComparisonResult comparison) {
        if (sides.stream().anyMatch(side -> side.points().size() > 1)) {
            return List.of(
                    overPoints("Orders a minute", "OPM", Quantity.OPM, sides),
                    overPoints("Order response time (p95)", "ms", Quantity.P95, sides));
        }
        List<Plot.Value> byTarget = comparison.targets().stream()
                .filter(d -> d.quantity() == Quantity.OPM)
                .map(d -> Plot.Value.of(d.subject(), d.name(), Cell.of(d.change())))
                .toList();
        return List.of(
                Plot.plain(overTime(sides)),
                Plot.plain(percentiles(sides)),
                Plot.of("Change in the OPM of each target", "target", "%", byTarget));
    }

    private static Plot overPoints(String title, String unit, Quantity quantity, List<Compared> sides) {
        Comparator<String> shortestFirst = comparingInt(String::length).thenComparing(naturalOrder());
        Comparator<PointKey> byValues = comparing(key -> SweepAnswer.describe(key.values()), shortestFirst);
        Map<PointKey, List<Plot.Value>> byPoint =
                new TreeMap<>(byValues.thenComparingInt(key -> key.threads() + key.targets()));
        sides.forEach(side -> side.points().forEach((key, point) -> {
            if (key.search() == null) {
                Cell median = Cell.of(point.repeats().estimate(Subject.RUN, quantity));
                byPoint.computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(Plot.Value.of(point.label(), side.name(), median));
            }
        }));
        List<Plot.Value> values =
                byPoint.values().stream().flatMap(List::stream).toList();
        return Plot.of(title, "load", unit, values);
    }
}
