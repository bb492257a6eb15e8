package dvdstore.driver.vsphere.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.report.format.internal.TestBed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The targets' VMs, and every host that one of them has been on. */
final class Inventory {
    private static final String POWER = "runtime.powerState";
    private static final String HOST = "runtime.host";

    private final ApiSession api;
    private final Map<Ref, List<String>> targets;
    private final Map<Ref, Machine> machines = new LinkedHashMap<>();
    private final Map<Ref, NavigableMap<Long, Placement>> placements = new HashMap<>();
    private final Map<Ref, Ref> hosts = new HashMap<>();
    private final Set<Ref> notRunning = new HashSet<>();

    /** @param targets those of each VM */
    Inventory(ApiSession api, Map<Ref, List<String>> targets) {
        this.api = api;
        this.targets = targets;
    }

    static boolean isRunning(ManagedObject vm) {
        return vm.text(POWER).equals("poweredOn");
    }

    /** Looks where the VMs are now. */
    void refresh() throws IOException {
        List<String> paths = new ArrayList<>(List.of(POWER, HOST));
        paths.addAll(
                machines.keySet().containsAll(targets.keySet())
                        ? List.of(Configurations.DEVICES)
                        : Configurations.OF_VM);
        long now = System.nanoTime();
        List<ManagedObject> vms = api.properties(targets.keySet(), paths);
        addHosts(vms.stream().flatMap(vm -> vm.all(HOST).stream()).map(Xml::ref).toList());
        notRunning.addAll(targets.keySet());
        for (ManagedObject vm : vms) {
            Optional<Ref> host = vm.find(HOST).map(Xml::ref);
            if (host.isEmpty()) {
                continue;
            }
            Machine known = machines.get(host.get());
            Stream<String> datastores = Configurations.disks(vm).stream().map(Configurations::datastore);
            Placement placement = new Placement(
                    known == null ? host.get().id() : known.configuration().name(), datastores.toList());
            NavigableMap<Long, Placement> seen = placements.computeIfAbsent(vm.ref(), key -> new TreeMap<>());
            // Of a stay, only the first and the last look are needed.
            if (seen.size() > 1
                    && seen.descendingMap().values().stream().limit(2).allMatch(placement::equals)) {
                seen.pollLastEntry();
            }
            seen.put(now, placement);
            if (!machines.containsKey(vm.ref())) {
                boolean isTaken = machines.values().stream()
                        .anyMatch(other -> other.source().equals("vm " + vm.name()));
                String name = vm.name() + (isTaken ? " " + vm.ref().id() : "");
                double cpus = vm.number(Configurations.VM_CPUS);
                TestBed.Entry entry = Configurations.ofVm(vm, name, placement);
                machines.put(vm.ref(), new Machine("vm " + name, false, cpus, targetsOf(vm.ref()), entry));
            }
            hosts.put(vm.ref(), host.get());
            serve(host.get(), vm.ref());
            if (isRunning(vm)) {
                notRunning.remove(vm.ref());
            }
        }
    }

    /** For a host that a VM came to and left between two looks. */
    void visited(Ref vm, List<Ref> passed) throws IOException {
        addHosts(passed);
        passed.forEach(host -> serve(host, vm));
    }

    Map<Ref, Machine> machines() {
        return machines;
    }

    Machine machine(Ref ref) {
        return requireNonNull(machines.get(ref));
    }

    /** Where a VM is now. A host is its own. */
    Ref hostOf(Ref machine) {
        return hosts.getOrDefault(machine, machine);
    }

    /** Those that have counters. */
    List<Ref> running() {
        return machines.keySet().stream()
                .filter(ref -> !notRunning.contains(ref))
                .toList();
    }

    /** By the {@link System#nanoTime} of each look. */
    NavigableMap<Long, Placement> placements(Ref vm) {
        return placements.getOrDefault(vm, new TreeMap<>());
    }

    private List<String> targetsOf(Ref vm) {
        return requireNonNull(targets.get(vm));
    }

    private void serve(Ref host, Ref vm) {
        machines.computeIfPresent(host, (ref, known) -> known.serving(targetsOf(vm)));
    }

    private void addHosts(List<Ref> refs) throws IOException {
        List<Ref> unknown = refs.stream()
                .distinct()
                .filter(host -> !machines.containsKey(host))
                .toList();
        for (ManagedObject host : api.properties(unknown, Configurations.OF_HOST)) {
            // One that the user may not see is kept too, so that the totals which need it are unknown.
            TestBed.Entry entry = Configurations.ofHost(host)
                    .named(host.name().isEmpty() ? host.ref().id() : host.name());
            machines.put(
                    host.ref(),
                    new Machine("host " + entry.name(), true, host.number(Configurations.HOST_CPUS), List.of(), entry));
        }
    }
}
