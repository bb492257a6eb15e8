package dvdstore.study.drivers.worker.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dvdstore.driver.system.internal.ProcessMark;
import dvdstore.store.internal.Daemons;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The command that ssh or kubectl runs. It joins its input and output to the {@link Worker}, which is a process of its own so
 * that a run outlives the connection. Its first line of input has the words with which to start a new worker, or is empty.
 */
public final class Attach {
    /** What a shell prints as it starts comes before either. */
    public static final String READY = "ds-driver ready";

    /** The last words of the worker follow. */
    public static final String GONE = "ds-driver gone ";

    private static final Duration LONGEST_START = Duration.ofMinutes(1);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(30);
    private static final long POLL_MILLIS = 20;
    private static final int LAST_WORDS = 300;

    private Attach() {}

    /** @param arguments the session */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        WorkerFiles files = new WorkerFiles(arguments[0]);
        InputStream in = new FileInputStream(FileDescriptor.in);
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        // Nothing more is sent before the answer, so the buffer takes nothing else.
        String start = requireNonNullElse(new BufferedReader(new InputStreamReader(in, UTF_8)).readLine(), "");
        Optional<SocketStreams> worker =
                start.isEmpty() ? connect(files) : replace(files, List.of(start.split(" ", -1)));
        out.write(("\n" + (worker.isPresent() ? READY : GONE + lastWords(files)) + "\n").getBytes(UTF_8));
        if (worker.isPresent()) {
            Daemons.start("to the worker", () -> copy(in, worker.get().out(), worker.get()));
            copy(worker.get().in(), out, worker.get());
        }
    }

    private static Optional<SocketStreams> replace(WorkerFiles files, List<String> words)
            throws IOException, InterruptedException {
        Files.deleteIfExists(Path.of(files.upload()));
        stopEarlier(files);
        files.create();
        Path jar = Path.of(System.getProperty("java.class.path"));
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(words.subList(0, words.size() - 1));
        Stream.of(requireNonNullElse(System.getenv("DS_JAVA_OPTS"), "").split("\\s+"))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.addAll(List.of(
                "-cp",
                jar + File.pathSeparator + jar.getParent() + File.separator + "*",
                words.get(words.size() - 1),
                files.session()));
        Optional<ProcessHandle> process = Detached.start(command, files.log());
        long deadline = System.nanoTime() + LONGEST_START.toNanos();
        Optional<SocketStreams> worker = Optional.empty();
        while (worker.isEmpty()
                && process.filter(ProcessHandle::isAlive).isPresent()
                && System.nanoTime() - deadline < 0) {
            Thread.sleep(POLL_MILLIS);
            worker = connect(files);
        }
        return worker;
    }

    /** One that a killed controller has left. It is given time to end its leases. */
    private static void stopEarlier(WorkerFiles files) throws IOException, InterruptedException {
        OptionalLong marked = ProcessMark.running(files.folder());
        Files.deleteIfExists(files.socket());
        Optional<ProcessHandle> earlier = marked.isPresent() ? ProcessHandle.of(marked.getAsLong()) : Optional.empty();
        long deadline = System.nanoTime() + LONGEST_STOP.toNanos();
        // One that has ended but was not collected has no command.
        while (earlier.flatMap(process -> process.info().command()).isPresent()) {
            if (System.nanoTime() - deadline > 0) {
                earlier.get().destroyForcibly();
                return;
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private static Optional<SocketStreams> connect(WorkerFiles files) {
        try {
            return Optional.of(new SocketStreams(SocketChannel.open(files.address())));
        } catch (IOException nobodyListens) {
            return Optional.empty();
        }
    }

    private static String lastWords(WorkerFiles files) throws IOException {
        String log = Files.exists(files.log()) ? new String(Files.readAllBytes(files.log()), UTF_8) : "";
        return log.substring(Math.max(0, log.length() - LAST_WORDS))
                .replaceAll("\\s+", " ")
                .strip();
    }

    private static void copy(InputStream from, OutputStream to, SocketStreams worker) {
        try (worker) {
            from.transferTo(to);
        } catch (IOException ended) {
            // The controller connects again if it wants more.
        }
    }
}
