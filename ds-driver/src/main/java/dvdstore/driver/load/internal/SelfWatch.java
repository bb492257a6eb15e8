package dvdstore.driver.load.internal;

import dvdstore.driver.gatling.WakeUps;
import dvdstore.driver.order.Crowd;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.order.Shopper;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Pause;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Notices when the driver, not the target, was what slowed a run. */
final class SelfWatch implements AutoCloseable {
    private static final double MOST_GC_PERCENT = 3;
    private static final long LONGEST_GC_MILLIS = 250;
    private static final double MOST_LATE_PERCENT = 1;
    private static final long LONGEST_PAUSE = RunClock.SECOND / 4;
    private static final long TICK_MILLIS = 50;
    private static final int STUCK_SECONDS = 3;

    /** What was seen of the driver in the measured time. */
    record Seen(
            double gcPercent,
            long mostGcMillis,
            double latePercent,
            double pauseSeconds,
            double pausedAt,
            long stuckOrders) {
        List<Finding> warnings() {
            List<Finding> warnings = new ArrayList<>();
            if (gcPercent > MOST_GC_PERCENT || mostGcMillis > LONGEST_GC_MILLIS) {
                warnings.add(Kind.DRIVER_GC.of(gcPercent, mostGcMillis));
            }
            if (latePercent > MOST_LATE_PERCENT) {
                warnings.add(Kind.DRIVER_WOKE_LATE.of(latePercent, WakeUps.LATE.toMillis()));
            }
            if (pauseSeconds * RunClock.SECOND > LONGEST_PAUSE) {
                warnings.add(Kind.DRIVER_PAUSED.of(pauseSeconds, pausedAt));
            }
            if (stuckOrders > 0) {
                warnings.add(Kind.STUCK_ORDERS.of(stuckOrders, STUCK_SECONDS));
            }
            return warnings;
        }
    }

    private final RunClock clock;
    private final ScheduledExecutorService ticks = Executors.newSingleThreadScheduledExecutor();
    private final List<Pause> pauses = new ArrayList<>();
    private long gcMillis = gcMillis();
    private long measuredGcMillis;
    private long mostGcMillis;
    private int seconds;
    private long lastTick;
    private long longestPause;
    private long pausedAt;

    /** Make it as soon as the clock has started. No user could work in the part of the run that is already past. */
    SelfWatch(RunClock clock) {
        this.clock = clock;
        lastTick = clock.now();
        if (lastTick - clock.firstSecond() * RunClock.SECOND > LONGEST_PAUSE) {
            pauses.add(new Pause(clock.firstSecond(), (double) lastTick / RunClock.SECOND));
        }
        var unused = ticks.scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    void second(int elapsed) {
        long spent = gcMillis() - gcMillis;
        gcMillis += spent;
        if (elapsed >= clock.zeroSecond()) {
            seconds++;
            measuredGcMillis += spent;
            mostGcMillis = Math.max(mostGcMillis, spent);
        }
    }

    /** Call it as the run ends, before the orders under way do. */
    synchronized Seen seen(WakeUps wakeUps, List<Crowd> crowds) {
        tick();
        long stuckSince = ((long) clock.endSecond() - STUCK_SECONDS) * RunClock.SECOND;
        Stream<Shopper> shoppers = crowds.stream().flatMap(crowd -> crowd.shoppers().stream());
        long stuck =
                shoppers.filter(shopper -> shopper.isWaitingSince(stuckSince)).count();
        double pause = (double) longestPause / RunClock.SECOND;
        double at = (double) pausedAt / RunClock.SECOND - clock.zeroSecond();
        return new Seen(measuredGcMillis / 10.0 / seconds, mostGcMillis, wakeUps.latePercent(), pause, at, stuck);
    }

    /** Those that reach into the measured time. Call it after {@link #seen}. */
    synchronized List<Pause> pauses() {
        return pauses.stream()
                .map(pause -> pause.countedFrom(clock.zeroSecond()))
                .filter(pause -> pause.end() > 0)
                .toList();
    }

    @Override
    public void close() {
        ticks.shutdownNow();
    }

    /** A thread that only sleeps is late by as long as the whole process stood still. */
    private synchronized void tick() {
        long now = clock.now();
        long late = now - lastTick - TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS);
        if (late > longestPause && now > clock.zeroSecond() * RunClock.SECOND) {
            longestPause = late;
            pausedAt = lastTick;
        }
        if (late > LONGEST_PAUSE) {
            pauses.add(new Pause((double) (now - late) / RunClock.SECOND, (double) now / RunClock.SECOND));
        }
        lastTick = now;
    }

    /** Concurrent collectors name some of their beans "Cycles" or "Concurrent"; those are no pauses. */
    private static long gcMillis() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().matches(".*(Cycles|Concurrent).*"))
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
    }
}
