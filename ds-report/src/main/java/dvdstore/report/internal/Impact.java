package dvdstore.report.internal;

import dvdstore.report.Result;
import org.jspecify.annotations.Nullable;

/**
 * What an event did to one target, or to several together.
 *
 * @param longestStallSeconds the most whole seconds in a row without an order
 * @param lostOrders null if they were not looked for, or cannot be told from those of other targets
 */
public record Impact(
        int longestStallSeconds,
        double longestStallMillis,
        double recoverySeconds,
        long failedOrders,
        @Nullable Long lostOrders,
        Result.Period before,
        Result.Period during,
        Result.Period after) {}
