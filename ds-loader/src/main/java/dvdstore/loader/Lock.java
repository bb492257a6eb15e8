package dvdstore.loader;

import dvdstore.store.Durations;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import java.time.Duration;
import java.util.Optional;

/** A named lock in the database, held by a session: the server frees it when its holder dies. */
record Lock(Session session, String name) implements AutoCloseable {
    /** With a shard behind it: held by that shard's loader. */
    static final String LOADING = "ds load ";

    /** Held while tables are created or dropped. */
    static final String SETUP = "ds setup";

    /** Held while keys are built or tables dropped, and during a reset or an upgrade. */
    static final String FINISH = "ds finish";

    static final String LOST_SESSION = "the server to end the session that was lost, which still holds a lock";

    /** How long a server may take to notice that a holder was killed. */
    static final Duration GRACE = Duration.ofSeconds(3);

    private static final Duration NOTE_EVERY = Duration.ofSeconds(30);

    /** For a short wait. Empty if another session holds it. */
    static Optional<Lock> take(Session session, String name, Duration wait) {
        long deadline = System.nanoTime() + wait.toNanos();
        while (!tryOnce(session, name)) {
            if (System.nanoTime() - deadline > 0) {
                return Optional.empty();
            }
            Workers.sleep(Duration.ofMillis(100));
        }
        return Optional.of(new Lock(session, name));
    }

    /** For a long wait, of which the user hears. */
    static Optional<Lock> take(Session session, String name, Duration wait, Progress progress, String holder) {
        Duration left = wait;
        for (Duration turn = GRACE.multipliedBy(2); left.compareTo(turn) > 0; turn = NOTE_EVERY) {
            Optional<Lock> lock = take(session, name, turn);
            if (lock.isPresent()) {
                return lock;
            }
            left = left.minus(turn);
            progress.note("Waiting for " + holder + ", " + Durations.format(wait.minus(left)) + " so far.");
        }
        return take(session, name, left);
    }

    /** For a reset or an upgrade. After an outage, the lock may still belong to our own lost session. */
    static void takeFinish(Session session, Duration wait, Progress progress, String rivals) {
        if (take(session, FINISH, wait, progress, LOST_SESSION).isEmpty()) {
            throw Problem.failed(
                    "Another ds is already " + rivals + " " + session.database() + ".",
                    "Let it finish. One that was killed is forgotten when the server has ended its last statement.");
        }
    }

    /** Only 0 says that another holds it. */
    private static boolean tryOnce(Session session, String name) {
        String answer = session.strings(session.engine().query("lock"), name).get(0);
        if (!answer.equals("0") && !answer.equals("1")) {
            throw Problem.failed(
                    session.database() + " could not give the lock \"" + name + "\": it answered "
                            + (answer.isEmpty() ? "NULL" : answer) + ".",
                    "");
        }
        return answer.equals("1");
    }

    @Override
    public void close() {
        session.number(session.engine().query("unlock"), name);
    }
}
