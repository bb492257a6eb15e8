package dvdstore.report.analysis.internal;

import static java.util.Comparator.comparingDouble;

import dvdstore.report.Resources;
import dvdstore.report.Window;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.Metrics;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects one target's {@link Symptoms} over some seconds, from whichever sources know them. */
record SymptomFinder(Metrics metrics, Resources resources, String target, List<Window> windows) {
    /** Null for a result from before the driver sampled its orders. */
    @Nullable
    Symptoms find(double failedPercent, Symptoms.Rate rate, double thinking) {
        // Of several drivers, the one that was worst off.
        Optional<MonitorInfo> driver = monitors(Resources.DRIVER, one -> one.mayServe(target))
                .max(Comparator.comparingDouble(
                        one -> Math.max(mean(one, Metric.PROCESS_CPU), mean(one, Metric.HELD_UP))));
        if (driver.isEmpty()) {
            return null;
        }
        Optional<MonitorInfo> tier = serving(MonitorInfo.WEB)
                .filter(one -> isMostlyCovered(one, Metric.POOL_IN_USE))
                .findFirst();
        ToDoubleFunction<Metric> ofPool =
                metric -> tier.map(one -> mean(one, metric)).orElseGet(() -> ofDrivers(metric.of(target)));
        Symptoms.Pool pool =
                new Symptoms.Pool(ofPool.applyAsDouble(Metric.POOL_IN_USE), ofPool.applyAsDouble(Metric.POOL_QUEUE));
        Predicate<MonitorInfo> runsDatabase = one -> one.databaseOf().contains(target);
        Optional<Symptoms.Machine> machine = machines(Resources.HOST, runsDatabase)
                .max(comparingDouble(Symptoms.Machine::takenPercent))
                .or(() -> machines(MonitorInfo.VM, runsDatabase).findFirst())
                .or(this::seenByAProcess);
        Metric underWay = Metric.ORDERS_UNDER_WAY.of(target);
        return new Symptoms(
                metrics.series(driver.get().name(), underWay).seconds(windows),
                failedPercent,
                rate,
                thinking,
                ofDrivers(underWay),
                Double.isNaN(pool.inUse()) ? null : pool,
                sessions().orElse(null),
                process(driver.get()),
                tier.map(this::process).orElse(null),
                machine.orElse(null),
                machines(Resources.HOST, one -> one.isHypervisor() && one.mayServe(target))
                        .toList(),
                serving(MonitorInfo.VM).findFirst().map(this::vm).orElse(null));
    }

    private Stream<MonitorInfo> serving(String kind) {
        return monitors(kind, one -> one.targets().contains(target));
    }

    private Symptoms.Vm vm(MonitorInfo vm) {
        ToDoubleFunction<Metric> mean = metric -> isMostlyCovered(vm, metric) ? mean(vm, metric) : Double.NaN;
        double cpus = mean.applyAsDouble(Metric.CORES);
        return new Symptoms.Vm(
                vm.name(),
                mean.applyAsDouble(Metric.CPU_READY) / cpus,
                mean.applyAsDouble(Metric.CPU_CO_STOP) / cpus,
                mean.applyAsDouble(Metric.CPU_LIMITED) / cpus,
                mean.applyAsDouble(Metric.BALLOONED),
                mean.applyAsDouble(Metric.MEMORY_CONSUMED),
                mean.applyAsDouble(Metric.HOST_SWAPPED_IN));
    }

    private Optional<Symptoms.Sessions> sessions() {
        return Waits.all(metrics).stream()
                .filter(waits -> waits.database().targets().contains(target)
                        && isMostlyCovered(waits.database(), Metric.SESSIONS))
                .findFirst()
                .map(waits -> new Symptoms.Sessions(
                        waits.database().targets().stream()
                                .mapToDouble(user -> ofDrivers(Metric.ORDERS_UNDER_WAY.of(user)))
                                .sum(),
                        waits.in(windows),
                        mean(waits.database(), Metric.HELD_UP),
                        logFlushes(waits.database())));
    }

    /** SQL Server has a row for each log file, and counts no flushes: each of its writes is one. */
    private double logFlushes(MonitorInfo database) {
        return metrics.of(database.name()).stream()
                .filter(metric -> metric.name().equals(Metric.WRITES.name())
                        && metric.instance().startsWith("log "))
                .mapToDouble(metric -> mean(database, metric))
                .reduce(Double::sum)
                .orElseGet(() -> mean(database, Metric.FLUSHES.of("log")));
    }

    private Symptoms.Program process(MonitorInfo process) {
        boolean databaseIsKnown = serving(Resources.DATABASE).findAny().isPresent();
        return new Symptoms.Program(
                mean(process, Metric.PROCESS_CPU),
                mean(process, Metric.HELD_UP),
                mean(process, Metric.MACHINE_CPU),
                databaseIsKnown && !process.databaseOf().contains(target));
    }

    private Stream<Symptoms.Machine> machines(String kind, Predicate<MonitorInfo> wanted) {
        return monitors(kind, wanted)
                .filter(one -> resources.sources().contains(one.name()))
                .map(one -> {
                    double percent = sampled(one, Resources.Sample::cpuPercent);
                    double cores = sampled(one, Resources.Sample::cpuMillis) / 10 / percent;
                    return new Symptoms.Machine(
                            one.name(), percent, mean(one, Metric.STOLEN), cores, mean(one, Metric.SWAPPED_IN));
                })
                .filter(machine -> Double.isFinite(machine.cpuPercent()));
    }

    /** Without a monitor of its own, the database's machine may be the driver's or the web tier's. */
    private Optional<Symptoms.Machine> seenByAProcess() {
        return Stream.of(Resources.DRIVER, MonitorInfo.WEB)
                .flatMap(kind -> monitors(kind, one -> one.databaseOf().contains(target)))
                .map(one -> new Symptoms.Machine(
                        "", mean(one, Metric.MACHINE_CPU), Double.NaN, mean(one, Metric.CORES), Double.NaN))
                .filter(machine -> Double.isFinite(machine.cpuPercent()))
                .findFirst();
    }

    /** A source that missed many of the seconds may have missed the ones that matter. */
    private boolean isMostlyCovered(MonitorInfo source, Metric metric) {
        return 2 * metrics.series(source.name(), metric).seconds(windows)
                > windows.stream().mapToInt(Window::length).sum();
    }

    private Stream<MonitorInfo> monitors(String kind, Predicate<MonitorInfo> wanted) {
        return metrics.monitors().stream().filter(one -> one.kind().equals(kind) && wanted.test(one));
    }

    private double ofDrivers(Metric metric) {
        return monitors(Resources.DRIVER, one -> one.mayServe(metric.instance()))
                .mapToDouble(driver -> mean(driver, metric))
                .sum();
    }

    private double mean(MonitorInfo source, Metric metric) {
        return metrics.series(source.name(), metric).mean(windows);
    }

    private double sampled(MonitorInfo machine, ToDoubleFunction<Resources.Sample> figure) {
        DoubleStream seconds = windows.stream()
                .flatMap(window -> resources.samples(machine.name(), window).stream())
                .mapToDouble(figure);
        return seconds.filter(Double::isFinite).average().orElse(Double.NaN);
    }
}
