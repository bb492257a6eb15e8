package dvdstore.report.analysis.internal;

import dvdstore.report.Resources;
import dvdstore.report.Window;
import dvdstore.report.internal.DiskUse;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.Metrics;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The hosts' CPU and power, and the disks' latency in the measured time, as one figure each for the table of a study. */
public final class HostFigures {
    private static final List<String> IMPORTED_HOST_CPU =
            List.of("Physical Cpu\\% Util Time", "Hyper-V Hypervisor Logical Processor\\% Total Run Time");

    private final RunAnalysis run;
    private final Metrics metrics;
    private final Resources resources;
    private final Window measured;
    private final List<DiskUse> disks;

    public HostFigures(RunAnalysis run) {
        this.run = run;
        metrics = run.raw().metrics();
        resources = run.resources();
        measured = run.timeline().measured();
        // Other engines write into the file cache, and wait for the disk in a flush.
        boolean filesTellLatency = run.info().targets().stream()
                .allMatch(target -> target.database().engine().equals("sqlserver"));
        // One request passes through several of these layers, so only one is used.
        List<Predicate<Disk>> layers = List.of(
                disk -> isOf(disk, one -> one.kind().equals(MonitorInfo.VM)),
                disk -> disk.object().equalsIgnoreCase("Virtual Disk"),
                disk -> disk.object().matches("(?i)Physical Disk .*"),
                disk -> isOf(disk, MonitorInfo::isHypervisor),
                disk -> isOf(
                        disk,
                        one -> one.kind().equals(Resources.HOST) && !one.role().equals(Resources.DRIVER)),
                disk -> disk.object().equalsIgnoreCase("PhysicalDisk"),
                disk -> disk.object().equalsIgnoreCase("LogicalDisk"),
                disk -> filesTellLatency && isOf(disk, one -> one.kind().equals(Resources.DATABASE)));
        disks = layers.stream()
                .map(layer -> run.explanation().disks().stream()
                        .filter(layer)
                        .map(disk -> disk.in(measured))
                        .filter(use ->
                                use.readIops() * use.readMillis() >= 0 || use.writeIops() * use.writeMillis() >= 0)
                        .toList())
                .filter(layer -> !layer.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Of the busiest hypervisor, monitored or imported. */
    double cpuPercent() {
        Stream<Double> monitored = hosts().filter(one -> resources.sources().contains(one.name()))
                .map(host -> resources.mean(host.name(), measured, Resources.Sample::cpuPercent));
        Stream<Double> imported = metrics.sources().stream()
                .flatMap(source -> IMPORTED_HOST_CPU.stream()
                        .map(name -> new Metric(name, "_Total", "%"))
                        .filter(metrics.of(source)::contains)
                        .map(metric -> metrics.mean(source, metric, measured)));
        return Stream.concat(monitored, imported).reduce(Math::max).orElse(Double.NaN);
    }

    /** Of all hosts together; NaN unless each tells. */
    public double watts() {
        return hosts().mapToDouble(host -> metrics.mean(host.name(), Metric.POWER, measured))
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }

    /** NaN if a target is on no host that was read, or this is a shard with only a part of the orders. */
    public double opmPerWatt() {
        boolean hasAll = run.info().shard().count() == 1
                && run.info().targets().stream()
                        .allMatch(target -> hosts().anyMatch(host -> host.mayServe(target.name())));
        return hasAll ? run.result().figures().opm() / watts() : Double.NaN;
    }

    private Stream<MonitorInfo> hosts() {
        return metrics.monitors().stream().filter(MonitorInfo::isHypervisor);
    }

    double readMillis() {
        return mean(DiskUse::readMillis, DiskUse::readIops);
    }

    double writeMillis() {
        return mean(DiskUse::writeMillis, DiskUse::writeIops);
    }

    /** Each request weighs the same, whichever disk it went to. */
    private double mean(ToDoubleFunction<DiskUse> millis, ToDoubleFunction<DiskUse> requests) {
        double time = 0;
        double count = 0;
        for (DiskUse disk : disks) {
            double spent = millis.applyAsDouble(disk) * requests.applyAsDouble(disk);
            if (Double.isFinite(spent)) {
                time += spent;
                count += requests.applyAsDouble(disk);
            }
        }
        return time / count;
    }

    private boolean isOf(Disk disk, Predicate<MonitorInfo> wanted) {
        return metrics.monitor(disk.source()).filter(wanted).isPresent();
    }
}
