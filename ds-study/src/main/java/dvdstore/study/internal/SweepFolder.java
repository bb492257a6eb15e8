package dvdstore.study.internal;

import static java.util.stream.Collectors.toSet;

import dvdstore.driver.system.internal.ReportTurn;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Amendment;
import dvdstore.report.format.internal.StudyHistory;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.io.internal.FolderLock;
import dvdstore.report.io.internal.Renames;
import dvdstore.report.io.internal.ShellWord;
import dvdstore.report.view.internal.SweepFiles;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A sweep's folder: whether it can be resumed or amended, and what is written into it. */
final class SweepFolder {

    /** Stands beside a complete {@code sweep.json} until the other files are complete too. */
    private static final String FINISHING = "finishing";

    /** A run that is invalid, or that fails when the sweep is to keep going, is repeated once. */
    static final int ATTEMPTS = 2;

    private static final String INVALID = "-invalid-";

    private static final String FAILED = "-failed-";

    /** What happened before the sweep was resumed, and cannot be told from the runs. */
    private static final Set<Kind> LASTING = Set.of(
            Kind.COMMAND_CHANGED,
            Kind.DRIVERS_CHANGED,
            Kind.RUN_LEFT_OUT,
            Kind.RUN_FAILED,
            Kind.AFTER_FAILED,
            Kind.RUN_REFUSED);

    private final ResultFolder folder;
    private final SweepPlan plan;
    private final Set<Finding> warnings = new LinkedHashSet<>();
    private final List<Amendment> changedScripts = new ArrayList<>();
    private Map<String, Object> settings;
    private StudyHistory history = StudyHistory.NONE;
    private Consumer<String> notes = note -> {};
    private boolean wasFinished;
    private boolean isAmended;
    private boolean isCopied;

    /** Refuses a folder with another result, or with a sweep whose runs do not belong to this one. */
    SweepFolder(ResultFolder folder, SweepPlan plan) throws IOException {
        this.folder = folder;
        this.plan = plan;
        this.settings = plan.describe();
        open();
    }

    private void open() throws IOException {
        if (!Sweep.isIn(folder) || plan.isRehearsal()) {
            ResultFolder.requireUnused(folder.path());
            return;
        }
        SweepFile saved = SweepFile.read(folder);
        Problem.refuseIf(
                saved.rehearsal(),
                path() + " holds a rehearsal, whose runs cannot be part of a study.",
                "Give another --out.");
        wasFinished = saved.sweep().complete() && !Files.exists(path().resolve(FINISHING));
        SettingChanges changes = new SettingChanges(plan, saved);
        Problem.refuseIf(
                !changes.refused().isEmpty(),
                path() + " holds " + (wasFinished ? "a finished" : "an unfinished") + " sweep with other settings: "
                        + String.join(", ", changes.refused()) + ". A result is never overwritten.",
                "It can take a higher repeat, more values, or with add-targets more targets at the end. For other limits use ds report --qos, and for anything else another --out.");
        settings = changes.settings();
        isAmended = changes.mayAddRuns();
        history = saved.history().asFoundIn(folder).with(changes.amendments());
        if (wasFinished) {
            history = history.with(history.runs().stream()
                            .filter(run -> run.state().isGivenUp())
                            .map(run -> Amendment.now(Amendment.Action.RETRIED, run.name(), null))
                            .toList())
                    .withRuns(run -> run.state().isGivenUp() ? run.with(StudyHistory.State.RETRIED) : run);
        }
        requireSomethingToMake(queue());
        saved.findings().warnings().stream()
                .filter(warning -> LASTING.contains(warning.kind())
                        || SweepFile.OF_RESUME.equals(warning.figures().get("origin")))
                .forEach(warnings::add);
        warnings.addAll(changes.warnings());
    }

    private void requireSomethingToMake(RunQueue queue) {
        Problem.refuseIf(
                !queue.dropped().isEmpty(),
                path() + " holds runs of points that these settings lack: " + String.join("; ", queue.dropped())
                        + ". A result is never overwritten.",
                "Keep their values in the list, or give another --out.");
        // An amended search may have to go on from its figures.
        boolean mayGoOn =
                isAmended || (queue.isSearch() && !history.amendments().isEmpty());
        Problem.refuseIf(
                wasFinished && queue.isFull() && !mayGoOn,
                path() + " already holds all runs of this sweep, and a result is never overwritten.",
                "Give a higher repeat or more values to add runs, or another --out to start anew.");
    }

    /** With the runs that the folder has. */
    RunQueue queue() throws IOException {
        return new RunQueue(plan, history, names());
    }

    boolean wasFinished() {
        return wasFinished;
    }

    boolean isAmended() {
        return isAmended;
    }

    private Set<String> names() throws IOException {
        if (!Files.isDirectory(path())) {
            return Set.of();
        }
        try (Stream<Path> all = Files.list(path())) {
            return all.map(entry -> String.valueOf(entry.getFileName())).collect(toSet());
        }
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

    ResultFolder of(RunQueue.Job job) {
        return new ResultFolder(folder.path().resolve(job.name()));
    }

    /** The names of the runs that a resume would not make again, unless it finds them invalid. */
    Set<String> finishedRuns() throws IOException {
        Set<String> names = new HashSet<>();
        for (String name : names()) {
            if (isComplete(new ResultFolder(path().resolve(name)))) {
                names.add(name);
            }
        }
        return names;
    }

    /** Keeps every other ds from running in the folder, and from writing the sweep's files. */
    FolderLock claim(Consumer<String> notes) throws IOException, InterruptedException {
        FolderLock lock = FolderLock.own(path(), notes);
        // A ds report that began before the lock was taken may still be writing; later ones leave the files alone.
        try (ReportTurn turn = ReportTurn.await(path(), notes)) {
            this.notes = notes;
            open();
            return lock;
        } catch (IOException | InterruptedException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** @param attempt from 1 */
    ResultFolder invalid(RunQueue.Job job, int attempt) {
        return new ResultFolder(path().resolve(invalidName(job.name(), attempt)));
    }

    /** @param attempt from 1 */
    Path failed(RunQueue.Job job, int attempt) {
        return path().resolve(job.name() + FAILED + attempt);
    }

    static String invalidName(String run, int attempt) {
        return run + INVALID + attempt;
    }

    /** An interrupted run is kept under another name. */
    void setAside(ResultFolder run) throws IOException {
        if (run.isRun()) {
            long start = run.info().start().getEpochSecond();
            Renames.move(run.path(), run.path().resolveSibling(run.path().getFileName() + "-interrupted-" + start));
        }
    }

    /** It replaces a saved one about the same run, whose figures were rounded. */
    void warn(Finding warning) {
        warnings.removeIf(saved -> LASTING.contains(saved.kind())
                && saved.kind() == warning.kind()
                && saved.subject().equals(warning.subject()));
        warnings.add(warning);
    }

    Problem withHowToResume(Problem problem) {
        if (!Sweep.isIn(folder) || plan.isRehearsal()) {
            return problem;
        }
        String how = "The same command with --out " + ShellWord.of(folder.path()) + " resumes the sweep.";
        return problem.isWrongUsage()
                ? Problem.usage(problem.getMessage(), how)
                : Problem.failed(problem.getMessage(), how, problem);
    }

    SweepFile save(RunQueue queue, boolean complete) throws IOException {
        if (!isCopied && !plan.isRehearsal()) {
            changedScripts.addAll(StudyCopy.write(folder, plan, notes));
            isCopied = true;
        }
        SweepSummary summary = queue.summary();
        List<MeasuredPoint> measured = summary.measured();
        Finding running = Kind.SWEEP_RUNNING.of(SweepSummary.runs(measured).count(), path().toString());
        List<Finding> own = new ArrayList<>(complete ? summary.searchWarnings() : List.of());
        own.addAll(warnings);
        SweepFile sweep = summary.file(settings, own, complete ? Optional.empty() : Optional.of(running))
                .with(settings, summary.history().with(changedScripts));
        if (complete) {
            folder.replace(FINISHING, "");
        }
        SweepFiles.write(folder, sweep, measured);
        Files.deleteIfExists(path().resolve(FINISHING));
        return sweep;
    }
}
