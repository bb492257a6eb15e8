package dvdstore.driver.vsphere.internal;

import static dvdstore.driver.vsphere.internal.Xml.field;
import static java.util.stream.Collectors.toSet;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.MonitorPlan;
import dvdstore.store.Names;
import dvdstore.store.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a target's VM among all that the user may see. */
public final class VmFinder {
    /**
     * @param vm the name that the user gave it, or empty
     * @param host of its database, or else of its web tier; empty if there is neither
     */
    public record Wanted(String target, String vm, String host) {
        public static Wanted of(TargetPlan target) {
            return new Wanted(
                    target.name(),
                    target.settings().find(Setting.VM).orElse(""),
                    MonitorPlan.hostOf(target.databaseUrl().orElse(target.url())));
        }

        public List<String> names() {
            return (vm.isEmpty() ? Stream.of(host, target) : Stream.of(vm))
                    .filter(name -> !name.isEmpty())
                    .distinct()
                    .toList();
        }
    }

    private record Candidate(Ref ref, String name, Set<String> addresses, boolean running) {}

    private final List<Candidate> all = new ArrayList<>();

    VmFinder(ApiSession api) throws IOException {
        String[] allVms = {
            api.service("rootFolder").as("container"), field("type", "VirtualMachine"), field("recursive", true)
        };
        Ref view = api.ask("CreateContainerView", api.service("viewManager"), allVms)
                .ref();
        List<String> paths = List.of("name", "runtime.powerState", "guest.ipAddress", "guest.hostName", "guest.net");
        for (ManagedObject vm : api.propertiesVia(view, "view", "VirtualMachine", paths)) {
            List<Xml> told = new ArrayList<>(vm.all("guest.ipAddress"));
            told.addAll(vm.all("guest.hostName"));
            vm.items("guest.net").forEach(card -> told.addAll(card.all("ipAddress")));
            Set<String> addresses = told.stream()
                    .map(address -> address.text().toLowerCase(Locale.ROOT))
                    .filter(address -> !address.isEmpty())
                    .collect(toSet());
            all.add(new Candidate(vm.ref(), vm.name(), addresses, Inventory.isRunning(vm)));
        }
        api.call("DestroyView", view);
    }

    /** Unless it is named, only a running VM counts: a clone that is off has its original's address. */
    Optional<Ref> find(Wanted wanted, boolean strict) {
        if (!wanted.vm.isEmpty()) {
            Optional<Ref> found = named(wanted);
            if (found.isEmpty() && strict) {
                throw refusal(wanted.vm);
            }
            return found;
        }
        Set<String> addresses = addresses(wanted.host);
        List<Candidate> running = all.stream().filter(Candidate::running).toList();
        List<Candidate> atAddress = matching(running, vm -> !Collections.disjoint(vm.addresses, addresses));
        List<Candidate> rest = atAddress.isEmpty() ? running : atAddress;
        String shortName = wanted.host.replaceFirst("^([a-z][^.]*)\\..*", "$1");
        return firstAlone(Stream.concat(
                Stream.of(atAddress),
                Stream.of(wanted.target, wanted.host, shortName)
                        .map(name -> matching(rest, vm -> vm.name.equalsIgnoreCase(name)))));
    }

    Optional<Ref> anyRunning() {
        return all.stream().filter(Candidate::running).map(Candidate::ref).findFirst();
    }

    private Optional<Ref> named(Wanted wanted) {
        List<Candidate> named = matching(all, vm -> vm.name.equals(wanted.vm));
        Set<String> addresses = named.size() > 1 ? addresses(wanted.host) : Set.of();
        return firstAlone(Stream.of(
                named,
                matching(named, Candidate::running),
                matching(named, vm -> vm.running && !Collections.disjoint(vm.addresses, addresses))));
    }

    private Problem refusal(String name) {
        List<String> names = all.stream().map(Candidate::name).toList();
        if (names.contains(name)) {
            return Problem.usage("vSphere has several VMs called '" + name + "'.", "Rename all but one of them.");
        }
        return Problem.usage(
                "vSphere shows no VM called '" + name + "'.",
                names.isEmpty()
                        ? "It shows none at all. Give the user the Read-only role, propagated to children."
                        : "The nearest is '" + Names.nearest(name, names) + "'.");
    }

    private static Optional<Ref> firstAlone(Stream<List<Candidate>> matches) {
        return matches.filter(found -> found.size() == 1)
                .map(found -> found.get(0).ref)
                .findFirst();
    }

    private static List<Candidate> matching(List<Candidate> vms, Predicate<Candidate> wanted) {
        return vms.stream().filter(wanted).toList();
    }

    private static Set<String> addresses(String host) {
        Set<String> addresses = new HashSet<>(Set.of(host.replaceAll("[\\[\\]]", "")));
        try {
            for (InetAddress address : host.isEmpty() ? new InetAddress[0] : InetAddress.getAllByName(host)) {
                addresses.add(address.getHostAddress());
            }
            return addresses;
        } catch (UnknownHostException onlyItsName) {
            return addresses;
        }
    }
}
