package dvdstore.cli.classic;

import dvdstore.driver.settings.RunPlan;
import dvdstore.report.Second;
import dvdstore.report.Tally;
import dvdstore.report.Totals;
import dvdstore.store.Call;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;

/** DVD Store's running figures, cumulative since the last reset. Milliseconds are rounded down, and a mean of nothing is 0. */
final class Statistics {
    private static final int LAST_ORDERS = 100;

    private final long[] lastOrders = new long[LAST_ORDERS];
    private int nextOrder;
    private Totals totals = new Totals(RunPlan.CALLS);
    private Totals sample = new Totals(RunPlan.CALLS);
    private long lastSampled;

    /** The one method that users' threads call. */
    synchronized void order(long micros) {
        lastOrders[nextOrder] = micros;
        nextOrder = (nextOrder + 1) % LAST_ORDERS;
    }

    void add(Second second) {
        totals.add(second);
        sample.add(second);
    }

    synchronized void reset() {
        Arrays.fill(lastOrders, 0);
        totals = new Totals(RunPlan.CALLS);
        sample = new Totals(RunPlan.CALLS);
        lastSampled = 0;
    }

    long orders() {
        return totals.tally().get(Tally.Orders.COMPLETED);
    }

    long opm(int seconds) {
        return seconds == 0 ? 0 : orders() * 60 / seconds;
    }

    synchronized long slowestOfLastOrders() {
        return LongStream.of(lastOrders).max().orElse(0) / 1_000;
    }

    long mean() {
        return meanMillis(totals.orderTimes());
    }

    /** The mean since this was last called. */
    long takeSampled() {
        lastSampled = meanMillis(sample.orderTimes());
        sample = new Totals(RunPlan.CALLS);
        return lastSampled;
    }

    long lastSampled() {
        return lastSampled;
    }

    long rollbacks() {
        return totals.tally().get(Tally.Orders.ROLLBACKS);
    }

    double rollbackPercent() {
        return 100.0 * rollbacks() / Math.max(1, orders());
    }

    long count(Set<Call> calls) {
        return calls.stream()
                .mapToInt(Call.ALL::indexOf)
                .mapToLong(call -> totals.tally().get(call, Tally.Calls.COUNT)
                        - totals.tally().get(call, Tally.Calls.ERRORS))
                .sum();
    }

    long mean(Set<Call> calls) {
        Histogram times = Second.histogram();
        calls.forEach(call -> times.add(totals.callTimes(call.toString())));
        return meanMillis(times);
    }

    private static long meanMillis(Histogram micros) {
        return (long) (micros.getMean() / 1_000);
    }
}
