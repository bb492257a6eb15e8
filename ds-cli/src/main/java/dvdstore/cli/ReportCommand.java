package dvdstore.cli;

import dvdstore.driver.settings.Values;
import dvdstore.report.Analysis;
import dvdstore.report.Events;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.view.RunReport;
import dvdstore.report.view.SweepReport;
import dvdstore.store.Durations;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Writes a report again from the saved data, also that of a killed run.",
        footer = {"  ds report results/night", "  ds report results/night --event svMotion=10m..14m30s"})
final class ReportCommand implements Callable<Integer> {
    private static final Pattern EVENT = Pattern.compile("([^=]+)=(.+?)\\.\\.(.+)");

    @Parameters(paramLabel = "DIR", description = "The result folder of a run or a sweep.")
    Path directory;

    @Option(
            names = "--event",
            paramLabel = "NAME=FROM..TO",
            description =
                    "Adds an event, or moves the one of that name. Times count from the start of the measurement, or are timestamps.")
    List<String> events = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        ResultFolder folder = new ResultFolder(directory);
        if (Sweep.isIn(folder) && events.isEmpty()) {
            Sweep sweep = Sweep.read(folder);
            SweepReport.write(folder, sweep);
            RunConsole.printEnd(sweep.answer(), sweep.warnings(), directory);
            return Exit.DONE;
        }
        if (!events.isEmpty()) {
            Analysis run = new Analysis(folder);
            for (Events.Event event :
                    events.stream().map(text -> event(text, run)).toList()) {
                Events.add(folder, run.info().start(), event);
            }
        }
        Result result = RunReport.write(folder);
        RunConsole.printResult(result, directory);
        return Runs.status(result);
    }

    private static Events.Event event(String text, Analysis run) {
        Matcher form = EVENT.matcher(text);
        if (!form.matches()) {
            throw Problem.usage(
                    "'" + text + "' is not an event.", "Write it as NAME=FROM..TO, such as svMotion=10m..14m30s.");
        }
        String name = Values.name(form.group(1));
        double from = seconds(form.group(2), run.info());
        double to = seconds(form.group(3), run.info());
        int measured = run.timeline().measured().length();
        if (from < 0 || to <= from || to > measured) {
            throw Problem.usage(
                    "The event " + name + " runs from " + Text.plain(from) + " s to " + Text.plain(to) + " s.",
                    "It must start before it ends, and lie within the " + measured + " measured seconds.");
        }
        return run.result().events().stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .map(event -> new Events.Event(name, from, to, event.command(), event.status(), event.output()))
                .orElse(new Events.Event(name, from, to, "", null, ""));
    }

    private static double seconds(String time, RunInfo info) {
        return (time.contains("-") ? Duration.between(info.start(), Values.timestamp(time)) : Durations.parse(time))
                        .toMillis()
                / 1_000.0;
    }
}
