package dvdstore.driver.order;

import java.time.Duration;
import java.util.function.LongSupplier;

/** The time of a run, on a monotonic clock: negative in the warm-up. Thread-safe. */
public final class RunClock {
    public static final long SECOND = 1_000_000_000;

    private final LongSupplier nanoTime;
    private final int warmupSeconds;
    private volatile long zero;
    private volatile boolean started;
    private volatile int endSecond;

    /** @param seconds how long to measure; 0 for until stopped */
    public RunClock(LongSupplier nanoTime, int warmupSeconds, int seconds) {
        this.nanoTime = nanoTime;
        this.warmupSeconds = warmupSeconds;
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
