package dvdstore.study.drivers.worker.internal;

import dvdstore.driver.system.internal.ProcessMark;
import dvdstore.store.internal.Daemons;
import dvdstore.study.drivers.messages.internal.Exchange;
import dvdstore.study.drivers.messages.internal.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The ds on a driver machine. It makes that machine's share of every run of one command, so Java stays warm as it does in
 * a sweep on one machine. It ends when it is told to, when its socket is deleted, and when its controller stays silent.
 */
public final class Worker {
    private static final long POLL_MILLIS = 100;
    private static final long LONGEST_ENDING_SECONDS = 15;

    private final WorkerFiles files;
    private final Exchange exchange = new Exchange(this::receive);
    private final SteeredClock clock = new SteeredClock(System::nanoTime);
    private final ExecutorService jobs = Executors.newSingleThreadExecutor();
    private final CountDownLatch quit = new CountDownLatch(1);
    private volatile Duration timeout = Duration.ofMinutes(5);
    private volatile @Nullable WorkerJob current;

    public Worker(String session) {
        files = new WorkerFiles(session);
    }

    /** The caller then ends the process. */
    public void serve() throws IOException, InterruptedException {
        ProcessMark.put(files.folder(), ProcessHandle.current());
        // Left open, so that the controller is still heard while a run is wound up.
        ServerSocketChannel server =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(files.address());
        Daemons.start("accept", () -> accept(server));
        boolean wanted = true;
        while (wanted) {
            wanted = !quit.await(POLL_MILLIS, TimeUnit.MILLISECONDS)
                    && Files.exists(files.socket(), LinkOption.NOFOLLOW_LINKS)
                    && exchange.silence().compareTo(timeout) < 0;
        }
        Optional.ofNullable(current).ifPresent(job -> job.receive(new Message.Release()));
        jobs.shutdown();
        var unused = jobs.awaitTermination(LONGEST_ENDING_SECONDS, TimeUnit.SECONDS);
        FileUtils.deleteQuietly(files.folder().toFile());
    }

    private void accept(ServerSocketChannel server) {
        try {
            while (true) {
                SocketStreams connection = new SocketStreams(server.accept());
                Daemons.start("connection", () -> {
                    exchange.talk(connection.in(), connection.out());
                    IOUtils.closeQuietly(connection);
                });
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void receive(Message message, int number) {
        Consumer<Message> replies = reply -> exchange.send(reply, number);
        if (message instanceof Message.Ping ping) {
            exchange.sendIfConnected(new Message.Pong(ping.nanos(), System.nanoTime(), Instant.now()));
            clock.steerTo(ping.offsetNanos());
            timeout = Duration.ofSeconds(ping.timeoutSeconds());
        } else if (message instanceof Message.Quit) {
            quit.countDown();
        } else if (message instanceof Message.Check check) {
            begin(new CheckJob(check), replies);
        } else if (message instanceof Message.Prepare prepare) {
            begin(new RunJob(prepare, clock, replies), replies);
        } else {
            Optional.ofNullable(current).ifPresent(job -> job.receive(message));
        }
    }

    private void begin(WorkerJob job, Consumer<Message> replies) {
        current = job;
        jobs.execute(() -> {
            try {
                job.run(replies);
            } catch (IOException | InterruptedException | RuntimeException e) {
                replies.accept(Message.Refused.of(e));
            } finally {
                replies.accept(new Message.Done());
            }
        });
    }
}
