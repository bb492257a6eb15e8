package dvdstore.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** The sum of some seconds. Not thread-safe. */
public final class Totals {
    private final List<String> calls;
    private final Tally tally;
    private final Histogram orderTimes = Second.histogram();
    private final Map<String, Histogram> callTimes = new LinkedHashMap<>();

    public Totals(List<String> calls) {
        this.calls = calls;
        this.tally = new Tally(calls.size());
    }

    public void add(Second second) {
        add(second.tally(), second.orderTimes(), second.callTimes());
    }

    public void add(Totals other) {
        add(other.tally, other.orderTimes, other.callTimes);
    }

    private void add(Tally counts, Histogram orders, Map<String, Histogram> byCall) {
        tally.add(counts);
        orderTimes.add(orders);
        byCall.forEach((call, times) -> callTimes(call).add(times));
    }

    public Tally tally() {
        return tally;
    }

    public Histogram orderTimes() {
        return orderTimes;
    }

    public Histogram callTimes(String call) {
        return callTimes.computeIfAbsent(call, name -> Second.histogram());
    }

    public Result.Figures figures(int seconds, double opmWhileActive) {
        Map<String, Result.Call> byCall = new LinkedHashMap<>();
        for (int call = 0; call < calls.size(); call++) {
            long count = tally.get(call, Tally.Calls.COUNT);
            long errors = tally.get(call, Tally.Calls.ERRORS);
            Millis millis = Millis.of(callTimes(calls.get(call)));
            byCall.put(calls.get(call), new Result.Call(count, errors, tally.get(call, Tally.Calls.EMPTY), millis));
        }
        long orders = tally.get(Tally.Orders.COMPLETED);
        return new Result.Figures(
                seconds,
                orders,
                orders * 60.0 / seconds,
                opmWhileActive,
                tally.get(Tally.Orders.ROLLBACKS),
                tally.get(Tally.Orders.FAILED),
                tally.get(Tally.Orders.UNKNOWN),
                tally.get(Tally.Orders.UNSTARTED),
                Millis.of(orderTimes),
                byCall);
    }
}
