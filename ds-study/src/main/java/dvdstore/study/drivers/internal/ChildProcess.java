package dvdstore.study.drivers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.store.internal.Daemons;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** An ssh, scp or kubectl, and what it complains of. Closing it ends it. */
final class ChildProcess implements AutoCloseable {
    private static final int LONGEST_COMPLAINT = 600;

    private final Process process;
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final Thread listener;

    ChildProcess(ProcessBuilder command) throws IOException {
        process = command.start();
        listener = Daemons.start("errors", () -> {
            try {
                process.getErrorStream().transferTo(errors);
            } catch (IOException ended) {
                // What it has said is kept.
            }
        });
    }

    /** For a command that prints little. Throws what it complained of if it fails. */
    static String outputOf(ProcessBuilder command, Duration limit) throws IOException, InterruptedException {
        try (ChildProcess child = new ChildProcess(command)) {
            child.process.getOutputStream().close();
            if (!child.process.waitFor(limit.toSeconds(), TimeUnit.SECONDS) || child.process.exitValue() != 0) {
                throw new IOException(child.complaint());
            }
            return new String(child.process.getInputStream().readAllBytes(), UTF_8);
        }
    }

    Process process() {
        return process;
    }

    /** After it has failed. A login's banner comes first, so the end is kept. */
    String complaint() throws InterruptedException {
        listener.join(1_000);
        String said = errors.toString(UTF_8).replaceAll("\\s+", " ").strip();
        return said.isEmpty()
                ? "It did not answer."
                : said.substring(Math.max(0, said.length() - LONGEST_COMPLAINT)) + (said.endsWith(".") ? "" : ".");
    }

    /** Through its handle: the process's own way would wait for a write that hangs. */
    @Override
    public void close() {
        List<ProcessHandle> proxies = process.descendants().toList();
        process.toHandle().destroyForcibly();
        proxies.forEach(ProcessHandle::destroyForcibly);
    }
}
