package dvdstore.cli;

import dvdstore.cli.internal.ResultEnding;
import dvdstore.driver.settings.Values;
import dvdstore.driver.system.internal.ReportTurn;
import dvdstore.report.Events;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.Window;
import dvdstore.report.format.internal.Excerpt;
import dvdstore.report.format.internal.Progress;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.view.internal.Sentences;
import dvdstore.report.view.internal.SweepFiles;
import dvdstore.store.Durations;
import dvdstore.store.Problem;
import dvdstore.study.internal.OtherLimits;
import dvdstore.study.internal.SavedSweep;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Writes a report again from the saved data, also that of a killed run.",
        footer = {
            "  ds report results/night",
            "  ds report results/night --event svMotion=10m..14m30s",
            "  ds report results/night --import esx1.csv --events tasks.csv --time-zone Europe/Berlin",
            "  ds report results/night --from 20m --out level",
            "  ds report host --exclude 02-2-targets-run-3 --why \"a backup ran\"",
            "  ds report host --qos \"p95<200ms\" --out stricter"
        })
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

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "With --out: makes a result of the run from this time on (default: its start).")
    @Nullable
    String from;

    @Option(
            names = "--to",
            paramLabel = "TIME",
            description = "With --out: the end of that part (default: the run's end).")
    @Nullable
    String to;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The new result folder for that part, or for those limits. The original is left alone.")
    @Nullable
    Path out;

    @Option(
            names = "--qos",
            paramLabel = "LIMIT",
            description = "With --out: judges every target by these limits instead.")
    List<String> limits = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "RUN",
            description = "Leaves this run of a sweep out of every figure. The next ds sweep makes one in its place.")
    List<String> excluded = new ArrayList<>();

    @Option(names = "--why", paramLabel = "TEXT", description = "The reason for --exclude, which the report gives.")
    String why = "";

    @Option(names = "--include", paramLabel = "RUN", description = "Takes an excluded run back.")
    List<String> included = new ArrayList<>();

    @Mixin
    MattersOption matters = new MattersOption();

    @Mixin
    ImportFlags imports = new ImportFlags();

    private @Nullable Double percent;

    @Override
    public Integer call() throws IOException, InterruptedException {
        boolean hasFiles = imports.hasFiles();
        percent = matters.percent();
        checkAmendments();
        if (!limits.isEmpty() && from == null && to == null) {
            return reportOtherLimits(hasFiles);
        } else if (from != null || to != null || out != null) {
            return reportPart(hasFiles);
        }
        ResultFolder folder = new ResultFolder(directory);
        boolean isSweep = isSweep(folder);
        try (ReportTurn turn = ReportTurn.await(directory, new RunConsole()::note)) {
            return isSweep ? reportSweep(folder, hasFiles, turn.isLive()) : reportRun(folder, hasFiles);
        }
    }

    /** Refuses what is no result, before a lock is left in it. */
    private boolean isSweep(ResultFolder folder) throws IOException {
        boolean isSweep = Sweep.isIn(folder) && events.isEmpty();
        if (!isSweep) {
            var unused = folder.info();
        }
        return isSweep;
    }

    private boolean choosesRuns() {
        return !excluded.isEmpty() || !included.isEmpty();
    }

    private void checkAmendments() {
        Problem.refuseIf(
                excluded.isEmpty() != why.isBlank(),
                "--exclude and --why go together, since the report says why a run was left out.",
                "Write it like --exclude 02-8-threads-run-3 --why \"a backup ran\".");
        boolean makesAnother = out != null || !limits.isEmpty() || from != null || to != null;
        Problem.refuseIf(
                choosesRuns() && (!Sweep.isIn(new ResultFolder(directory)) || makesAnother || !events.isEmpty()),
                "--exclude and --include change a sweep in its own folder.",
                "Give the folder that has sweep.json, and no --out, --qos, --from, --to or --event.");
    }

    private int reportOtherLimits(boolean hasFiles) throws IOException {
        OtherLimits other = new OtherLimits(limits);
        if (out == null || !events.isEmpty() || hasFiles) {
            throw Problem.usage(
                    "Judged by other limits, a result becomes one of its own.",
                    "Give --qos an --out, and add any events or files to that result afterwards.");
        }
        ResultFolder original = new ResultFolder(directory);
        boolean isSweep = isSweep(original);
        Problem.refuseIf(
                Progress.isRunning(directory).orElse(false),
                directory + " is still being written.",
                "Let it finish first.");
        ResultFolder copy = other.copy(original, out);
        directory = out;
        return isSweep ? reportSweep(copy, false, false) : reportRun(copy, false);
    }

    private int reportSweep(ResultFolder folder, boolean hasFiles, boolean isLive) throws IOException {
        Problem.refuseIf(isLive && choosesRuns(), "The sweep is still running.", "Let it finish or stop it first.");
        if (hasFiles) {
            imports.addTo(SweepFile.read(folder).runs().stream()
                    .map(run -> new ResultFolder(directory.resolve(run)))
                    .filter(ResultFolder::isRun)
                    .toList());
        }
        SweepFile sweep = isLive ? SweepFile.read(folder) : amended(folder);
        String answer = isLive
                ? "The sweep is still running, and writes its report itself after each run."
                        + (hasFiles ? " To see what was imported, run ds report when it has ended." : "")
                : sweep.sweep().answer();
        ResultEnding.print(answer, sweep, directory);
        return Exit.DONE;
    }

    private SweepFile amended(ResultFolder folder) throws IOException {
        SavedSweep saved = new SavedSweep(folder);
        excluded.forEach(run -> saved.exclude(run, why.strip()));
        included.forEach(saved::include);
        return saved.refresh(percent);
    }

    private int reportRun(ResultFolder folder, boolean hasFiles) throws IOException {
        List<Events.Event> typed = List.of();
        if (!events.isEmpty()) {
            RawRun run = RawRun.read(folder);
            typed = events.stream().map(text -> event(text, run)).toList();
        }
        if (hasFiles) {
            imports.addTo(List.of(folder));
        }
        for (Events.Event event : typed) {
            Events.add(folder, folder.info().start(), event);
        }
        return rewrite(folder);
    }

    private int rewrite(ResultFolder run) throws IOException {
        Result result = SweepFiles.rewrite(run, percent).result();
        RunConsole.printResult(result, run.path());
        return Runs.status(result);
    }

    private int reportPart(boolean hasFiles) throws IOException {
        if (out == null || !events.isEmpty() || hasFiles) {
            throw Problem.usage(
                    "A part of a run becomes a result of its own.",
                    "Give --from and --to an --out, and add any events or files to that result afterwards.");
        }
        RawRun run = RawRun.read(new ResultFolder(directory));
        int measured = run.timeline().measured().length();
        double start = from == null ? 0 : seconds(from, run.info());
        double end = to == null ? measured : seconds(to, run.info());
        Problem.refuseIf(
                start < 0 || end <= start || end > measured || start % 1 != 0 || end % 1 != 0,
                "The part runs from " + Text.plain(start) + " s to " + Text.plain(end) + " s.",
                "It must be whole seconds, start before it ends, and lie within the " + measured
                        + " measured seconds.");
        Optional<OtherLimits> other = limits.isEmpty() ? Optional.empty() : Optional.of(new OtherLimits(limits));
        ResultFolder part = Excerpt.write(
                run, new Window((int) start, (int) end), Runs.folder(Optional.of(out), "part"), Sentences.ENGLISH);
        if (other.isPresent()) {
            other.get().applyTo(part);
        }
        return rewrite(part);
    }

    private static Events.Event event(String text, RawRun run) {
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
                    "The event \"" + name + "\" runs from " + Text.plain(from) + " s to " + Text.plain(to) + " s.",
                    "It must start before it ends, and lie within the " + measured + " measured seconds.");
        }
        return run.events().stream()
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
