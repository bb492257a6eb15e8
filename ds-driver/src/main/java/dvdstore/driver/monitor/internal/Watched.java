package dvdstore.driver.monitor.internal;

import dvdstore.driver.internal.ReachedTarget;
import dvdstore.driver.order.Crowd;
import dvdstore.store.Database;
import dvdstore.store.StoreInfo;
import java.util.Optional;
import java.util.function.IntSupplier;

/**
 * A target, as the monitors see it. Its suppliers are called from another thread.
 *
 * @param pages the URL of its web tier, if it has one
 * @param hasMetrics whether that is a tier of ds
 * @param pool the driver's own, for a target that is driven over JDBC
 */
public record Watched(
        String name,
        Optional<Database> database,
        Optional<String> pages,
        boolean hasMetrics,
        IntSupplier ordersUnderWay,
        Optional<Pool> pool) {
    public record Pool(IntSupplier inUse, IntSupplier waiting) {}

    public static Watched of(ReachedTarget target, Crowd crowd, Optional<Pool> pool) {
        return of(
                target,
                () -> (int) crowd.shoppers().stream()
                        .filter(shopper -> shopper.isWaitingSince(Long.MAX_VALUE))
                        .count(),
                pool);
    }

    /** For trying the monitors before a run. */
    public static Watched withoutUsers(ReachedTarget target) {
        return of(target, () -> 0, Optional.empty());
    }

    private static Watched of(ReachedTarget target, IntSupplier ordersUnderWay, Optional<Pool> pool) {
        return new Watched(
                target.plan().name(),
                target.database(),
                Optional.of(target.plan().url()).filter(url -> !target.plan().isDirect()),
                target.server().settings().containsKey(StoreInfo.POOL_SIZE),
                ordersUnderWay,
                pool);
    }
}
