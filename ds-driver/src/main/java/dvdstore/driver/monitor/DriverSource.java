package dvdstore.driver.monitor;

import com.sun.management.OperatingSystemMXBean;
import dvdstore.driver.monitor.internal.Watched;
import dvdstore.report.metrics.internal.Metric;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;

/** The driver itself: its CPU, and what the users and connections of each target are doing. */
final class DriverSource implements Source {
    private final OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private final int cores = system.getAvailableProcessors();
    private final List<Watched> targets;

    DriverSource(List<Watched> targets) {
        this.targets = targets;
    }

    @Override
    public Counters read() {
        return new Counters()
                .add(Counters.CPU, system.getProcessCpuTime() / 1e6)
                .add(Counters.CPU_CAPACITY, System.nanoTime() / 1e6 * cores)
                .level(Metric.PROCESS_CPU, percent(system.getProcessCpuLoad()))
                .level(Metric.MACHINE_CPU, percent(system.getCpuLoad()))
                .level(Metric.CORES, cores);
    }

    @Override
    public Counters sample(Duration late) {
        Counters counters = new Counters().level(Metric.HELD_UP, Source.heldUpPercent(late));
        for (Watched target : targets) {
            String name = target.name();
            counters.level(
                    Metric.ORDERS_UNDER_WAY.of(name), target.ordersUnderWay().getAsInt());
            target.pool().ifPresent(pool -> {
                counters.level(Metric.POOL_IN_USE.of(name), pool.inUse().getAsInt());
                counters.level(Metric.POOL_QUEUE.of(name), pool.waiting().getAsInt());
            });
        }
        return counters;
    }

    /** Java gives a negative load where it has none. */
    private static double percent(double load) {
        return load < 0 ? Double.NaN : 100 * load;
    }
}
