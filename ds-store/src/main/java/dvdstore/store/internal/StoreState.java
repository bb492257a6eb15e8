package dvdstore.store.internal;

import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * What runs have left in a database, and which database it is. A web tier serves it as {@code state.json}.
 *
 * <p>Cloned VMs share every id that is stored or configured. So a driver takes a lock with a random name in the database
 * that it was given, and asks whether the tier's database has that lock. Nothing is written.
 *
 * @param hasLock whether another session holds the lock that was asked about
 */
public record StoreState(long earlierOrders, boolean hasLock) {
    public static StoreState read(Session session, long lock) {
        Manifest manifest = Manifest.loaded(session);
        long earlierOrders = IntStream.rangeClosed(1, manifest.stores())
                .mapToLong(store -> session.number("SELECT COUNT(*) FROM " + Table.ORDERS.in(store)
                        + " WHERE orderid > " + manifest.size().orders()))
                .sum();
        return new StoreState(earlierOrders, !whileLocked(session, lock, () -> {}));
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
