package dvdstore.driver.order;

import java.time.Duration;
import java.util.function.LongSupplier;

/** The time of a run, on a monotonic clock: negative in the warm-up. Thread-safe. */
public final class RunClock {
    public static final long SECOND = 1_000_000_000;

    private final LongSupplier nanoTime;
    private final int warmupSeconds;
    private final int seconds;
    private volatile long zero;
    private volatile boolean started;
    private volatile int endSecond;
    private volatile int zeroSecond;

    /** @param seconds how long to measure; 0 for until stopped */
    public RunClock(LongSupplier nanoTime, int warmupSeconds, int seconds) {
        this.nanoTime = nanoTime;
        this.warmupSeconds = warmupSeconds;
        this.seconds = seconds;
        this.endSecond = seconds == 0 ? Integer.MAX_VALUE : seconds;
    }

    /** Sets the start of the warm-up, which may be past. */
    public void startIn(Duration delay) {
        zero = nanoTime.getAsLong() + delay.toNanos() + warmupSeconds * SECOND;
        started = true;
    }

    public boolean isStarted() {
        return started;
    }

    public long now() {
        return nanoTime.getAsLong() - zero;
    }

    public int firstSecond() {
        return -warmupSeconds;
    }

    /** The second in which the measurement starts: 0, unless an automatic warm-up ended before its limit. */
    public int zeroSecond() {
        return zeroSecond;
    }

    /** Ends the warm-up early. The clock keeps its numbering, so that no time that a user has been given goes wrong. */
    public synchronized void measureFrom(int second) {
        zeroSecond = second;
        if (seconds > 0) {
            endSecond = Math.min(endSecond, second + seconds);
        }
    }

    /** Whether it has measured for as long as it was meant to. Being stopped is the normal end of a run without a duration. */
    public boolean isComplete() {
        return endSecond - zeroSecond >= Math.max(1, seconds);
    }

    /** The first second that is not part of the run. */
    public int endSecond() {
        return endSecond;
    }

    public boolean isOver() {
        return endSecond <= firstSecond() || (started && now() >= endSecond * SECOND);
    }

    /** Ends the run with the second that is under way, so that the last one is whole too. */
    public synchronized void stop() {
        // The margin keeps the new end ahead of any thread that has just read the old one.
        endSecond = (int) Math.min(
                endSecond, started ? Math.max(firstSecond(), secondOf(now() + SECOND / 10) + 1) : firstSecond());
    }

    public static long secondOf(long nanos) {
        return Math.floorDiv(nanos, SECOND);
    }
}
