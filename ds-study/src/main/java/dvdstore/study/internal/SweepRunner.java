package dvdstore.study.internal;

import static java.util.stream.Collectors.toCollection;

import dvdstore.driver.internal.Room;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.internal.DiskFull;
import dvdstore.report.view.RunTables;
import dvdstore.report.view.internal.SweepFiles;
import dvdstore.store.Durations;
import dvdstore.store.Failure;
import dvdstore.store.Problem;
import dvdstore.store.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Makes the runs of a sweep, and keeps its folder up to date after each. */
public final class SweepRunner {
    private final SweepPlan plan;
    private final Host host;
    private final Agenda agenda;
    private final Between between;
    private final SweepFolder folder;
    private final TimeLeft timeLeft = new TimeLeft();

    /** An unfinished sweep in the folder is resumed. */
    public SweepRunner(SweepPlan plan, Host host, Path folder) throws IOException {
        this.plan = plan;
        this.host = host;
        this.agenda = new Agenda(plan);
        this.between = new Between(plan, host);
        this.folder = new SweepFolder(new ResultFolder(folder), plan);
    }

    /** Gives the sweep as far as it got. */
    public Sweep run() throws IOException, InterruptedException {
        Room.require(folder.path(), Room.bytes(agenda.next().orElseThrow().plan()));
        if (!folder.isResumed()) {
            tryLaterTargets(agenda.next().orElseThrow().plan());
        }
        Path mark = folder.claim();
        try {
            for (Optional<Agenda.Job> job = agenda.next(); job.isPresent(); job = agenda.next()) {
                if (!step(job.get())) {
                    return save(false);
                }
            }
            return save(true);
        } catch (DiskFull full) {
            throw folder.withHowToResume(Problem.failed(String.valueOf(full.getMessage()), "Make room.", full));
        } catch (Problem e) {
            throw folder.withHowToResume(e);
        } finally {
            folder.release(mark);
        }
    }

    /** The exit status of a complete sweep follows from this. */
    public boolean succeeded() {
        return agenda.next().isEmpty()
                && agenda.conclusions().stream().allMatch(Series.Conclusion::succeeded)
                && agenda.measured().stream()
                        .flatMap(point -> point.runs().values().stream())
                        .map(run -> run.result().audit())
                        .allMatch(audit -> audit == null || audit.passed());
    }

    /** A wrong URL of the last VM must not wait hours to be found. A command of the sweep may start that VM, though. */
    private void tryLaterTargets(RunPlan first) {
        Set<String> tried = first.targets().stream().map(TargetPlan::url).collect(toCollection(HashSet::new));
        for (TargetPlan target : plan.parts().stream()
                .flatMap(part -> part.largest().targets().stream())
                .toList()) {
            try {
                if (tried.add(target.url())) {
                    host.context().reach(target).target();
                }
            } catch (Problem e) {
                if (plan.command(SweepSettings.BEFORE).isEmpty()
                        && plan.command(SweepSettings.AFTER).isEmpty()) {
                    throw e;
                }
                host.note(
                        "Warning: " + target.name() + " is not ready. Unless one of the sweep's commands prepares it, "
                                + "the sweep will stop there. " + e.getMessage());
            }
        }
    }

    /** False after an interrupt. */
    private boolean step(Agenda.Job job) throws IOException, InterruptedException {
        ResultFolder run = folder.of(job);
        boolean kept = SweepFolder.isComplete(run);
        if (kept) {
            host.note("Keeping " + job.name() + " from before.");
        } else {
            long start = System.nanoTime();
            try {
                make(job, run);
            } catch (Problem refused) {
                return stayBelow(job, refused);
            }
            timeLeft.add(job, Duration.ofNanos(System.nanoTime() - start));
        }
        if (!SweepFolder.isComplete(run)) {
            return false;
        }
        agenda.finished(job, kept ? SweepFiles.summarize(run) : RunSummary.of(new RunAnalysis(run)));
        if (!kept) {
            save(false);
        }
        between.after(job, run.path());
        return !host.wasInterrupted();
    }

    private void make(Agenda.Job job, ResultFolder run) throws IOException, InterruptedException {
        between.tidyUp(job, run.path());
        Room.await(run.path(), Room.bytes(job.plan()), host::note, host::wasInterrupted);
        if (host.wasInterrupted()) {
            return;
        }
        folder.setAside(run);
        between.forget(run.path());
        host.note(progress(job));
        RunPlan runPlan = job.plan();
        between.before(job, run.path());
        try {
            if (plan.resets() && !host.wasInterrupted()) {
                new Resets(plan, host.context()).before(runPlan, host);
            }
            if (!host.wasInterrupted()) {
                // Saved no earlier: a sweep whose first run cannot start leaves nothing to resume.
                host.note(job.name() + ": "
                        + RunTables.answer(host.run(runPlan, run.path(), () -> folder.save(agenda, false))));
            }
        } finally {
            if (!SweepFolder.isComplete(run)) {
                between.tidyUp(job, run.path());
            }
        }
    }

    private Sweep save(boolean complete) throws IOException, InterruptedException {
        return Room.patiently(() -> folder.save(agenda, complete), host::note, host::wasInterrupted);
    }

    private String progress(Agenda.Job job) {
        List<Agenda.Job> remaining = agenda.remaining();
        int done = agenda.measured().stream()
                .mapToInt(point -> point.runs().size())
                .sum();
        return "Run " + (done + 1) + " of " + (agenda.isSearch() ? "perhaps " : "") + (done + remaining.size()) + ": "
                + job.name() + ", with about " + Durations.format(timeLeft.of(remaining)) + " left.";
    }

    /** A search that has outgrown the server's connections, or its own settings, goes on with what it has reached. */
    private boolean stayBelow(Agenda.Job job, Problem refused) {
        boolean tooMany = refused.isWrongUsage()
                || (refused instanceof StoreException e && e.failure() == Failure.TOO_MANY_CONNECTIONS);
        if (!tooMany || !agenda.stayBelow(job)) {
            throw refused;
        }
        folder.warn(job.name() + ": Could not start. " + refused.getMessage().replace('\n', ' '));
        return true;
    }
}
