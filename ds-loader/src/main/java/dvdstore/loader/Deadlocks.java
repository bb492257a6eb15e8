package dvdstore.loader;

import dvdstore.store.StoreException;
import java.time.Duration;

/** Repeats work that the server rolled back over a lock, on the same connection and without stopping other workers. */
final class Deadlocks {
    private static final int MOST_ATTEMPTS = 10;

    private Deadlocks() {}

    static void retry(Runnable work) {
        for (int attempt = 1; ; attempt++) {
            try {
                work.run();
                return;
            } catch (StoreException e) {
                // A rollback that failed as well has cost the connection.
                if (!e.failure().isRolledBack() || e.getSuppressed().length > 0 || attempt == MOST_ATTEMPTS) {
                    throw e;
                }
                Workers.sleep(Duration.ofMillis(50L * attempt));
            }
        }
    }
}
