package dvdstore.report.view.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.analysis.internal.PartChanges;
import dvdstore.report.analysis.internal.Question;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.analysis.internal.RunAnswer;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.internal.Figure;
import dvdstore.report.view.Chart;
import dvdstore.store.internal.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The report of one run. */
public final class RunPage {
    private RunPage() {}

    public static Page of(RunAnalysis run) {
        return of(run, "");
    }

    /** @param study the words of the link to the study that it belongs to; empty for a run alone */
    public static Page of(RunAnalysis run, String study) {
        Result result = run.result();
        RunCharts charts = new RunCharts(run);
        MonitorSections monitors = new MonitorSections(run, charts::overTime);
        Optional<Question> parts = Question.aboutParts(run, Sentences.ENGLISH);
        boolean leadsWithOrders = parts.isEmpty() && RunAnswer.figure(result) == Figure.OPM;
        List<Chart> load = new ArrayList<>(charts.load(!leadsWithOrders));
        load.addAll(Math.min(leadsWithOrders ? 0 : 1, load.size()), monitors.waitsOfAll());
        List<Section> sections = new ArrayList<>();
        sections.add(Section.of(
                "Over time",
                charts.stepSeconds() > 1 ? "Each point covers " + charts.stepSeconds() + " s." : "",
                load));
        for (Result.Event event : result.events()) {
            String command = event.command().isEmpty()
                    ? event.output()
                    : "$ " + event.command() + "\n" + event.output()
                            + (event.status() == null ? "" : "\n(exit status " + event.status() + ")");
            sections.add(Section.of(
                            "Event: " + EventTables.title(event),
                            (MonitorTables.story(event) + " " + EventTables.METHOD).strip(),
                            List.of(),
                            EventTables.impact(event),
                            EventTables.byTarget(event),
                            MonitorTables.changed(event))
                    .withVerbatim(command));
        }
        if (!ResultTables.stalls(result).isEmpty()) {
            sections.add(Section.of(
                    "Stalls",
                    "The longest times in which a target had a call under way and none of its calls succeeded.",
                    List.of(),
                    ResultTables.stalls(result)));
        }
        sections.add(Section.of("Response times", "", charts.percentiles(), ResultTables.calls(result)));
        sections.add(Section.of(
                "Targets",
                "",
                charts.targets(),
                ResultTables.groups(result),
                ResultTables.targets(result),
                ResultTables.steps(result),
                ResultTables.limits(result),
                MonitorTables.bottlenecks(result)));
        if (!result.errors().isEmpty()) {
            sections.add(Section.of(
                    "Errors", "Over the whole run, warm-up included.", List.of(), ResultTables.errors(result)));
        }
        if (!result.resources().isEmpty()) {
            sections.add(Section.of("Resources", monitors.notes(), charts.resources(), ResultTables.resources(result)));
        }
        if (!run.drivers().isEmpty()) {
            sections.add(DriversSection.of(run.drivers()));
        }
        sections.addAll(monitors.sections());
        sections.add(TestBedSection.of(run.raw().testBed()));
        sections.add(SettingsSection.of(result));
        String labels = result.labels().entrySet().stream()
                .map(label -> " · " + label.getKey() + ": " + label.getValue())
                .collect(joining());
        Finding lead = parts.map(PartChanges::of).orElseGet(() -> RunAnswer.lead(run));
        Opening opening = Opening.of(
                lead,
                Stream.concat(run.answer().stream(), result.events().stream().map(RunAnswer::of))
                        .toList(),
                run.warnings(),
                Sentences.ENGLISH.each(run.warnings()),
                parts.map(question -> new QuestionCharts(
                                        question, new Axes(question.kind(), question.points()), List.of())
                                .of(List.of()))
                        .orElseGet(() -> List.of(charts.lead())));
        return new Page(
                "DVD Store run",
                result.start() + " · " + stores(result) + labels,
                Sentences.TYPESET.of(lead),
                facts(result),
                LikeWarnings.of(run.warnings()),
                sections,
                opening.withDetail(MonitorTables.bottleneck(result)).inStudy(study));
    }

    private static String stores(Result result) {
        return result.targets().stream()
                .map(target -> target.manifest().getOrDefault("size", "")
                        + (Schemas.isOriginal(target.manifest()) ? " built by " + Schemas.of(target.manifest()) : "")
                        + (target.database().equals(RunInfo.Server.UNKNOWN)
                                ? ""
                                : " on " + target.database().version()))
                .distinct()
                .limit(4)
                .collect(joining(", "));
    }

    private static List<Page.Fact> facts(Result result) {
        Result.Figures f = result.figures();
        return List.of(
                new Page.Fact("orders a minute", Text.count(f.opm())),
                new Page.Fact("mean order", Text.withUnit(f.orderMillis().mean(), "ms")),
                new Page.Fact("p99 order", Text.withUnit(f.orderMillis().p99(), "ms")),
                new Page.Fact("longest stall", Text.withUnit(result.longestStallMillis(), "ms")),
                new Page.Fact(
                        "steady",
                        result.steady().verdict() == null
                                ? "cannot tell"
                                : result.steady().verdict() ? "yes" : "NO"),
                new Page.Fact("failed orders", Text.count(f.failedOrders())),
                new Page.Fact("rollbacks", Text.percent(100.0 * f.rollbacks() / f.orders())),
                new Page.Fact("CPU", Text.percent(result.cpuPercent())),
                new Page.Fact("audit", ResultTables.audit(result)));
    }
}
