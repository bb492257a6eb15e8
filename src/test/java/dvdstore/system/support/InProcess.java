package dvdstore.system.support;

import dvdstore.loader.Progress;
import dvdstore.store.Database;
import dvdstore.store.Session;
import dvdstore.web.WebTier;
import java.time.Duration;
import java.util.stream.Stream;

/** The product's parts, used within the test's own process. */
public final class InProcess {
    public static final Progress QUIET = new Progress() {
        @Override
        public void phase(String name, long done, long total) {}

        @Override
        public void advance(long units) {}

        @Override
        public void note(String message) {}
    };

    private InProcess() {}

    public static Database database(String url) {
        return Database.at(url, null, null);
    }

    public static long number(String url, String sql) {
        try (Session session = database(url).open()) {
            return session.number(sql);
        }
    }

    /** The sessions of this PostgreSQL database that wait for a lock. */
    public static long waitingForLocks(String url) {
        return number(
                url,
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'");
    }

    public static void sql(String url, String... statements) {
        try (Session session = database(url).open()) {
            Stream.of(statements).forEach(session::execute);
        }
    }

    public static WebTier tier(String url) {
        return WebTier.start(
                database(url), new WebTier.Options("127.0.0.1", 0, 6, Duration.ofSeconds(3), Duration.ofMinutes(1)));
    }
}
