package dvdstore.study.internal;

import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.system.internal.DiskSpace;
import dvdstore.driver.system.internal.ProcessMark;
import dvdstore.driver.system.internal.Waiting;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.analysis.internal.Validity;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Progress;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.format.internal.StudyHistory;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.io.internal.DiskFull;
import dvdstore.report.io.internal.FolderLock;
import dvdstore.report.io.internal.Renames;
import dvdstore.report.view.RunTables;
import dvdstore.report.view.internal.Analyses;
import dvdstore.report.view.internal.Sentences;
import dvdstore.report.view.internal.SweepFiles;
import dvdstore.store.Durations;
import dvdstore.store.Failure;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import dvdstore.study.drivers.internal.DriverProblem;
import dvdstore.study.drivers.internal.Drivers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Makes the runs of a sweep, and keeps its folder up to date after each. */
public final class SweepRunner {
    private final SweepPlan plan;
    private final Host host;

    private final SweepCommands commands;
    private final SweepFolder folder;
    private final LoadedData data;
    private final ProgressLog progress;
    private final TimeLeft timeLeft = new TimeLeft();
    private RunQueue queue;

    /** A sweep in the folder is resumed, or amended with the runs that it lacks. */
    public SweepRunner(SweepPlan plan, Host host, Path folder) throws IOException {
        this.plan = plan;
        this.host = host;
        this.queue = new RunQueue(plan);
        this.commands = new SweepCommands(plan, host);
        this.folder = new SweepFolder(new ResultFolder(folder), plan);
        this.progress = new ProgressLog(new ResultFolder(folder), host::note);
        this.data = new LoadedData(plan.hasCommands());
    }

    /** Gives the sweep as far as it got. */
    public SweepFile run() throws IOException, InterruptedException {
        RunPlan first = queue.next().orElseThrow().plan();
        DiskSpace.require(folder.path(), DiskSpace.bytes(first));
        try (FolderLock lock = folder.claim(host::note);
                Closeable drivers = host.drivers().takeOver(folder.path(), first, host::wasInterrupted)) {
            if (!folder.isResumed() || folder.isAmended()) {
                new Preflight(plan, host).requireLaterTargets(first);
            }
            queue = folder.queue();
            return makeAll();
        }
    }

    private SweepFile makeAll() throws IOException, InterruptedException {
        progress.clear();
        try {
            if (!takeUpEarlierRuns()) {
                return SweepFile.read(new ResultFolder(folder.path()));
            }
            for (Optional<RunQueue.Job> job = queue.next(); job.isPresent(); job = queue.next()) {
                if (!step(job.get())) {
                    return progress.interrupted(save(false));
                }
            }
            SweepFile finished = save(true);
            progress.clear();
            return finished;
        } catch (DiskFull full) {
            progress.failed(full);
            throw folder.withHowToResume(Problem.failed(String.valueOf(full.getMessage()), "Make room.", full));
        } catch (Problem e) {
            progress.failed(e);
            throw folder.withHowToResume(e);
        } catch (IOException | RuntimeException e) {
            progress.failed(e);
            throw e;
        }
    }

    /** The exit status of a complete sweep follows from this. */
    public boolean succeeded() {
        return queue.next().isEmpty()
                && queue.summary().succeeded()
                && SweepSummary.runs(queue.measured())
                        .map(run -> run.result().audit())
                        .allMatch(audit -> audit == null || audit.passed());
    }

    /** All of them before any new run, so that no report lacks one. False after an interrupt. */
    private boolean takeUpEarlierRuns() throws IOException, InterruptedException {
        NavigableMap<Instant, RunQueue.Job> byStart = new TreeMap<>();
        for (RunQueue.Job job : queue.kept()) {
            if (host.wasInterrupted()) {
                return false;
            }
            RunAnalysis analysis = analyse(job, true);
            if (analysis.invalidity().isPresent()) {
                // A release may have counted it.
                queue.forget(job);
            } else {
                host.note("Keeping " + job.name() + " from before.");
                count(job, analysis.summary(), true);
                byStart.put(analysis.result().start(), job);
            }
        }
        if (!folder.wasFinished() && !byStart.isEmpty()) {
            after(byStart.lastEntry().getValue());
        }
        // An amendment can put other runs in front of the one that was cut off.
        for (RunQueue.Job job : folder.isAmended() ? queue.remaining() : List.<RunQueue.Job>of()) {
            if (!job.name().isEmpty()) {
                commands.tidyUp(job, folder.of(job).path());
            }
        }
        return true;
    }

    private RunAnalysis analyse(RunQueue.Job job, boolean kept) throws IOException {
        try (Waiting waiting = new Waiting("the figures of " + job.name(), host::note)) {
            return kept ? SweepFiles.rewrite(folder.of(job), null) : Analyses.ofRun(folder.of(job));
        }
    }

    /** Makes one attempt at a run, unless an earlier sweep has. False after an interrupt. */
    private boolean step(RunQueue.Job job) throws IOException, InterruptedException {
        ResultFolder run = folder.of(job);
        boolean kept = SweepFolder.isComplete(run);
        int invalid = countInvalid(job);
        int failed = (int) IntStream.rangeClosed(1, SweepFolder.ATTEMPTS)
                .filter(attempt -> Files.exists(folder.failed(job, attempt)))
                .count();
        String whatNext =
                invalid + failed + 1 < SweepFolder.ATTEMPTS ? "It is repeated once." : "The sweep goes on without it.";
        if (kept) {
            host.note("Keeping " + job.name() + " from before.");
        } else if (invalid + failed >= SweepFolder.ATTEMPTS) {
            queue.leaveGap(job, failed > 0 ? StudyHistory.State.FAILED : StudyHistory.State.INVALID);
            return true;
        } else {
            long start = System.nanoTime();
            try {
                make(job, run);
            } catch (Problem refused) {
                if (stayBelow(job, refused)) {
                    return true;
                }
                setAsideFailed(job, refused, folder.failed(job, failed + 1));
                host.note(job.name() + " failed. " + reason(refused) + " " + whatNext);
                return !host.wasInterrupted();
            }
            timeLeft.add(job, Duration.ofNanos(System.nanoTime() - start));
        }
        if (!SweepFolder.isComplete(run)) {
            return false;
        }
        RunAnalysis analysis = analyse(job, kept);
        Optional<Finding> invalidity = analysis.invalidity();
        if (invalidity.isEmpty()) {
            count(job, analysis.summary(), kept);
        } else {
            host.note(job.name() + ": " + Sentences.of(invalidity.get()) + " " + whatNext);
        }
        after(job);
        // After an interrupt a command may still be at work in the folder; the resume then finds the run invalid again.
        if (invalidity.isPresent() && !host.wasInterrupted()) {
            Renames.move(run.path(), folder.invalid(job, invalid + 1).path());
        }
        return !host.wasInterrupted();
    }

    private void setAsideFailed(RunQueue.Job job, Problem problem, Path attempt)
            throws IOException, InterruptedException {
        requireKeepGoing(job, problem);
        ResultFolder run = folder.of(job);
        if (SweepFolder.isComplete(run)) {
            commands.tidyUp(job, run.path());
        }
        Files.createDirectories(run.path());
        Renames.move(run.path(), attempt);
        folder.warn(
                Kind.RUN_FAILED.of(reason(problem)).about(Finding.Scope.RUN, String.valueOf(attempt.getFileName())));
        save(false);
    }

    /** The run itself is sound, so one whose 'after' fails twice counts, with a warning about those behind it. */
    private void after(RunQueue.Job job) throws IOException, InterruptedException {
        for (int attempt = 1; attempt <= SweepFolder.ATTEMPTS; attempt++) {
            try {
                commands.after(job, folder.of(job).path());
                return;
            } catch (Problem e) {
                requireKeepGoing(job, e);
                host.note(reason(e));
                if (attempt == SweepFolder.ATTEMPTS) {
                    folder.warn(Kind.AFTER_FAILED.of().about(Finding.Scope.RUN, job.name()));
                }
            }
        }
    }

    /** A command that is still at work would disturb every later run. */
    private void requireKeepGoing(RunQueue.Job job, Problem problem) throws IOException {
        if (!plan.keepsGoing()
                || host.wasInterrupted()
                || ProcessMark.running(folder.of(job).path()).isPresent()) {
            throw problem;
        }
    }

    /** Without the advice, which is for a sweep that has stopped. */
    private static String reason(Problem problem) {
        return Secrets.redact(problem.summary(), System.getenv());
    }

    /** Also notes them for the report. */
    private int countInvalid(RunQueue.Job job) throws IOException {
        int count = 0;
        while (count < SweepFolder.ATTEMPTS && folder.invalid(job, count + 1).isRun()) {
            ResultFolder attempt = folder.invalid(job, ++count);
            Finding why = Validity.of(RawRun.read(attempt)).orElse(Kind.INVALID.of(null, null, null, null));
            folder.warn(new Finding(Kind.RUN_LEFT_OUT, why.subject(), why.figures())
                    .about(Finding.Scope.RUN, String.valueOf(attempt.path().getFileName())));
        }
        return count;
    }

    private void count(RunQueue.Job job, RunSummary summary, boolean kept) throws IOException, InterruptedException {
        queue.finished(job, summary);
        data.add(job, summary.result());
        data.warnings().forEach(folder::warn);
        if (!kept) {
            save(false);
        }
    }

    private void make(RunQueue.Job job, ResultFolder run) throws IOException, InterruptedException {
        commands.tidyUp(job, run.path());
        DiskSpace.await(run.path(), DiskSpace.bytes(job.plan()), host::note, host::wasInterrupted);
        if (host.wasInterrupted()) {
            return;
        }
        folder.setAside(run);
        commands.forget(run.path());
        announce(job);
        commands.before(job, run.path());
        try {
            // Where no target has ever answered and no command could have restarted one, its address is wrong.
            boolean hasBefore = plan.command(SweepSettings.BEFORE).isPresent();
            BooleanSupplier mayRepeat = () -> !run.isRun() && (folder.isResumed() || hasBefore);
            new Outages(host).outlast(() -> resetAndRun(job, run), mayRepeat);
        } finally {
            if (!SweepFolder.isComplete(run)) {
                commands.tidyUp(job, run.path());
            }
        }
    }

    private void resetAndRun(RunQueue.Job job, ResultFolder run) throws IOException, InterruptedException {
        RunPlan runPlan = job.plan();
        if (plan.resets()) {
            new Resets(plan, host).before(runPlan);
        }
        if (!host.wasInterrupted()) {
            // Saved no earlier: a sweep whose first run cannot start leaves nothing to resume.
            Result result = host.run(runPlan, run.path(), targets -> data.requireSame(job, targets), () -> {
                folder.save(queue, false);
                progress.save();
            });
            host.note(job.name() + ": " + RunTables.answer(result));
            Drivers.requireNoneLost(run);
        }
    }

    private SweepFile save(boolean complete) throws IOException, InterruptedException {
        return DiskSpace.retryWhenFull(() -> folder.save(queue, complete), host::note, host::wasInterrupted);
    }

    private void announce(RunQueue.Job job) {
        List<RunQueue.Job> remaining = queue.remaining();
        int done = queue.made();
        long left = timeLeft.of(remaining).toSeconds();
        long own = timeLeft.of(List.of(job)).toSeconds();
        int total = done + remaining.size();
        boolean isGuess = queue.isSearch() || plan.hasAutoRepeat();
        progress.nowAt(new Progress.Current(
                job.name(), done + 1, total, isGuess, Instant.now(), own, Math.max(0, left - own)));
        String about = queue.isSearch() ? "perhaps " : plan.hasAutoRepeat() ? "at least " : "";
        host.note("Run " + (done + 1) + " of " + about + total + ": " + job.name() + ", with about "
                + Durations.format(Duration.ofSeconds(left)) + " left.");
    }

    /** A search that has outgrown the server's connections, or its own settings, goes on with what it has reached. */
    private boolean stayBelow(RunQueue.Job job, Problem refused) {
        boolean tooMany = refused.isWrongUsage()
                || DriverProblem.failureOf(refused).equals(Optional.of(Failure.TOO_MANY_CONNECTIONS));
        if (!tooMany || !queue.stayBelow(job)) {
            return false;
        }
        folder.warn(Kind.RUN_REFUSED.of(refused.getMessage().replace('\n', ' ')).about(Finding.Scope.RUN, job.name()));
        return true;
    }
}
