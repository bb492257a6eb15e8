package dvdstore.web;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import dvdstore.store.Database;
import dvdstore.store.Durations;
import dvdstore.store.Secrets;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import dvdstore.store.StoreInfo;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The database behind the pages: the pool, and the watch on its state. */
final class Backend implements AutoCloseable {
    private final Database database;
    private final DatabaseWatch watch;
    private final HikariDataSource pool;
    private final Map<String, String> settings;

    Backend(Database given, WebTier.Options options) {
        database = given.writable();
        settings = Map.of(
                StoreInfo.POOL_SIZE,
                Integer.toString(options.poolSize()),
                "web tier pool-wait",
                Durations.format(options.poolWait()));
        watch = new DatabaseWatch(database);
        HikariConfig config = new HikariConfig();
        config.setPoolName("ds");
        config.setDataSource(new PoolSource(database, options.timeout()));
        config.setMaximumPoolSize(options.poolSize());
        config.setConnectionTimeout(options.poolWait().toMillis());
        config.setValidationTimeout(Math.min(1_000, options.poolWait().toMillis()));
        // A connection that is retired in the middle of a run would show in its response times.
        config.setMaxLifetime(0);
        config.setInitializationFailTimeout(-1);
        config.setExceptionOverride(new ReadOnlyEviction(database.engine(), watch));
        try {
            requireConnections(options.poolSize());
        } catch (StoreException e) {
            watch.close();
            throw e;
        }
        pool = new HikariDataSource(config);
        watch.whenReadOnly(pool.getHikariPoolMXBean()::softEvictConnections);
    }

    /** The pool would quietly make do with fewer, and the run would measure something else. */
    private void requireConnections(int count) {
        List<Session> sessions = new ArrayList<>();
        try {
            while (sessions.size() < count) {
                sessions.add(database.open());
            }
        } finally {
            sessions.forEach(Session::close);
        }
    }

    /** Those that a result depends on. */
    Map<String, String> settings() {
        return settings;
    }

    DatabaseWatch watch() {
        return watch;
    }

    /** Gauges under HikariCP's own names, read when scraped. Its own metrics would add two timers to every page. */
    void meterPool(MeterRegistry registry) {
        Tags tags = Tags.of("pool", pool.getPoolName());
        HikariPoolMXBean state = pool.getHikariPoolMXBean();
        registry.gauge("hikaricp.connections.active", tags, state, HikariPoolMXBean::getActiveConnections);
        registry.gauge("hikaricp.connections.idle", tags, state, HikariPoolMXBean::getIdleConnections);
        registry.gauge("hikaricp.connections.pending", tags, state, HikariPoolMXBean::getThreadsAwaitingConnection);
    }

    /** Lends a connection; closing the session returns it. */
    Session borrow() {
        watch.requireUsable();
        try {
            return new Session(database, pool.getConnection());
        } catch (SQLException e) {
            throw Refusal.unavailable(
                    "No connection to the database became free: " + Secrets.redact(String.valueOf(e.getMessage())));
        }
    }

    @Override
    public void close() {
        watch.close();
        pool.close();
    }
}
