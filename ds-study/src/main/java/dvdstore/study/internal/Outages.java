package dvdstore.study.internal;

import dvdstore.driver.system.internal.Waiting;
import dvdstore.store.Durations;
import dvdstore.store.Failure;
import dvdstore.store.Problem;
import dvdstore.study.drivers.internal.DriverProblem;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Waits for a server that is away between two runs, as when a command has restarted its VM. */
record Outages(Host host, Duration patience) {
    private static final long PAUSE_MILLIS = 1_000;

    /** With the half minute for which an attempt may be silent, this stays under a minute. */
    private static final Duration REMINDER = Duration.ofSeconds(20);

    @FunctionalInterface
    interface Attempt {
        void run() throws IOException, InterruptedException;
    }

    Outages(Host host) {
        this(host, Waiting.FOR_A_SERVER);
    }

    /** Returns without success after an interrupt. */
    void outlast(Attempt attempt, BooleanSupplier mayRepeat) throws IOException, InterruptedException {
        long deadline = 0;
        long nextNote = 0;
        for (boolean first = true; !host.wasInterrupted(); first = false) {
            try {
                attempt.run();
                return;
            } catch (Problem e) {
                Optional<String> away = passingCause(e, !first);
                long now = System.nanoTime();
                if (first) {
                    deadline = now + patience.toNanos();
                    nextNote = now;
                }
                if (away.isEmpty() || !mayRepeat.getAsBoolean() || now - deadline >= 0) {
                    throw e;
                } else if (now - nextNote >= 0) {
                    nextNote = now + REMINDER.toNanos();
                    host.note(away.get() + " Trying again for up to "
                            + Durations.format(Duration.ofSeconds(
                                    Duration.ofNanos(deadline - now).toSeconds())) + ".");
                }
            }
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    /** Too many connections are the load's own doing, and a search has to hear of them at once. */
    private static Optional<String> passingCause(Problem problem, boolean wasAway) {
        for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
            Optional<Failure> failure = DriverProblem.failureOf(cause);
            if (failure.isPresent() && cause instanceof Problem known) {
                return failure.filter(found -> isPassing(found, wasAway)).map(found -> known.summary());
            }
        }
        return Optional.empty();
    }

    /** SQL Server lets users in before their database has recovered. */
    private static boolean isPassing(Failure failure, boolean wasAway) {
        return failure != Failure.TOO_MANY_CONNECTIONS
                && (failure.isPassing() || (wasAway && failure == Failure.NO_DATABASE));
    }
}
