package dvdstore.loader;

import dvdstore.store.Session;
import dvdstore.store.StoreException;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The server's side of a command's connections. Each is found by a tag, which is a lock that only it holds: a session's
 * id is given out again after a restart, and lent to others by a pooler. Thread-safe.
 */
final class ServerSessions {
    private static final System.Logger LOG = System.getLogger(ServerSessions.class.getName());
    private static final SecureRandom RANDOM = new SecureRandom();

    /**
     * @param idleSeconds for how long it has been waiting for its client; negative if it is not
     * @param ending the statement that ends it
     */
    record State(long idleSeconds, String activity, String ending) {}

    private final Set<String> abandoned = ConcurrentHashMap.newKeySet();

    /** Empty where no such lock can be had. */
    static Optional<String> tag(Session session) {
        String tag = "ds session " + HexFormat.of().toHexDigits(RANDOM.nextLong());
        try {
            return !session.database().isBehindPooler()
                            && session.number(session.engine().query("lock"), tag) == 1
                    ? Optional.of(tag)
                    : Optional.empty();
        } catch (StoreException e) {
            passOver(e, "A session could not be tagged");
            return Optional.empty();
        }
    }

    /** Empty if the server has no such session. */
    static Optional<State> find(Session via, String tag) {
        Session.RowReader<State> state = row -> new State(row.getLong(1), row.getString(2), row.getString(3));
        return via.list(via.engine().query("session_state"), state, tag).stream()
                .findFirst();
    }

    /** Whose lock it waits for, if this user may know. */
    static Optional<String> blocker(Session via, String tag) {
        try {
            return via.strings(via.engine().query("session_blocker"), tag).stream()
                    .findFirst();
        } catch (StoreException e) {
            passOver(e, "The holder of a lock is not known");
            return Optional.empty();
        }
    }

    static void end(Session via, String tag) {
        find(via, tag).ifPresent(state -> via.execute(state.ending));
    }

    void abandon(Collection<String> tags) {
        abandoned.addAll(tags);
    }

    boolean hasAbandoned() {
        return !abandoned.isEmpty();
    }

    /** Behind a frozen connection they would keep their locks for ever. One that is building an index may finish first. */
    void endAbandoned(Session via, Progress progress) {
        for (String tag : Set.copyOf(abandoned)) {
            try {
                Optional<State> state = find(via, tag);
                if (state.isEmpty() || state.get().idleSeconds >= 0) {
                    state.ifPresent(idle -> via.execute(idle.ending));
                    abandoned.remove(tag);
                }
            } catch (StoreException e) {
                if (e.failure().isPassing()) {
                    throw e;
                }
                abandoned.remove(tag);
                progress.note("A lost session may keep its locks until the server ends it. " + e.summary());
            }
        }
    }

    private static void passOver(StoreException error, String meaning) {
        if (error.failure().isPassing()) {
            throw error;
        }
        LOG.log(System.Logger.Level.DEBUG, meaning, error);
    }
}
