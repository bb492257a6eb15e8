package dvdstore.study.internal;

import dvdstore.driver.internal.ProcessMark;
import dvdstore.driver.settings.Setting;
import dvdstore.report.Json;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.analysis.internal.Growth;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.Misses;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.SweepWarnings;
import dvdstore.report.internal.Renames;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.report.view.internal.SweepFiles;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A sweep's folder: whether it can be resumed, and what is written into it. */
final class SweepFolder {
    private static final String CHANGED = "When the sweep was resumed, it had another command for '";

    private final ResultFolder folder;
    private final SweepPlan plan;
    private final Map<String, Object> settings;
    private final Set<String> warnings = new LinkedHashSet<>();

    /** Refuses a folder with another result, or with an unfinished sweep of other settings. */
    SweepFolder(ResultFolder folder, SweepPlan plan) throws IOException {
        this.folder = folder;
        this.plan = plan;
        this.settings = plan.describe();
        if (!Sweep.isIn(folder) || Sweep.read(folder).complete()) {
            ResultFolder.requireUnused(folder.path());
            return;
        }
        Sweep earlier = Sweep.read(folder);
        Set<String> changed = Stream.concat(earlier.settings().keySet().stream(), settings.keySet().stream())
                .filter(name -> !Json.compact(earlier.settings().getOrDefault(name, ""))
                        .equals(Json.compact(settings.getOrDefault(name, ""))))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        earlier.warnings().stream()
                .filter(warning -> warning.startsWith(CHANGED))
                .forEach(warnings::add);
        // A command that stopped the sweep has to be mended before it can go on.
        for (Setting<String> command : List.of(SweepSettings.BEFORE, SweepSettings.AFTER)) {
            if (changed.remove(command.name())) {
                warnings.add(CHANGED + command.name() + "'. Earlier runs had: "
                        + earlier.settings().getOrDefault(command.name(), "none"));
            }
        }
        Problem.refuseIf(
                !changed.isEmpty(),
                folder.path() + " holds an unfinished sweep with other settings: " + String.join(", ", changed) + ".",
                "Give the same settings to resume it, or another --out.");
    }

    Path path() {
        return folder.path();
    }

    boolean isResumed() {
        return Sweep.isIn(folder);
    }

    static boolean isComplete(ResultFolder run) throws IOException {
        RunInfo.Ending ending = run.isRun() ? run.info().ending() : null;
        return ending != null && ending.complete();
    }

    ResultFolder of(Agenda.Job job) {
        return new ResultFolder(folder.path().resolve(job.name()));
    }

    /** Keeps a second ds from resuming a sweep that is still going. Gives the mark for {@link #release}. */
    Path claim() throws IOException {
        ProcessMark.SWEEP.running(folder.path()).ifPresent(id -> {
            throw Problem.usage(
                    "The sweep in " + folder.path() + " is still running, as process " + id + ".",
                    "Let it finish, or stop it first.");
        });
        return ProcessMark.SWEEP.put(Files.createDirectories(folder.path()), ProcessHandle.current());
    }

    void release(Path mark) throws IOException {
        Files.deleteIfExists(mark);
        if (PathUtils.isEmptyDirectory(folder.path())) {
            Files.delete(folder.path());
        }
    }

    /** An interrupted run is kept under another name. */
    void setAside(ResultFolder run) throws IOException {
        if (run.isRun()) {
            Renames.move(
                    run.path(),
                    run.path()
                            .resolveSibling(run.path().getFileName() + "-interrupted-"
                                    + run.info().start().getEpochSecond()));
        }
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    Problem withHowToResume(Problem problem) {
        if (!Sweep.isIn(folder)) {
            return problem;
        }
        return problem.isWrongUsage()
                ? Problem.usage(problem.getMessage(), howToResume())
                : Problem.failed(problem.getMessage(), howToResume(), problem);
    }

    Sweep save(Agenda agenda, boolean complete) throws IOException {
        List<MeasuredPoint> measured = agenda.measured();
        List<Sweep.Point> points = Points.of(agenda.kind(), measured);
        List<Series.Conclusion> conclusions = complete ? agenda.conclusions() : List.of();
        List<SweepAnswer> answers = new ArrayList<>();
        List<String> all = new ArrayList<>();
        for (Series.Conclusion conclusion : conclusions) {
            Map<String, String> values =
                    plan.parts().get(answers.size()).combination().values();
            // A search for a CPU use is not after the highest OPM.
            List<Sweep.Point> own = points.stream()
                    .filter(point ->
                            agenda.kind() != Sweep.Kind.CPU && point.values().equals(values))
                    .toList();
            answers.add(new SweepAnswer(
                    values,
                    conclusion.answer()
                            + Misses.sentences(measured.stream()
                                            .filter(point -> point.values().equals(values))
                                            .toList())
                                    .map(missed -> " " + missed)
                                    .orElse("")
                            + Growth.sentence(own, conclusions.size() == 1)
                                    .map(why -> " " + why)
                                    .orElse(""),
                    conclusion.best().map(Sweep.Point::label).orElse("")));
            conclusion
                    .warnings()
                    .forEach(warning ->
                            all.add(values.isEmpty() ? warning : SweepAnswer.describe(values) + ": " + warning));
        }
        all.addAll(warnings);
        all.addAll(SweepWarnings.of(points, measured));
        long runs = measured.stream().mapToLong(point -> point.runs().size()).sum();
        String answer = complete
                ? Headline.of(answers, points, plan.namesLoads())
                : "The sweep is incomplete, with " + Text.counted(runs, "run") + " so far. " + howToResume();
        Sweep sweep = new Sweep(
                ResultFolder.FORMAT,
                agenda.kind(),
                complete,
                answer,
                answers.size() == 1 ? answers.get(0).best() : "",
                points,
                all,
                settings,
                SweepFiles.startOf(measured),
                answers);
        SweepFiles.write(folder, sweep, measured);
        return sweep;
    }

    private String howToResume() {
        return "The same command with --out " + folder.path() + " resumes the sweep.";
    }
}
