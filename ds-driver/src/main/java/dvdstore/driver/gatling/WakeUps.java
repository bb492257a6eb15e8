package dvdstore.driver.gatling;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/** How punctually users were woken in the measured time. Thread-safe. */
public final class WakeUps {
    public static final Duration LATE = Duration.ofMillis(50);

    private final LongAdder all = new LongAdder();
    private final LongAdder late = new LongAdder();

    void add(long lagNanos) {
        all.increment();
        if (lagNanos > LATE.toNanos()) {
            late.increment();
        }
    }

    public double latePercent() {
        return 100.0 * late.sum() / Math.max(1, all.sum());
    }
}
