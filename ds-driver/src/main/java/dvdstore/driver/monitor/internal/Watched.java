package dvdstore.driver.monitor.internal;

import dvdstore.driver.internal.ReachedTarget;
import dvdstore.driver.order.Crowd;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.RunInfo;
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
        Watched idle = idle(target.plan(), target.database(), target.server());
        IntSupplier waiting = () -> (int) crowd.shoppers().stream()
                .filter(shopper -> shopper.isWaitingSince(Long.MAX_VALUE))
                .count();
        return new Watched(idle.name, idle.database, idle.pages, idle.hasMetrics, waiting, pool);
    }

    /** Without users in this process, as before a run. */
    public static Watched idle(TargetPlan target, Optional<Database> database, RunInfo.Server server) {
        Optional<String> pages = Optional.of(target.url()).filter(url -> !target.isDirect());
        boolean hasMetrics = server.settings().containsKey(StoreInfo.POOL_SIZE);
        return new Watched(target.name(), database, pages, hasMetrics, () -> 0, Optional.empty());
    }
}
