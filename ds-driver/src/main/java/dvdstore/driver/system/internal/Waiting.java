package dvdstore.driver.system.internal;

import dvdstore.store.Durations;
import dvdstore.store.internal.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A wait that is never silent for long: while it is open, it says every half minute what it is for. */
public final class Waiting implements AutoCloseable {
    /** For a server that is restarting; the loader waits as long. */
    public static final Duration FOR_A_SERVER = Duration.ofMinutes(10);

    /** For what may rightly take hours, such as a user's command or a full disk at night. */
    public static final Duration LONGEST = Duration.ofHours(24);

    private static final Duration REMINDER = Duration.ofSeconds(30);
    private static final long POLL_MILLIS = 50;
    private static final ThreadFactory DAEMONS = Daemons.named("waiting");

    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException, InterruptedException;
    }

    private final long start = System.nanoTime();
    private final ScheduledExecutorService reminders = Executors.newSingleThreadScheduledExecutor(DAEMONS);

    private volatile String what;

    /** @param what follows "waiting for" */
    public Waiting(String what, Consumer<String> notes) {
        this(what, notes, REMINDER);
    }

    Waiting(String what, Consumer<String> notes, Duration every) {
        this.what = what;
        var unused = reminders.scheduleWithFixedDelay(
                () -> notes.accept("Still waiting for " + this.what + ", after "
                        + Durations.format(Duration.ofSeconds(elapsed().toSeconds())) + "."),
                every.toMillis(),
                every.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** For a wait in several steps, each of which may be too short to get a reminder of its own. */
    public void nowFor(String next) {
        what = next;
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    public boolean hasLasted(Duration time) {
        return elapsed().compareTo(time) >= 0;
    }

    /** For work that no interrupt reaches, such as a read from a frozen server. Empty if it is given up; it then goes on unseen. */
    public <T> Optional<T> until(Work<T> work, BooleanSupplier giveUp) throws IOException, InterruptedException {
        FutureTask<T> task = new FutureTask<>(work::run);
        DAEMONS.newThread(task).start();
        return outcome(task, giveUp);
    }

    /** The same for work that has been started. */
    public static <T> Optional<T> outcome(Future<T> task, BooleanSupplier giveUp)
            throws IOException, InterruptedException {
        try {
            while (true) {
                try {
                    return Optional.of(task.get(POLL_MILLIS, TimeUnit.MILLISECONDS));
                } catch (TimeoutException notYet) {
                    if (giveUp.getAsBoolean()) {
                        return Optional.empty();
                    }
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            } else if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw new IllegalStateException(e.getCause());
        }
    }

    @Override
    public void close() {
        reminders.shutdownNow();
    }
}
