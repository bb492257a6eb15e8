package dvdstore.store.internal;

import dvdstore.store.Session;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * What runs have left in a database, and which database it is. A web tier serves it as {@code state.json}.
 *
 * <p>Cloned VMs share every id that is stored or configured. So a driver takes a lock with a random name in the database
 * that it was given, and asks whether the tier's database has that lock. Nothing is written.
 *
 * @param hasLock whether another session holds the lock that was asked about
 */
public record StoreState(long earlierOrders, boolean hasLock) {
    public static StoreState read(Stores stores, Session session, long lock) {
        return new StoreState(stores.earlierOrders(session), !whileLocked(session, lock, () -> {}));
    }

    /** Does the work while it holds the lock. False, with nothing done, if another session holds it. */
    public static boolean whileLocked(Session session, long lock, Runnable work) {
        String name = "ds identity " + lock;
        AtomicBoolean taken = new AtomicBoolean();
        // A transaction keeps a pooler from lending the server's session to someone else meanwhile.
        session.inTransaction(() -> {
            taken.set(session.number(session.engine().query("lock"), name) == 1);
            if (taken.get()) {
                try {
                    work.run();
                } finally {
                    session.number(session.engine().query("unlock"), name);
                }
            }
        });
        return taken.get();
    }
}
