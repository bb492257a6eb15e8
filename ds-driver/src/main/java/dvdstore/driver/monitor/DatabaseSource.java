package dvdstore.driver.monitor;

import dvdstore.store.Database;
import dvdstore.store.IoCounters;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A database's own counters. */
final class DatabaseSource implements Source {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final Database database;
    private @Nullable Session session;
    private boolean everRead;
    private boolean cpuDenied;

    DatabaseSource(Database database) {
        this.database = database;
    }

    @Override
    public Counters read() {
        try {
            if (session == null) {
                session = database.open().withTimeout(TIMEOUT);
            }
            IoCounters io = database.engine().ioCounters(session);
            Counters counters = new Counters()
                    .add(Counters.CPU, cpuMillis(session))
                    .add(Counters.READS, (double) io.reads())
                    .add(Counters.WRITES, (double) io.writes())
                    .add(Counters.BYTES_READ, (double) io.bytesRead())
                    .add(Counters.BYTES_WRITTEN, (double) io.bytesWritten());
            everRead = true;
            return counters;
        } catch (StoreException e) {
            close();
            throw e;
        }
    }

    /** CPU needs a wider right than disk does, and is left unknown without it. */
    private double cpuMillis(Session on) {
        try {
            return cpuDenied
                    ? Double.NaN
                    : database.engine().cpuMillis(on).stream()
                            .asDoubleStream()
                            .findFirst()
                            .orElse(Double.NaN);
        } catch (StoreException e) {
            if (everRead || e.failure().isPassing()) {
                throw e;
            }
            cpuDenied = true;
            return Double.NaN;
        }
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
            session = null;
        }
    }
}
