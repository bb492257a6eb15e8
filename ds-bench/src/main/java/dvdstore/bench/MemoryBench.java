package dvdstore.bench;

import dvdstore.driver.order.Ledger;
import dvdstore.store.Draws;
import java.lang.management.ManagementFactory;

/** The one thing that a driver keeps for each order: its id, for the audit. A day of them is made up, since it cannot be waited for. */
final class MemoryBench {
    private static final int ORDERS_PER_SECOND = 500_000 / 60;
    private static final int SECONDS = 24 * 3_600;

    private MemoryBench() {}

    static void run() {
        // A gap in the ids is an order that another shard made, or an id that the server passed over.
        for (int longestStep : new int[] {1, 3}) {
            long before = heap();
            Ledger ledger = new Ledger();
            Draws draws = new Draws(1);
            long id = 0;
            for (int second = 0; second < SECONDS; second++) {
                for (int order = 0; order < ORDERS_PER_SECOND; order++) {
                    id += draws.between(1, longestStep);
                    ledger.add(id, second);
                }
            }
            double bytes = (double) (heap() - before);
            Lab.say(
                    "24 hours at 500,000 OPM, ids %s gaps: %,.0f MB, %.3f bytes for each order",
                    longestStep == 1 ? "without" : "with", bytes / 1e6, bytes / SECONDS / ORDERS_PER_SECOND);
            // Used after the heap was read, so that it was still there.
            if (ledger.secondOf(id) != SECONDS - 1) {
                throw new IllegalStateException("The last order is not in the last second.");
            }
        }
    }

    private static long heap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
