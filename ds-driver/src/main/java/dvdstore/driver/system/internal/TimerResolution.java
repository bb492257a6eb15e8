package dvdstore.driver.system.internal;

import dvdstore.store.internal.Daemons;
import java.io.File;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * On Windows a wait ends at the next timer tick, every 15.6 ms, unless the process has asked for better. That would
 * lengthen each think time and bunch the orders of a set rate.
 */
public final class TimerResolution {
    private static final AtomicBoolean REQUESTED = new AtomicBoolean();

    private TimerResolution() {}

    /** Asks for ticks of 1 ms, for the rest of the process's life. */
    public static void request() {
        if (File.separatorChar == '\\' && !REQUESTED.getAndSet(true)) {
            Daemons.start("timer resolution", TimerResolution::sleep);
        }
    }

    /** The JVM calls timeBeginPeriod(1) for as long as a thread sleeps for a time that is no multiple of 10 ms. */
    private static void sleep() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException e) {
            REQUESTED.set(false);
        }
    }
}
