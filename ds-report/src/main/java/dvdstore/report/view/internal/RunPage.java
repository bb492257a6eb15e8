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

/** The report of one run. */
public final class RunPage {
    private RunPage() {}

    /** @param study the words of the link to the study that it belongs to; empty for a run alone */
    public static Page of(RunAnalysis run, String study) {
        Result result = run.result();
        RunCharts charts = new RunCharts(run);
        MonitorSections monitors = new MonitorSections(run, charts);
        Optional<Question> parts = Question.aboutParts(run, Sentences.ENGLISH);
        boolean leadsWithOrders = parts.isEmpty() && RunAnswer.figure(result) == Figure.OPM;
        List<Chart> load = new ArrayList<>(leadsWithOrders ? List.of() : List.of(charts.orders()));
        load.addAll(monitors.waitsOfAll());
        load.addAll(charts.timesAndBacklog());

        List<Section> sections = new ArrayList<>();
        String covers = charts.stepSeconds() > 1 ? "Each point covers " + charts.stepSeconds() + " s." : "";
        sections.add(Section.of("Over time", covers).withCharts(load));
        result.events().forEach(event -> sections.add(section(event)));
        if (!ResultTables.stalls(result).isEmpty()) {
            String text = "The longest times in which a target had a call under way and none of its calls succeeded.";
            sections.add(Section.of("Stalls", text, ResultTables.stalls(result)));
        }
        sections.add(
                Section.of("Response times", "", ResultTables.calls(result)).withCharts(charts.percentiles()));
        sections.add(targets(result).withCharts(charts.targets()));
        if (!result.errors().isEmpty()) {
            sections.add(Section.of("Errors", "Over the whole run, warm-up included.", ResultTables.errors(result)));
        }
        if (!result.resources().isEmpty()) {
            sections.add(Section.of("Resources", monitors.notes(), ResultTables.resources(result))
                    .withCharts(charts.resources()));
        }
        if (!run.drivers().isEmpty()) {
            String text =
                    "All times are the controlling machine's: each driver's clock was measured against it, and corrected.";
            sections.add(Section.of("Drivers", text, ResultTables.drivers(run.drivers())));
        }
        sections.addAll(monitors.sections());
        sections.add(TestBedSection.of(run.raw().testBed()));
        sections.add(SettingsSection.of(result));

        String labels = result.labels().entrySet().stream()
                .map(label -> " · " + label.getKey() + ": " + label.getValue())
                .collect(joining());
        Finding lead = parts.map(PartChanges::of).orElseGet(() -> RunAnswer.lead(run));
        List<Finding> answer = new ArrayList<>(run.answer());
        result.events().forEach(event -> answer.add(RunAnswer.of(event)));
        List<Plot> first = parts.map(question -> new QuestionCharts(question, List.of()).of(List.of()))
                .orElseGet(() -> List.of(charts.lead()));
        Opening opening = Opening.of(lead, answer, run.warnings(), result.warnings(), first);
        return new Page(
                "DVD Store run",
                result.start() + " · " + stores(result) + labels,
                Sentences.TYPESET.of(lead),
                facts(result),
                LikeWarnings.of(run.warnings()),
                sections,
                opening.withDetail(MonitorTables.bottleneck(result)).inStudy(study));
    }

    private static Section section(Result.Event event) {
        String status = event.status() == null ? "" : "\n(exit status " + event.status() + ")";
        String command =
                event.command().isEmpty() ? event.output() : "$ " + event.command() + "\n" + event.output() + status;
        String text = (MonitorTables.story(event) + " " + EventTables.METHOD).strip();
        Table<?>[] tables = {EventTables.impact(event), EventTables.byTarget(event), MonitorTables.changed(event)};
        return Section.of("Event: " + EventTables.title(event), text, tables).withVerbatim(command);
    }

    private static Section targets(Result result) {
        return Section.of(
                "Targets",
                "",
                ResultTables.groups(result),
                ResultTables.targets(result),
                ResultTables.steps(result),
                ResultTables.limits(result),
                MonitorTables.bottlenecks(result));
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
        Boolean steady = result.steady().verdict();
        return List.of(
                new Page.Fact("orders a minute", Text.count(f.opm())),
                new Page.Fact("mean order", Text.withUnit(f.orderMillis().mean(), "ms")),
                new Page.Fact("p99 order", Text.withUnit(f.orderMillis().p99(), "ms")),
                new Page.Fact("longest stall", Text.withUnit(result.longestStallMillis(), "ms")),
                new Page.Fact("steady", steady == null ? "cannot tell" : steady ? "yes" : "NO"),
                new Page.Fact("failed orders", Text.count(f.failedOrders())),
                new Page.Fact("rollbacks", Text.percent(100.0 * f.rollbacks() / f.orders())),
                new Page.Fact("CPU", Text.percent(result.cpuPercent())),
                new Page.Fact("audit", ResultTables.audit(result)));
    }
}
