package dvdstore.driver.order;

import dvdstore.report.Second;
import dvdstore.report.Tally;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * When orders are due at a set rate. The times never slip: after a stall the users work off the backlog, and each order
 * is timed from when it was due. Thread-safe.
 */
final class Schedule {
    private static final long SAMPLE_EVERY = RunClock.SECOND / Second.BACKLOG_SAMPLES;

    private final Activity activity;
    private final double interval;
    /** By the second in which their orders were due. */
    private final Map<Long, Histogram> unstartedWaits = new HashMap<>();

    private final Queue<Integer> backlog = new ArrayDeque<>();
    private long nextSample;
    private int underWay;
    private double next;

    /** @param phase from 0 to 1: where in an interval this shard's orders fall */
    Schedule(Activity activity, double ordersPerMinute, double phase, int firstSecond) {
        this.activity = activity;
        this.interval = 60.0 * RunClock.SECOND / ordersPerMinute;
        this.next = (double) firstSecond * RunClock.SECOND;
        nextSample = firstSecond * RunClock.SECOND + SAMPLE_EVERY;
        advance(phase * interval);
    }

    /** Claims the next order, and gives the time at which it is due. */
    synchronized long take(long now) {
        sampleUpTo(now);
        dropEndedBursts(now);
        long due = (long) next;
        advance(interval);
        return due;
    }

    /** @param change 1 as an order begins, -1 as it ends */
    synchronized void count(long now, int change) {
        sampleUpTo(now);
        underWay += change;
    }

    /** Adds to a finished second its backlog, and the orders whose burst, or whose run, ended with it before anyone could start them. */
    synchronized void settle(Second second, boolean isLast) {
        long end = (second.elapsed() + 1L) * RunClock.SECOND;
        sampleUpTo(end);
        Stream.generate(backlog::remove).limit(Second.BACKLOG_SAMPLES).forEach(second.backlog()::add);
        dropEndedBursts(end);
        while (isLast && next < end) {
            drop(end);
        }
        unstartedWaits.forEach((due, waits) -> {
            second.tally().add(Tally.Orders.UNSTARTED, waits.getTotalCount());
            OrderTimes.add(second, due, waits);
        });
        unstartedWaits.clear();
    }

    /** Called before every change, so that each sample sees the state of its own time. */
    private void sampleUpTo(long now) {
        for (; nextSample <= now; nextSample += SAMPLE_EVERY) {
            dropEndedBursts(nextSample);
            backlog.add(underWay + waitingAt(nextSample));
        }
    }

    private void dropEndedBursts(long now) {
        for (long end = endOfBurst(); end <= now; end = endOfBurst()) {
            drop(end);
        }
    }

    /** What the warm-up leaves undone is forgotten, or a slow start would count against the measurement. */
    private void drop(long end) {
        if (next >= activity.clock().zeroSecond() * RunClock.SECOND) {
            unstartedWaits
                    .computeIfAbsent(RunClock.secondOf((long) next), due -> Second.sparseHistogram())
                    .recordValue((end - (long) next) / 1_000);
        }
        advance(interval);
    }

    /** Moves on by so much time at the full rate: more slowly in a lower step, and over the pauses between bursts. */
    private void advance(double nanos) {
        for (double left = nanos; ; ) {
            long second = RunClock.secondOf((long) Math.floor(next));
            double share = activity.share(second);
            double end = (double) activity.nextChange(second) * RunClock.SECOND;
            if (left < (end - next) * share) {
                next += left / share;
                return;
            }
            left -= (end - next) * share;
            next = end;
        }
    }

    /** The orders that are due before this time, and that no user has claimed. */
    private int waitingAt(long time) {
        double atFullRate = 0;
        for (double from = next; from < time; ) {
            long second = RunClock.secondOf((long) Math.floor(from));
            double to = Math.min((double) time, (double) activity.nextChange(second) * RunClock.SECOND);
            atFullRate += (to - from) * activity.share(second);
            from = to;
        }
        return (int) Math.ceil(atFullRate / interval);
    }

    private long endOfBurst() {
        return activity.endOfBurst(RunClock.secondOf((long) Math.floor(next))) * RunClock.SECOND;
    }
}
