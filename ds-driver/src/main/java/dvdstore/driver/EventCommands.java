package dvdstore.driver;

import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.PlannedEvent;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.report.Events;
import dvdstore.report.ResultFolder;
import dvdstore.store.Secrets;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs the user's commands at their times, and marks their starts and ends. */
final class EventCommands implements AutoCloseable {
    private static final int KEPT_OUTPUT = 64 * 1024;
    private static final int CANNOT_START = 127;
    private static final String SETSID = "/usr/bin/setsid";
    private static final String COMMAND_VARIABLE = "DS_EVENT_COMMAND";

    private final List<PlannedEvent> events;
    private final ResultFolder folder;
    private final Instant start;
    private final RunClock clock;
    private final Consumer<String> notes;
    private final ScheduledExecutorService threads;
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    EventCommands(RunPlan plan, ResultFolder folder, Instant start, RunClock clock, Consumer<String> notes) {
        this.events = plan.shard().index() == 0 ? plan.settings().all(Setting.EVENT) : List.of();
        this.folder = folder;
        this.start = start;
        this.clock = clock;
        this.notes = notes;
        threads = Executors.newScheduledThreadPool(events.size());
    }

    /** Call it once the start of the measurement is known. */
    void schedule() {
        for (PlannedEvent event : events) {
            long due = clock.zeroSecond() * RunClock.SECOND + event.at().toNanos();
            var unused = threads.schedule(() -> run(event), due - clock.now(), TimeUnit.NANOSECONDS);
        }
    }

    List<String> warnings() {
        return warnings;
    }

    /** A command that is still running is left to finish: a migration must not be cut off. */
    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void run(PlannedEvent event) {
        if (clock.isOver()) {
            return;
        }
        try {
            // Into a file, since a pipe would break under a command that outlives us.
            Path output = Files.createTempFile("ds-event", ".txt");
            output.toFile().deleteOnExit();
            Events.start(folder, event.name(), now(), Secrets.redact(event.command(), System.getenv()));
            notes.accept("The event " + event.name() + " starts.");
            int status = execute(event.command(), output);
            Events.end(folder, event.name(), now(), status, Secrets.redact(tail(output), System.getenv()));
            notes.accept("The event " + event.name() + (status == 0 ? " ended" : " FAILED") + " with status " + status
                    + ".");
        } catch (InterruptedException e) {
            notes.accept("The command of the event " + event.name() + " is still running, and is left to finish.");
        } catch (IOException | RuntimeException e) {
            warnings.add("The event " + event.name() + " could not be run or recorded: " + e);
        }
    }

    private static int execute(String command, Path output) throws IOException, InterruptedException {
        // Java's quoting for Windows would mangle the command's own quotes; cmd takes it whole from a variable.
        ProcessBuilder shell = File.separatorChar == '\\'
                ? new ProcessBuilder("cmd.exe", "/d", "/c", "%" + COMMAND_VARIABLE + "%")
                // Our Ctrl-C goes to the whole process group, and must not cut a migration off.
                : Files.isExecutable(Path.of(SETSID))
                        ? new ProcessBuilder(SETSID, "/bin/sh", "-c", command)
                        : new ProcessBuilder("/bin/sh", "-c", "trap '' INT; " + command);
        shell.environment().put(COMMAND_VARIABLE, command);
        Process process;
        try {
            process = shell.redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
        } catch (IOException e) {
            Files.writeString(output, String.valueOf(e.getMessage()));
            return CANNOT_START;
        }
        process.getOutputStream().close();
        return process.waitFor();
    }

    private static String tail(Path output) throws IOException {
        long skipped = Math.max(0, Files.size(output) - KEPT_OUTPUT);
        try (InputStream in = Files.newInputStream(output)) {
            in.skipNBytes(skipped);
            return (skipped > 0 ? "(the first " + skipped + " bytes are left out)\n" : "")
                    + new String(in.readNBytes(KEPT_OUTPUT), Charset.forName(System.getProperty("native.encoding")));
        }
    }

    /** From the run's own clock, which no time service moves. */
    private Instant now() {
        return start.plusNanos(clock.now());
    }
}
