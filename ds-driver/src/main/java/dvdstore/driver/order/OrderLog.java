package dvdstore.driver.order;

import dvdstore.report.Tally;
import dvdstore.store.Call;
import java.util.Arrays;
import org.HdrHistogram.Histogram;

/** The calls of the order under way, kept by its user so that recording takes one lock for the whole order. */
final class OrderLog {

    /** Each entry packs the microseconds, the call and how it ended. */
    private long[] calls = new long[16];

    private int count;
    private long nanos;
    private long began;

    /** @param due when the order was due, or else began */
    void clear(long due, long waitedNanos) {
        began = due;
        count = 0;
        nanos = waitedNanos;
    }

    void add(Call call, long tookNanos, Answer answer) {
        if (count == calls.length) {
            calls = Arrays.copyOf(calls, 2 * count);
        }
        int flags =
                answer instanceof Answer.Failed ? 1 : answer instanceof Answer.Nothing && call != Call.PURCHASE ? 2 : 0;
        calls[count++] = (tookNanos / 1_000) << 8 | (long) Call.ALL.indexOf(call) << 2 | flags;
        nanos += tookNanos;
    }

    long began() {
        return began;
    }

    /** Of the last call. */
    long callMicros() {
        return calls[count - 1] >> 8;
    }

    long micros() {
        return nanos / 1_000;
    }

    void addCallsTo(Tally tally, Histogram[] times) {
        for (int i = 0; i < count; i++) {
            int call = (int) (calls[i] & 0xFF) >> 2;
            tally.add(call, Tally.Calls.COUNT, 1);
            tally.add(call, Tally.Calls.ERRORS, calls[i] & 1);
            tally.add(call, Tally.Calls.EMPTY, (calls[i] >> 1) & 1);
            if ((calls[i] & 1) == 0) {
                times[call].recordValue(calls[i] >> 8);
            }
        }
    }
}
