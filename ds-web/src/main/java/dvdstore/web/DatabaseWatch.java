package dvdstore.web;

import dvdstore.store.Database;
import dvdstore.store.Failure;
import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import dvdstore.store.internal.Stores;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads the manifest once a second on a connection of its own, so that pages need not wait for a database that is down. */
final class DatabaseWatch implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(DatabaseWatch.class.getName());
    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    private static final Duration STALE = Duration.ofSeconds(4);

    private final Database database;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private @Nullable Session session;
    private volatile Stores stores;
    private volatile Runnable whenReadOnly = () -> {};
    private volatile @Nullable String outage;
    private volatile long lastAnswer = System.nanoTime();

    DatabaseWatch(Database database) {
        this.database = database;
        try (Session first = database.open()) {
            stores = Stores.recognise(first);
        }
        var unused = timer.scheduleWithFixedDelay(this::look, 1, 1, TimeUnit.SECONDS);
    }

    Stores stores() {
        return stores;
    }

    boolean isHealthy() {
        return outage == null && System.nanoTime() - lastAnswer < STALE.toNanos();
    }

    void requireUsable() {
        String reason = outage;
        if (reason != null) {
            throw Refusal.unavailable(reason);
        }
    }

    void whenReadOnly(Runnable action) {
        whenReadOnly = action;
    }

    void lookSoon() {
        timer.execute(this::look);
    }

    synchronized void look() {
        try {
            leaveIfReadOnly();
            if (session == null) {
                session = database.open().withTimeout(TIMEOUT);
            }
            stores = stores.refresh(session);
            lastAnswer = System.nanoTime();
            Manifest.State state = stores.manifest().state();
            String reason = "The database is " + state + ".";
            setOutage(state == Manifest.State.READY ? null : reason, reason);
        } catch (RuntimeException e) {
            disconnect();
            // A server that is slow or full may still serve the pool. A stall must show as a stall, not as errors.
            boolean busy = e instanceof StoreException error
                    && (error.failure() == Failure.TIMEOUT || error.failure() == Failure.TOO_MANY_CONNECTIONS);
            if (!busy) {
                setOutage(ErrorPages.publicReason(e), ErrorPages.firstLine(e));
            }
        }
    }

    private synchronized void leaveIfReadOnly() {
        try {
            if (session != null) {
                session.requireWritable();
            }
        } catch (StoreException e) {
            if (e.failure() != Failure.READ_ONLY) {
                throw e;
            }
            disconnect();
            whenReadOnly.run();
        }
    }

    private void setOutage(@Nullable String reason, String forLog) {
        if ((reason == null) != (outage == null)) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    reason == null ? "The database is back." : "Answering 503 for now. " + forLog);
        }
        outage = reason;
    }

    private synchronized void disconnect() {
        if (session != null) {
            session.close();
            session = null;
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
        disconnect();
    }
}
