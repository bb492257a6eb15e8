package dvdstore.driver;

import dvdstore.driver.gatling.WakeUps;
import dvdstore.driver.order.Crowd;
import dvdstore.driver.order.RunClock;
import dvdstore.report.Text;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Notices when the driver, not the target, was what slowed a run. */
final class SelfWatch {
    private static final double MOST_GC_PERCENT = 3;
    private static final long LONGEST_GC_MILLIS = 250;
    private static final double MOST_LATE_PERCENT = 1;
    private static final long LONGEST_LAG = RunClock.SECOND / 2;
    private static final int STUCK_SECONDS = 3;

    private long gcMillis = gcMillis();
    private long measuredGcMillis;
    private long mostGcMillis;
    private long longestLag;
    private int seconds;

    /** @param lag how long after this second's end a thread woke that was to wake at it */
    void overslept(int elapsed, long lag) {
        if (elapsed >= 0) {
            longestLag = Math.max(longestLag, lag);
        }
    }

    void second(int elapsed) {
        long spent = gcMillis() - gcMillis;
        gcMillis += spent;
        if (elapsed >= 0) {
            seconds++;
            measuredGcMillis += spent;
            mostGcMillis = Math.max(mostGcMillis, spent);
        }
    }

    /** Call it as the run ends, before the orders under way do. */
    List<String> warnings(WakeUps wakeUps, List<Crowd> crowds, RunClock clock) {
        List<String> warnings = new ArrayList<>();
        double gcPercent = measuredGcMillis / 10.0 / seconds;
        if (gcPercent > MOST_GC_PERCENT || mostGcMillis > LONGEST_GC_MILLIS) {
            warnings.add(
                    "The driver's garbage collection took " + Text.percent(gcPercent) + " of the time, and up to "
                            + mostGcMillis
                            + " ms of one second. That is in the response times; give it more memory, as with -Xms2g -Xmn1g in DS_JAVA_OPTS.");
        }
        if (wakeUps.latePercent() > MOST_LATE_PERCENT) {
            warnings.add("The driver woke " + Text.percent(wakeUps.latePercent()) + " of its users over "
                    + WakeUps.LATE.toMillis()
                    + " ms late, so its machine was short of CPU. Move it, or split the run with --shard.");
        }
        if (longestLag > LONGEST_LAG) {
            warnings.add("The driver itself stood still for up to " + Text.figure((double) longestLag / RunClock.SECOND)
                    + " s, which looks like a stall of the target.");
        }
        long stuckSince = ((long) clock.endSecond() - STUCK_SECONDS) * RunClock.SECOND;
        long stuck = crowds.stream()
                .flatMap(crowd -> crowd.shoppers().stream())
                .filter(shopper -> shopper.isWaitingSince(stuckSince))
                .count();
        if (stuck > 0) {
            warnings.add(Text.count(stuck) + " orders had been under way for over " + STUCK_SECONDS
                    + " s when the run ended. They are not in the response times.");
        }
        return warnings;
    }

    /** Collectors that work beside the program name those beans "Cycles" or "Concurrent"; they are no pauses. */
    private static long gcMillis() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().matches(".*(Cycles|Concurrent).*"))
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
    }
}
