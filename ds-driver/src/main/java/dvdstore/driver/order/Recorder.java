package dvdstore.driver.order;

import dvdstore.driver.settings.RunPlan;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.Tally;
import dvdstore.store.Call;
import dvdstore.store.Secrets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Sorts one target's orders into seconds. The clock is read under the lock, so none lands in a second that was handed out. Thread-safe. */
final class Recorder {
    private static final int LONGEST_EXAMPLE = 300;
    private static final double USUAL_PERCENTILE = 99;

    private final int target;
    private final IntUnaryOperator usersAtWork;
    private final RunClock clock;
    private final Supplier<Stream<Shopper.UnderWay>> underWay;
    private final Queue<Second> closed = new ArrayDeque<>();
    private final Histogram[] callTimes = new Histogram[Call.ALL.size()];
    private final Map<String, Histogram> failedTimes = new LinkedHashMap<>();
    private final Histogram measuredTimes = Second.histogram();
    private final Map<String, RunInfo.ErrorKind> errors = new LinkedHashMap<>();
    private int users;
    private Second open;

    Recorder(int target, RunClock clock, IntUnaryOperator usersAtWork, Supplier<Stream<Shopper.UnderWay>> underWay) {
        this.target = target;
        this.clock = clock;
        this.usersAtWork = usersAtWork;
        this.underWay = underWay;
        this.open = empty(clock.firstSecond());
        Arrays.setAll(callTimes, call -> Second.histogram());
    }

    synchronized void userStarted() {
        roll();
        users++;
    }

    synchronized void completed(OrderLog log, boolean rolledBack) {
        roll();
        log.addCallsTo(open.tally(), callTimes);
        open.tally().add(Tally.Orders.COMPLETED, 1);
        open.tally().add(Tally.Orders.ROLLBACKS, rolledBack ? 1 : 0);
        OrderTimes.add(open, log.began(), log.micros());
    }

    synchronized void failed(OrderLog log, String targetName, Call call, Answer.Failed failure) {
        roll();
        log.addCallsTo(open.tally(), callTimes);
        open.tally().add(Tally.Orders.FAILED, 1);
        open.tally().add(Tally.Orders.UNKNOWN, call == Call.PURCHASE && failure.mayHaveHappened() ? 1 : 0);
        Map.of(SecondsWriter.ORDER, log.micros(), call.toString(), log.callMicros())
                .forEach((name, micros) -> failedTimes
                        .computeIfAbsent(Second.FAILED + name, key -> Second.sparseHistogram())
                        .recordValue(micros));
        String kind = failure.kind();
        RunInfo.ErrorKind known = errors.get(kind);
        String example = known != null ? known.example() : Secrets.redact(call + ": " + failure.example());
        String start = example.substring(0, Math.min(example.length(), LONGEST_EXAMPLE));
        errors.put(kind, new RunInfo.ErrorKind(targetName, kind, known == null ? 1 : known.count() + 1, start));
    }

    synchronized List<RunInfo.ErrorKind> errors() {
        return List.copyOf(errors.values());
    }

    /** The oldest second that was not handed out yet. It must be over. */
    synchronized Second take() {
        roll();
        return closed.remove();
    }

    private void roll() {
        for (long now = RunClock.secondOf(clock.now()); open.elapsed() < now; open = empty(open.elapsed() + 1)) {
            int end = open.elapsed() + 1;
            if (end > clock.zeroSecond()) {
                measuredTimes.add(open.orderTimes());
            }
            if (end == clock.endSecond()) {
                addUnfinished(end * RunClock.SECOND);
            }
            if (Math.floorMod(end - clock.zeroSecond(), Second.CALL_TIMES_EVERY) == 0 || end == clock.endSecond()) {
                closeCallTimes();
            }
            closed.add(new Second(
                    open.elapsed(),
                    target,
                    Math.min(users, usersAtWork.applyAsInt(open.elapsed())),
                    open.tally(),
                    open.orderTimes(),
                    open.callTimes(),
                    open.carried(),
                    open.backlog()));
        }
    }

    /**
     * An order that hangs when the run ends counts with the time that it has taken so far. Usual orders are left out,
     * since a part of their time would lower the figures.
     */
    private void addUnfinished(long end) {
        long usual = measuredTimes.getValueAtPercentile(USUAL_PERCENTILE);
        underWay.get().filter(order -> (end - order.began()) / 1_000 > usual).forEach(order -> {
            OrderTimes.add(open, order.began(), (end - order.began()) / 1_000);
            callTimes[Call.ALL.indexOf(order.call())].recordValue(Math.max(0, end - order.callStart()) / 1_000);
        });
    }

    private void closeCallTimes() {
        for (int call = 0; call < callTimes.length; call++) {
            if (callTimes[call].getTotalCount() > 0) {
                open.callTimes().put(RunPlan.CALLS.get(call), callTimes[call]);
                callTimes[call] = Second.histogram();
            }
        }
        open.callTimes().putAll(failedTimes);
        failedTimes.clear();
    }

    private Second empty(int elapsed) {
        return new Second(
                elapsed,
                target,
                0,
                new Tally(Call.ALL.size()),
                Second.histogram(),
                new LinkedHashMap<>(),
                new TreeMap<>(),
                new ArrayList<>());
    }
}
