package dvdstore.loader;

import dvdstore.store.Session;
import java.time.Duration;
import java.util.Optional;

/** A named lock in the database, held by a session: the server frees it when its holder dies. */
record Lock(Session session, String name) implements AutoCloseable {
    /** With a shard behind it: held by that shard's loader. */
    static final String LOADING = "ds load ";

    /** Held while tables are created or dropped. */
    static final String SETUP = "ds setup";

    /** Held while keys are built or tables dropped, and during a reset. */
    static final String FINISH = "ds finish";

    /** How long a server may take to notice that a holder was killed. */
    static final Duration GRACE = Duration.ofSeconds(3);

    static Optional<Lock> take(Session session, String name, Duration wait) {
        long deadline = System.nanoTime() + wait.toNanos();
        while (session.number(session.engine().query("lock"), name) != 1) {
            if (System.nanoTime() - deadline > 0) {
                return Optional.empty();
            }
            Workers.sleep(Duration.ofMillis(100));
        }
        return Optional.of(new Lock(session, name));
    }

    @Override
    public void close() {
        session.number(session.engine().query("unlock"), name);
    }
}
