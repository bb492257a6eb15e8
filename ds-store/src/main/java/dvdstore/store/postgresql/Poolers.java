package dvdstore.store.postgresql;

import static java.util.stream.Collectors.joining;

import dvdstore.store.Failure;
import dvdstore.store.Session;
import dvdstore.store.internal.UnfitServer;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Supplier;
import org.postgresql.PGConnection;

/** PgBouncer and others in transaction mode, where a session's settings, locks and prepared statements do not hold. */
final class Poolers {
    private static final String BACKEND = "SELECT pg_backend_pid()";
    private static final int TRIALS = 3;

    private Poolers() {}

    static boolean sharesConnection(Session session, Supplier<Session> another) {
        long[] ids = new long[2];
        ids[0] = session.number(BACKEND);
        session.attempt(
                "Reading the process id",
                () -> ids[1] = session.connection().unwrap(PGConnection.class).getBackendPID());
        // A pooler greets its clients with an id of its own. Only then is its mode in question.
        if (ids[0] == ids[1]) {
            return false;
        }
        try (Session other = another.get()) {
            for (int trial = 0; trial < TRIALS; trial++) {
                // Whether the pooler lends the latest connection or each in turn, one of the two gives it away.
                if (session.number(BACKEND) != ids[0] || other.number(BACKEND) == ids[0]) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A SET would reach the pool's other clients and not our next call, so the defaults must be right as they are. */
    static void requireUsable(Session session) throws SQLException {
        if (!session.database().toString().contains("prepareThreshold=")) {
            throw new UnfitServer(
                    Failure.OTHER,
                    "A pooler in transaction mode is in between, where prepared statements and locks do not work.",
                    "Connect to PostgreSQL itself, or to a pool with pool_mode = session. For ds run and ds web, adding prepareThreshold=0 to the URL is enough.");
        }
        Map<String, String> needed = session.pairs(session.engine().query("session"));
        if (!needed.isEmpty()) {
            String settings = needed.entrySet().stream()
                    .map(setting -> setting.getKey() + " = " + setting.getValue())
                    .collect(joining(", "));
            throw new UnfitServer(
                    Failure.OTHER,
                    "Through a pooler in transaction mode, ds cannot set " + settings + ".",
                    "Set that with ALTER ROLE and restart the pooler, or use a pool with pool_mode = session.");
        }
    }
}
