package dvdstore.report.view;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Json;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.view.internal.EventTables;
import dvdstore.report.view.internal.MonitorTables;
import dvdstore.store.internal.Schemas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The report of one run. */
public final class RunReport {
    private RunReport() {}

    /** Writes {@code result.json} and {@code report.html} from the folder's raw files. */
    public static Result write(ResultFolder folder) throws IOException {
        return write(folder, new RunAnalysis(folder));
    }

    public static Result write(ResultFolder folder, RunAnalysis run) throws IOException {
        folder.replace("result.json", Json.prettyWith(run.result(), "answer", RunTables.answer(run.result())));
        document(run).write(folder);
        return run.result();
    }

    private static Document document(RunAnalysis run) {
        Result result = run.result();
        RunCharts charts = new RunCharts(run);
        MonitorSections monitors = new MonitorSections(run, charts::overTime);
        List<Chart> load = new ArrayList<>(charts.load());
        load.addAll(Math.min(1, load.size()), monitors.waitsOfAll());
        List<Document.Section> sections = new ArrayList<>();
        sections.add(Document.Section.ofCharts(
                "Over time",
                charts.stepSeconds() > 1 ? "Each point covers " + charts.stepSeconds() + " s." : "",
                load));
        for (Result.Event event : result.events()) {
            String command = event.command().isEmpty()
                    ? ""
                    : "$ " + event.command() + "\n" + event.output()
                            + (event.status() == null ? "" : "\n(exit status " + event.status() + ")");
            sections.add(new Document.Section(
                    "Event: " + EventTables.title(event),
                    (MonitorTables.story(event) + " " + EventTables.METHOD).strip(),
                    List.of(),
                    List.of(EventTables.impact(event), EventTables.byTarget(event), MonitorTables.changed(event)),
                    command));
        }
        if (!RunTables.stalls(result).rows().isEmpty()) {
            sections.add(Document.Section.ofGrids(
                    "Stalls",
                    "The longest times in which a target had a call under way and none of its calls succeeded.",
                    RunTables.stalls(result)));
        }
        sections.add(
                new Document.Section("Response times", "", charts.percentiles(), List.of(RunTables.calls(result)), ""));
        sections.add(new Document.Section(
                "Targets",
                "",
                charts.targets(),
                List.of(
                        RunTables.groups(result),
                        RunTables.targets(result),
                        RunTables.steps(result),
                        RunTables.limits(result),
                        MonitorTables.bottlenecks(result)),
                ""));
        if (!result.errors().isEmpty()) {
            sections.add(Document.Section.ofGrids(
                    "Errors", "Over the whole run, warm-up included.", RunTables.errors(result)));
        }
        if (!result.resources().isEmpty()) {
            sections.add(new Document.Section(
                    "Resources", monitors.notes(), charts.resources(), List.of(RunTables.resources(result)), ""));
        }
        sections.addAll(monitors.sections());
        sections.add(SettingsSection.of(result));
        String labels = result.labels().entrySet().stream()
                .map(label -> " · " + label.getKey() + ": " + label.getValue())
                .collect(joining());
        return new Document(
                "DVD Store run",
                result.start() + " · " + stores(result) + labels,
                (RunTables.answer(result) + " " + MonitorTables.bottleneck(result)).strip()
                        + result.events().stream()
                                .map(event -> " " + EventTables.story(event))
                                .collect(joining()),
                facts(result),
                result.warnings(),
                sections);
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

    private static List<Document.Fact> facts(Result result) {
        Result.Figures f = result.figures();
        return List.of(
                new Document.Fact("orders a minute", Text.count(f.opm())),
                new Document.Fact("mean order", Text.withUnit(f.orderMillis().mean(), "ms")),
                new Document.Fact("p99 order", Text.withUnit(f.orderMillis().p99(), "ms")),
                new Document.Fact("longest stall", Text.withUnit(result.longestStallMillis(), "ms")),
                new Document.Fact(
                        "steady",
                        result.steady().verdict() == null
                                ? "cannot tell"
                                : result.steady().verdict() ? "yes" : "NO"),
                new Document.Fact("failed orders", Text.count(f.failedOrders())),
                new Document.Fact("rollbacks", Text.percent(100.0 * f.rollbacks() / f.orders())),
                new Document.Fact("CPU", Text.percent(result.cpuPercent())),
                new Document.Fact("audit", RunTables.audit(result)));
    }
}
