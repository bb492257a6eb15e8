package dvdstore.driver.order;

import dvdstore.report.internal.Stall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the times in which a target had a call under way and none of its calls succeeded. An outage in which calls fail
 * at once is one stall too, over the short pauses that users make after a failure. Times are the clock's. Thread-safe.
 */
final class StallWatch {
    private static final long NONE = Long.MAX_VALUE;
    private static final long NOTABLE = Stall.NOTABLE_MILLIS * 1_000_000L;
    private static final long LONGEST_PAUSE = Shopper.LONGEST_BACK_OFF + NOTABLE;

    private final int target;
    private final List<Stall> ended = new ArrayList<>();
    private int ordersUnderWay;
    private long lastSuccess;
    private long start = NONE;
    private long lastFailure;
    private long longestShort;
    private @Nullable Stall longestShortStall;

    StallWatch(int target, long firstTime) {
        this.target = target;
        this.lastSuccess = firstTime;
    }

    synchronized void orderBegan(long now) {
        endAfterLongPause(now);
        ordersUnderWay++;
        if (start == NONE) {
            start = Math.max(now, lastSuccess);
        }
    }

    /** Between two calls of an order, the next counts as under way. */
    synchronized void callSucceeded(long time, boolean endsOrder) {
        // Threads read the clock before they get here, so times can come slightly out of order.
        long now = Math.max(time, lastSuccess);
        end(now);
        lastSuccess = now;
        ordersUnderWay -= endsOrder ? 1 : 0;
        start = ordersUnderWay > 0 ? now : NONE;
    }

    synchronized void orderFailed(long now) {
        ordersUnderWay--;
        lastFailure = now;
    }

    /** Those that have ended since the last call, and the one that is going on. */
    synchronized List<Stall> take(long now) {
        endAfterLongPause(now);
        List<Stall> stalls = new ArrayList<>(ended);
        Optional.ofNullable(longestShortStall).ifPresent(stalls::add);
        long until = ordersUnderWay > 0 ? now : lastFailure;
        if (start != NONE && until > start && until - lastSuccess >= NOTABLE) {
            stalls.add(stallUntil(until));
        }
        ended.clear();
        longestShort = 0;
        longestShortStall = null;
        return stalls;
    }

    private void endAfterLongPause(long now) {
        if (ordersUnderWay == 0 && start != NONE && now - lastFailure > LONGEST_PAUSE) {
            end(lastFailure);
            start = NONE;
        }
    }

    /** A short stall after a long idle time is kept too: in a merge it may be the end of another shard's long one. */
    private void end(long end) {
        if (end > start && end - lastSuccess >= NOTABLE) {
            ended.add(stallUntil(end));
        } else if (end > start && end - start > longestShort) {
            longestShort = end - start;
            longestShortStall = stallUntil(end);
        }
    }

    private Stall stallUntil(long end) {
        double second = RunClock.SECOND;
        return new Stall(target, lastSuccess / second, start / second, end / second);
    }
}
