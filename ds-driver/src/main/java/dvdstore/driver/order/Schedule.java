package dvdstore.driver.order;

import dvdstore.driver.settings.Profile;
import dvdstore.report.Second;
import dvdstore.report.Tally;
import org.HdrHistogram.Histogram;

/**
 * When orders are due at a set rate. The times never slip: after a stall the users work off the backlog, and each order
 * is timed from when it was due. Thread-safe.
 */
final class Schedule {
    private final Profile profile;
    private final double interval;
    private final Histogram unstartedWaits = Second.histogram();
    private double next;

    /** @param phase from 0 to 1: where in an interval this shard's orders fall */
    Schedule(Profile profile, double ordersPerMinute, double phase, int firstSecond) {
        this.profile = profile;
        this.interval = 60.0 * RunClock.SECOND / ordersPerMinute;
        this.next = (double) firstSecond * RunClock.SECOND;
        advance(phase * interval);
    }

    /** Claims the next order, and gives the time at which it is due. */
    synchronized long take(long now) {
        dropEndedBursts(now);
        long due = (long) next;
        advance(interval);
        return due;
    }

    /** Adds to a finished second the orders whose burst, or whose run, ended with it before anyone could start them. */
    synchronized void settle(Second second, boolean isLast) {
        long end = (second.elapsed() + 1L) * RunClock.SECOND;
        dropEndedBursts(end);
        while (isLast && next < end) {
            drop(end);
        }
        second.tally().add(Tally.Orders.UNSTARTED, unstartedWaits.getTotalCount());
        second.orderTimes().add(unstartedWaits);
        unstartedWaits.reset();
    }

    private void dropEndedBursts(long now) {
        for (long end = endOfBurst(); end <= now; end = endOfBurst()) {
            drop(end);
        }
    }

    /** What the warm-up leaves undone is forgotten, or a slow start would count against the measurement. */
    private void drop(long end) {
        if (next >= 0) {
            unstartedWaits.recordValue((end - (long) next) / 1_000);
        }
        advance(interval);
    }

    /** Moves on by so much active time, stepping over the pauses between bursts. */
    private void advance(double nanos) {
        double left = nanos;
        while (true) {
            long second = RunClock.secondOf((long) Math.floor(next));
            if (!profile.isActive(second)) {
                next = (double) profile.nextActive(second) * RunClock.SECOND;
            }
            double room = endOfBurst() - next;
            if (left < room) {
                next += left;
                return;
            }
            left -= room;
            next = (double) endOfBurst();
        }
    }

    private long endOfBurst() {
        return profile.endOfBurst(RunClock.secondOf((long) Math.floor(next))) * RunClock.SECOND;
    }
}
