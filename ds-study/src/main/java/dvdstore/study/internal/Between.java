package dvdstore.study.internal;

import dvdstore.driver.internal.Implied;
import dvdstore.driver.internal.ProcessMark;
import dvdstore.driver.internal.ShellCommand;
import dvdstore.driver.settings.Setting;
import dvdstore.report.ResultFolder;
import dvdstore.store.Durations;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;

/**
 * Runs the user's commands before and after each run. One that succeeds leaves its log in the run's folder, which is
 * also how a resumed sweep knows that it did.
 */
record Between(SweepPlan sweep, Host host) {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);
    private static final long POLL_MILLIS = 50;
    private static final int SHOWN_OUTPUT = 600;

    /** Returns early, and leaves the command to finish, after an interrupt. */
    void before(Agenda.Job job, Path folder) throws IOException, InterruptedException {
        run(SweepSettings.BEFORE, job, folder, host::wasInterrupted);
    }

    /** Does nothing if it has succeeded for this run. It is waited for after an interrupt too, since it tidies up. */
    void after(Agenda.Job job, Path folder) throws IOException, InterruptedException {
        awaitCommands(folder);
        if (!Files.exists(log(SweepSettings.AFTER, folder))
                && ProcessMark.COMMAND.running(folder).isEmpty()) {
            run(SweepSettings.AFTER, job, folder, () -> false);
        }
    }

    /** After a run that was not completed. What it would undo may not have happened, so a failure does not stop the sweep. */
    void tidyUp(Agenda.Job job, Path folder) throws IOException, InterruptedException {
        awaitCommands(folder);
        if (Files.exists(log(SweepSettings.BEFORE, folder)) || new ResultFolder(folder).isRun()) {
            try {
                after(job, folder);
            } catch (Problem e) {
                host.note(e.getMessage().lines().findFirst().orElse(""));
            }
        }
    }

    /** Forgets the commands of an attempt that did not get as far as its run. */
    void forget(Path folder) throws IOException {
        Files.deleteIfExists(log(SweepSettings.BEFORE, folder));
        Files.deleteIfExists(log(SweepSettings.AFTER, folder));
    }

    /** A migration that outlasts its run, or a killed sweep, would disturb the next run unseen. */
    private void awaitCommands(Path folder) throws IOException, InterruptedException {
        OptionalLong running = ProcessMark.COMMAND.running(folder);
        if (running.isEmpty() || host.wasInterrupted()) {
            return;
        }
        host.note("Waiting for a command of " + folder.getFileName() + " that is still running (process "
                + running.getAsLong() + ").");
        long start = System.nanoTime();
        while (ProcessMark.COMMAND.running(folder).isPresent() && !host.wasInterrupted()) {
            if (System.nanoTime() - start > LONGEST_WAIT.toNanos()) {
                throw Problem.failed(
                        "A command of " + folder.getFileName() + " (process " + running.getAsLong()
                                + ") is still running " + Durations.format(LONGEST_WAIT)
                                + " after its run, and would disturb the next.",
                        "Wait for it or end it. To leave something running on purpose, start it in the background.");
            }
            Thread.sleep(10 * POLL_MILLIS);
        }
        host.note("Waited " + Duration.ofNanos(System.nanoTime() - start).toSeconds()
                + " s. For an event to end within its run, the duration must be longer by at least that.");
    }

    private void run(Setting<String> when, Agenda.Job job, Path folder, BooleanSupplier giveUp)
            throws IOException, InterruptedException {
        Optional<String> text = sweep.command(when);
        if (text.isEmpty()) {
            return;
        }
        ShellCommand command =
                new ShellCommand(text.get(), job.plan().settings().get(Implied.ENVIRONMENT));
        host.note("Running the '" + when.name() + "' command.");
        Files.createDirectories(folder);
        FutureTask<ShellCommand.Ended> task = new FutureTask<>(() -> command.run(folder));
        Thread thread = new Thread(task, when.name());
        thread.setDaemon(true);
        thread.start();
        while (!task.isDone()) {
            if (giveUp.getAsBoolean()) {
                host.note("The '" + when.name() + "' command is left to finish.");
                return;
            }
            thread.join(POLL_MILLIS);
        }
        try {
            finish(when, command, task.get(), folder);
        } catch (ExecutionException e) {
            throw Problem.failed(
                    "The '" + when.name() + "' command could not be run: " + e.getCause() + ".",
                    "Check the free space, and the permissions of " + folder + ".",
                    e);
        }
    }

    private static void finish(Setting<String> when, ShellCommand command, ShellCommand.Ended ended, Path folder)
            throws IOException {
        Path log = ended.status() == 0 ? log(when, folder) : folder.resolve(when.name() + "-failed.log");
        Files.writeString(log, "$ " + command.redacted() + "\n" + ended.output());
        if (ended.status() != 0) {
            String output = ended.output().strip();
            throw Problem.failed(
                    "The '" + when.name() + "' command of " + folder.getFileName() + " ended with status "
                            + ended.status() + "."
                            + (output.isEmpty()
                                    ? ""
                                    : "\n" + output.substring(Math.max(0, output.length() - SHOWN_OUTPUT))),
                    "Its output is in " + log + ".");
        }
    }

    private static Path log(Setting<String> when, Path folder) {
        return folder.resolve(when.name() + ".log");
    }
}
