package dvdstore.study.drivers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.store.Durations;
import dvdstore.store.internal.Daemons;
import dvdstore.study.drivers.messages.internal.Exchange;
import dvdstore.study.drivers.messages.internal.Message;
import dvdstore.study.drivers.worker.internal.Attach;
import dvdstore.study.drivers.worker.internal.WorkerFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The connection to one driver's worker. It is made again when it drops, until the worker is found dead or stays silent. Thread-safe. */
final class Link {
    private static final long PING_MILLIS = 500;
    private static final long RETRY_MILLIS = 1_000;
    private static final long POLL_MILLIS = 10;
    private static final int FIRST_PINGS = 20;
    private static final Duration SUSPECT_SILENCE = Duration.ofSeconds(15);
    private static final Duration LONGEST_START = Duration.ofMinutes(2);
    private static final Duration SHORTEST_RECONNECT = Duration.ofSeconds(5);
    private static final Duration LONGEST_RECONNECT = Duration.ofSeconds(30);

    /** The worker has answered that it is not there. */
    private static final class Gone extends IOException {
        private static final long serialVersionUID = 1;

        Gone(String lastWords) {
            super("Its ds has ended." + (lastWords.isBlank() ? "" : " It said: " + lastWords));
        }
    }

    private final String name;
    private final Transport machine;
    private final Build build;
    private final WorkerFiles files;
    private final Duration timeout;
    private final Consumer<String> notes;
    private final Exchange exchange = new Exchange(this::receive);
    private final ClockOffsets offsets = new ClockOffsets();
    private final AtomicInteger jobs = new AtomicInteger();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile @Nullable ChildProcess connection;
    private volatile @Nullable RemoteJob job;
    private volatile @Nullable String loss;
    private volatile @Nullable ChildProcess talking;
    private volatile long talkingSince;
    private volatile boolean quitting;
    private volatile boolean gone;

    Link(String name, Transport machine, Build build, WorkerFiles files, Duration timeout, Consumer<String> notes) {
        this.name = name;
        this.machine = machine;
        this.build = build;
        this.files = files;
        this.timeout = timeout;
        this.notes = notes;
    }

    /** Starts a worker in the place of any earlier one of this session, and measures its clock. */
    void open() throws InterruptedException {
        try {
            ChildProcess first = startWorker();
            Daemons.start("driver " + name, () -> keep(first));
            Daemons.start("pings to " + name, this::pingUntilEnded);
            while (offsets.count() < FIRST_PINGS) {
                if (ended.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                    throw new IOException(loss);
                }
            }
        } catch (IOException e) {
            loss = e.getMessage();
            gone = true;
            ended.countDown();
            throw DriverProblem.unreachable(
                    "The driver " + name + " could not be started: " + e.getMessage(), machine.remedy());
        }
    }

    private ChildProcess startWorker() throws IOException, InterruptedException {
        try {
            return attach(build.startLine(), LONGEST_START);
        } catch (IOException e) {
            if (!String.valueOf(e.getMessage()).contains(ClassNotFoundException.class.getName())) {
                throw e;
            }
            notes.accept("Copying ds to " + name + ".");
            build.install(machine, files);
            return attach(build.startLine(), LONGEST_START);
        }
    }

    private ChildProcess attach(String startLine, Duration limit) throws IOException, InterruptedException {
        ChildProcess child = new ChildProcess(new ProcessBuilder(machine.command(build.attach(files))));
        connection = child;
        CompletableFuture<Void> answered = new CompletableFuture<>();
        var unused = answered.orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS).exceptionally(late -> {
            child.close();
            return null;
        });
        try {
            String answer = greet(child.process(), startLine);
            if (answer.equals(Attach.READY)) {
                return child;
            }
            IOException failure = answer.isEmpty()
                    ? new IOException(child.complaint())
                    : new Gone(answer.substring(Attach.GONE.length()));
            child.close();
            throw failure;
        } finally {
            answered.complete(null);
        }
    }

    /** Empty if it ends without an answer. Bytes are read one by one, since the worker's follow at once. */
    private static String greet(Process process, String startLine) {
        try {
            process.getOutputStream().write((startLine + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int next; (next = process.getInputStream().read()) >= 0; ) {
                if (next != '\n') {
                    bytes.write(next);
                    continue;
                }
                String line = bytes.toString(UTF_8).replace("\r", "");
                if (line.equals(Attach.READY) || line.startsWith(Attach.GONE)) {
                    return line;
                }
                bytes.reset();
            }
            return "";
        } catch (IOException endedEarly) {
            return "";
        }
    }

    private void keep(ChildProcess first) {
        try {
            for (Optional<ChildProcess> next = Optional.of(first); next.isPresent(); next = reconnect()) {
                try (ChildProcess child = next.get()) {
                    talkingSince = System.nanoTime();
                    talking = child;
                    exchange.talk(
                            child.process().getInputStream(), child.process().getOutputStream());
                    talking = null;
                }
            }
        } catch (InterruptedException e) {
            loss = "The wait for it was interrupted.";
        } finally {
            ended.countDown();
        }
    }

    private Optional<ChildProcess> reconnect() throws InterruptedException {
        Duration patience = offsets.count() < FIRST_PINGS ? LONGEST_START : timeout;
        String complaint = "";
        // Ctrl-C reaches ssh too, so the first try is made at once and without a word.
        while (exchange.silence().compareTo(patience) < 0) {
            try {
                Duration left = Collections.min(List.of(patience.minus(exchange.silence()), LONGEST_RECONNECT));
                ChildProcess child = attach("", Collections.max(List.of(SHORTEST_RECONNECT, left)));
                if (!complaint.isEmpty()) {
                    notes.accept("The driver " + name + " answers again. Nothing was lost.");
                }
                return Optional.of(child);
            } catch (Gone e) {
                gone = true;
                loss = e.getMessage();
                return Optional.empty();
            } catch (IOException e) {
                if (quitting) {
                    break;
                } else if (complaint.isEmpty()) {
                    notes.accept("The driver " + name + " cannot be reached. " + e.getMessage()
                            + " It goes on by itself, and is waited for until it has been silent for "
                            + Durations.format(patience) + ".");
                }
                complaint = " " + e.getMessage();
                Thread.sleep(RETRY_MILLIS);
            }
        }
        loss = "It was silent for " + Durations.format(patience) + "." + complaint;
        return Optional.empty();
    }

    /** A connection that has lost its network can seem open for hours. */
    private void pingUntilEnded() {
        try {
            Duration suspect = Collections.min(List.of(SUSPECT_SILENCE, timeout.dividedBy(2)));
            do {
                ping();
                ChildProcess child = talking;
                if (child != null
                        && exchange.silence().compareTo(suspect) > 0
                        && System.nanoTime() - talkingSince > suspect.toNanos()) {
                    child.close();
                }
            } while (!ended.await(offsets.count() == 0 ? PING_MILLIS / 10 : PING_MILLIS, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void ping() {
        long offset = offsets.best().map(ClockOffsets.Offset::nanos).orElse(0L);
        exchange.sendIfConnected(new Message.Ping(System.nanoTime(), offset, timeout.toSeconds()));
    }

    private void receive(Message message, int number) {
        RemoteJob current = job;
        if (message instanceof Message.Pong pong) {
            offsets.add(pong, System.nanoTime(), Instant.now());
            if (offsets.count() < FIRST_PINGS) {
                ping();
            }
        } else if (current != null && number == jobs.get()) {
            current.receive(message);
        }
    }

    /** Takes the place of the job before it, which has been released. */
    RemoteJob begin(Message order, Consumer<Message.Note> jobNotes) {
        int number = jobs.incrementAndGet();
        RemoteJob next = new RemoteJob(this, message -> exchange.send(message, number), jobNotes);
        job = next;
        next.send(order);
        return next;
    }

    String name() {
        return name;
    }

    ClockOffsets.Offset offset() {
        return offsets.best().orElseThrow();
    }

    Duration silence() {
        return exchange.silence();
    }

    /** Why the worker is given up, once it is. */
    Optional<String> loss() {
        return Optional.ofNullable(loss);
    }

    void quit() {
        quitting = true;
        exchange.send(new Message.Quit(), 0);
    }

    /** Whether the worker is known to have ended. One that has not heard ends when its time is up. */
    boolean awaitQuit(long deadlineNanos) throws InterruptedException {
        var unused = ended.await(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        Optional.ofNullable(connection).ifPresent(ChildProcess::close);
        return gone;
    }
}
