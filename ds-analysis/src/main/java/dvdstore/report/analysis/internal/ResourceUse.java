package dvdstore.report.analysis.internal;

import dvdstore.report.Resources;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.internal.MonitorInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the monitored machines and databases used in a part of a run. */
public final class ResourceUse {
    /** @param targets those that it serves: all, where that is not known */
    private record Source(String name, String kind, String role, Set<Integer> targets) {
        boolean isHypervisor() {
            return role.equals(MonitorInfo.HYPERVISOR);
        }
    }

    private final Resources resources;
    private final Timeline timeline;
    private final boolean hasAllOrders;
    private final Set<Integer> allTargets;
    private final List<Source> sources = new ArrayList<>();

    /** A result from before monitors had roles has none of them in its metrics. */
    public ResourceUse(RawRun run) {
        resources = run.resources();
        timeline = run.timeline();
        // A shard sees a machine's whole CPU, and only its share of the orders.
        hasAllOrders = run.info().shard().count() == 1;
        allTargets = Set.copyOf(run.allTargets());
        for (String name : resources.sources()) {
            Optional<MonitorInfo> known = run.metrics().monitor(name);
            Set<Integer> served = new HashSet<>(allTargets);
            // SQL Server counts the CPU of all its databases together.
            if (known.isPresent()
                    && List.of(Resources.HOST, MonitorInfo.VM)
                            .contains(known.get().kind())) {
                served.removeIf(target ->
                        !known.get().mayServe(run.info().targets().get(target).name()));
            }
            String role = known.map(MonitorInfo::role).orElse("");
            sources.add(new Source(name, resources.kind(name), role, served));
        }
    }

    public List<Resources.Use> in(Window window) {
        return sources.stream().map(source -> of(source, window)).toList();
    }

    /**
     * Summed over the monitored machines, but never a host and its guest: the host's figure has the guest's in it. Without
     * monitors, that of the only database: several may each be counting the same server.
     */
    public double cpuMillisPerOrder(Window window) {
        List<Source> databases = ofKind(Resources.DATABASE).toList();
        Set<Integer> hosted = served(machines().filter(Source::isHypervisor).toList());
        List<Source> added = machines()
                .filter(machine -> !machine.targets.isEmpty())
                .filter(machine -> machine.isHypervisor() || Collections.disjoint(hosted, machine.targets))
                .toList();
        return perOrder(added.isEmpty() && databases.size() == 1 ? databases : added, window);
    }

    /** Of the machines that serve these targets and no other, guests before their VMs and hosts; NaN if that is not known. */
    public double cpuMillisPerOrder(List<Integer> targets, Window window) {
        if (targets.containsAll(allTargets)) {
            return cpuMillisPerOrder(window);
        }
        for (Stream<Source> layer : List.of(
                machines().filter(machine -> !machine.isHypervisor()),
                ofKind(MonitorInfo.VM),
                machines().filter(Source::isHypervisor))) {
            List<Source> own = layer.filter(
                            machine -> !machine.targets.isEmpty() && targets.containsAll(machine.targets))
                    .toList();
            if (served(own).containsAll(targets)) {
                return perOrder(own, window);
            }
        }
        boolean othersOrdered =
                allTargets.stream().anyMatch(target -> !targets.contains(target) && timeline.opm(target, window) > 0);
        return othersOrdered ? Double.NaN : cpuMillisPerOrder(window);
    }

    /** Of the busiest machine, or with vSphere the busiest host; NaN if one has no readings, since that may be the busiest. */
    public double cpuPercent(Window window) {
        boolean hostsOnly = ofKind(MonitorInfo.VM).findAny().isPresent();
        return machines()
                .filter(machine -> machine.isHypervisor() || !hostsOnly)
                .mapToDouble(machine -> resources.mean(machine.name, window, Resources.Sample::cpuPercent))
                .max()
                .orElse(Double.NaN);
    }

    /** The driver's machine is no part of what is being measured. */
    private Stream<Source> machines() {
        return ofKind(Resources.HOST).filter(source -> !source.role.equals(Resources.DRIVER));
    }

    private Stream<Source> ofKind(String kind) {
        return sources.stream().filter(source -> source.kind.equals(kind));
    }

    private static Set<Integer> served(List<Source> machines) {
        return machines.stream().flatMap(machine -> machine.targets.stream()).collect(Collectors.toSet());
    }

    /** Their CPU, by the orders of all the targets that they serve. */
    private double perOrder(List<Source> machines, Window window) {
        Set<Integer> targets = served(machines);
        return machines.stream()
                .mapToDouble(machine -> perOrder(machine, targets, window))
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }

    private double perOrder(Source source, Set<Integer> targets, Window window) {
        double cpuMillis = 0;
        long orders = 0;
        boolean wasRead = false;
        // Only the orders of the covered seconds count, or a gap would make each order look cheap.
        for (Resources.Sample sample : resources.samples(source.name, window)) {
            if (Double.isFinite(sample.cpuMillis())) {
                cpuMillis += sample.cpuMillis();
                orders += targets.stream()
                        .mapToLong(target -> timeline.orders(target, sample.elapsed()))
                        .sum();
                // No CPU time at all, and no percentage to show an idle machine: the counter stood still.
                wasRead |= sample.cpuMillis() > 0 || Double.isFinite(sample.cpuPercent());
            }
        }
        return wasRead && orders > 0 && (hasAllOrders || source.kind.equals(Resources.DRIVER))
                ? cpuMillis / orders
                : Double.NaN;
    }

    private Resources.Use of(Source source, Window window) {
        double reads = resources.mean(source.name, window, Resources.Sample::reads);
        double writes = resources.mean(source.name, window, Resources.Sample::writes);
        return new Resources.Use(
                source.name,
                source.kind,
                resources.samples(source.name, window).size(),
                resources.mean(source.name, window, Resources.Sample::cpuPercent),
                perOrder(source, source.targets, window),
                reads + writes,
                reads,
                writes,
                100 * reads / (reads + writes),
                resources.mean(source.name, window, Resources.Sample::bytesRead),
                resources.mean(source.name, window, Resources.Sample::bytesWritten));
    }
}
