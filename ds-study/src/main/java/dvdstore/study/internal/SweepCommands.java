package dvdstore.study.internal;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.driver.system.internal.ProcessMark;
import dvdstore.driver.system.internal.ShellCommand;
import dvdstore.driver.system.internal.Waiting;
import dvdstore.report.ResultFolder;
import dvdstore.store.Durations;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/**
 * Runs the user's commands before and after each run. One that succeeds leaves its log in the run's folder, which is
 * also how a resumed sweep knows that it did. Until then the log has another name, and shows that it was begun.
 */
record SweepCommands(SweepPlan sweep, Host host) {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);
    private static final long POLL_MILLIS = 500;
    private static final int SHOWN_OUTPUT = 600;

    /** Returns early, and leaves the command to finish, after an interrupt. */
    void before(RunQueue.Job job, Path folder) throws IOException, InterruptedException {
        run(SweepSettings.BEFORE, job, folder, host::wasInterrupted);
    }

    /** Does nothing if it has succeeded for this run. It is waited for after an interrupt too, since it tidies up. */
    void after(RunQueue.Job job, Path folder) throws IOException, InterruptedException {
        awaitCommands(folder);
        if (!Files.exists(log(SweepSettings.AFTER, folder))
                && ProcessMark.running(folder).isEmpty()) {
            run(SweepSettings.AFTER, job, folder, () -> false);
        }
    }

    /** After a run that was not completed. What it would undo may not have happened, so a failure does not stop the sweep. */
    void tidyUp(RunQueue.Job job, Path folder) throws IOException, InterruptedException {
        awaitCommands(folder);
        if (Files.exists(log(SweepSettings.BEFORE, folder))
                || Files.exists(unfinishedLog(SweepSettings.BEFORE, folder))
                || new ResultFolder(folder).isRun()) {
            try {
                after(job, folder);
            } catch (Problem e) {
                host.note(e.summary());
            }
        }
    }

    /** Forgets the commands of an attempt that did not get as far as its run. */
    void forget(Path folder) throws IOException {
        Files.deleteIfExists(log(SweepSettings.BEFORE, folder));
        Files.deleteIfExists(unfinishedLog(SweepSettings.BEFORE, folder));
        Files.deleteIfExists(log(SweepSettings.AFTER, folder));
    }

    /** A migration that outlasts its run, or a killed sweep, would disturb the next run unseen. */
    private void awaitCommands(Path folder) throws IOException, InterruptedException {
        OptionalLong running = ProcessMark.running(folder);
        if (running.isEmpty() || host.wasInterrupted()) {
            return;
        }
        String command =
                "a command of " + folder.getFileName() + " that is still running (process " + running.getAsLong() + ")";
        host.note("Waiting for " + command + ".");
        try (Waiting waiting = new Waiting(command, host::note)) {
            while (ProcessMark.running(folder).isPresent() && !host.wasInterrupted()) {
                if (waiting.hasLasted(LONGEST_WAIT)) {
                    throw stillRunning(
                            "A command of " + folder.getFileName() + " (process " + running.getAsLong() + ")",
                            LONGEST_WAIT);
                }
                Thread.sleep(POLL_MILLIS);
            }
            host.note("Waited " + waiting.elapsed().toSeconds() + " s."
                    + (new ResultFolder(folder).isRun()
                            ? " For an event to end within its run, the duration must be longer by at least that."
                            : ""));
        }
    }

    private static Problem stillRunning(String command, Duration waited) {
        return Problem.failed(
                command + " is still running after " + Durations.format(waited) + ", and would disturb the next run.",
                "Wait for it or end it. To leave something running on purpose, start it in the background.");
    }

    private void run(Setting<String> when, RunQueue.Job job, Path folder, BooleanSupplier giveUp)
            throws IOException, InterruptedException {
        Optional<String> text = sweep.command(when);
        if (text.isEmpty()) {
            return;
        }
        ShellCommand command =
                new ShellCommand(text.get(), job.plan().settings().get(ImpliedSettings.ENVIRONMENT));
        host.note("Running the '" + when.name() + "' command.");
        Files.createDirectories(folder);
        try (Waiting waiting = new Waiting("the '" + when.name() + "' command", host::note)) {
            Files.writeString(unfinishedLog(when, folder), "$ " + command.redacted() + "\n");
            Optional<ShellCommand.Ended> ended = waiting.until(
                    () -> command.run(folder), () -> giveUp.getAsBoolean() || waiting.hasLasted(Waiting.LONGEST));
            if (ended.isPresent()) {
                finish(when, command, ended.get(), folder);
            } else if (waiting.hasLasted(Waiting.LONGEST)) {
                throw stillRunning("The '" + when.name() + "' command", Waiting.LONGEST);
            } else {
                host.note("The '" + when.name() + "' command is left to finish."
                        + (sweep.command(SweepSettings.AFTER).isPresent()
                                ? " 'after' runs when the sweep is resumed."
                                : ""));
            }
        } catch (IOException e) {
            throw Problem.failed(
                    "The '" + when.name() + "' command could not be run: " + e + ".",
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
            output = output.substring(Math.max(0, output.length() - SHOWN_OUTPUT));
            String which = "The '" + when.name() + "' command of " + folder.getFileName();
            throw Problem.failed(
                    which + " ended with status " + ended.status() + "." + (output.isEmpty() ? "" : "\n" + output),
                    "Its output is in " + log + ".");
        }
        Files.deleteIfExists(unfinishedLog(when, folder));
    }

    private static Path unfinishedLog(Setting<String> when, Path folder) {
        return folder.resolve(when.name() + "-unfinished.log");
    }

    private static Path log(Setting<String> when, Path folder) {
        return folder.resolve(when.name() + ".log");
    }
}
