package dvdstore.report;

import java.util.List;
import java.util.stream.LongStream;

/** Counts of orders and calls, which add up over seconds, targets and shards. Not thread-safe. */
public final class Tally {
    public enum Orders {
        COMPLETED("orders"),
        ROLLBACKS("rollbacks"),
        FAILED("failed_orders"),
        UNKNOWN("unknown_purchases"),
        UNSTARTED("unstarted_orders");

        final String column;

        Orders(String column) {
            this.column = column;
        }

        public String column() {
            return column;
        }
    }

    public enum Calls {
        COUNT,
        ERRORS,
        EMPTY
    }

    private static final int ORDER_COUNTS = Orders.values().length;
    private static final int CALL_COUNTS = Calls.values().length;

    private final long[] counts;

    public Tally(int calls) {
        counts = new long[ORDER_COUNTS + calls * CALL_COUNTS];
    }

    /** From what {@link #counts} gave. */
    public Tally(List<Long> counts) {
        this.counts = counts.stream().mapToLong(count -> count).toArray();
    }

    /** In an order that only the same build knows. */
    public List<Long> counts() {
        return LongStream.of(counts).boxed().toList();
    }

    public long get(Orders what) {
        return counts[index(what)];
    }

    public long get(int call, Calls what) {
        return counts[index(call, what)];
    }

    public void add(Orders what, long count) {
        counts[index(what)] += count;
    }

    public void add(int call, Calls what, long count) {
        counts[index(call, what)] += count;
    }

    public void add(Tally other) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += other.counts[i];
        }
    }

    @SuppressWarnings("EnumOrdinal") // Never saved.
    private static int index(Orders what) {
        return what.ordinal();
    }

    @SuppressWarnings("EnumOrdinal")
    private static int index(int call, Calls what) {
        return ORDER_COUNTS + call * CALL_COUNTS + what.ordinal();
    }
}
