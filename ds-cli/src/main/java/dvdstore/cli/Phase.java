package dvdstore.cli;

import dvdstore.store.Durations;
import java.time.Duration;

/** How far one phase of a load, check or reset has come. Thread-safe. */
final class Phase {
    private final String name;
    private final long doneBefore;
    private final long total;
    private final long started = System.nanoTime();
    private long done;

    /** @param doneBefore the units that an earlier attempt did */
    Phase(String name, long doneBefore, long total) {
        this.name = name;
        this.doneBefore = doneBefore;
        this.total = Math.max(1, total);
        done = doneBefore;
    }

    synchronized void advance(long units) {
        done = Math.min(total, done + units);
    }

    synchronized long perMille() {
        return (long) (1_000.0 * done / total);
    }

    /** Whether the time left can be told. */
    synchronized boolean isMidway() {
        return done > doneBefore && done < total;
    }

    @Override
    public synchronized String toString() {
        if (!isMidway()) {
            return name;
        }
        long secondsLeft = (long) ((System.nanoTime() - started) / 1e9 * (total - done) / (done - doneBefore));
        return name + ": " + perMille() / 10 + "%, about " + Durations.format(Duration.ofSeconds(secondsLeft + 1))
                + " left";
    }
}
