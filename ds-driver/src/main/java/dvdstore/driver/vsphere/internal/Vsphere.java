package dvdstore.driver.vsphere.internal;

import static java.util.stream.Collectors.toSet;

import dvdstore.driver.settings.internal.VspherePlan;
import dvdstore.report.internal.VmTask;
import dvdstore.store.Problem;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.apache.commons.io.IOUtils;

/** The targets' VMs and their hosts, on one vCenter or ESXi host. Used by one thread at a time. */
public final class Vsphere {
    /** One machine is enough to make a whole request fail with these. */
    private static final String OF_ONE_MACHINE =
            "InvalidArgument|ManagedObjectNotFound|NoPermission|Host(Communication|NotConnected|NotReachable)";

    private final ApiSession api;
    private final ServerClock clock;
    private final Map<Ref, ServerClock> hostClocks = new HashMap<>();
    private final List<VmFinder.Wanted> notFound = new ArrayList<>();
    private final Inventory inventory;
    private final Performance performance;
    private final Tasks tasks;

    /**
     * Logs in and finds the VMs. A {@link Problem} is the user's to mend, and an {@link IOException} may pass by itself.
     *
     * @param wanted none for any VM that is running
     * @param strict whether a VM that the user named must be there
     * @param transcript gets each request and reply, without secrets
     */
    public static Vsphere open(
            VspherePlan plan, List<VmFinder.Wanted> wanted, boolean strict, Optional<Consumer<String>> transcript)
            throws IOException {
        ApiSession api = new ApiSession(plan, transcript);
        try {
            return api.renewing(() -> new Vsphere(api, wanted, strict));
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(api::logout, e::addSuppressed);
            throw e;
        }
    }

    private Vsphere(ApiSession api, List<VmFinder.Wanted> wanted, boolean strict) throws IOException {
        this.api = api;
        VmFinder finder = new VmFinder(api);
        Map<Ref, List<String>> targets = new LinkedHashMap<>();
        for (VmFinder.Wanted one : wanted) {
            finder.find(one, strict)
                    .ifPresentOrElse(
                            vm -> targets.computeIfAbsent(vm, key -> new ArrayList<>())
                                    .add(one.target()),
                            () -> notFound.add(one));
        }
        if (wanted.isEmpty()) {
            finder.anyRunning().ifPresent(vm -> targets.put(vm, List.of()));
        }
        clock = askClock("CurrentTime", ApiSession.SERVICE);
        inventory = new Inventory(api, targets);
        inventory.refresh();
        if (inventory.machines().isEmpty()) {
            throw Problem.usage(
                    wanted.isEmpty()
                            ? "vSphere shows no VM that is running."
                            : "vSphere has no single running VM with the address or name "
                                    + String.join(" or ", wanted.get(0).names()) + ".",
                    "Name the VM with 'vm' or --vm. The user needs the Read-only role on it and on its host.");
        }
        // A VM, since the user may not be allowed to read its host.
        Comparator<Ref> runningVmsFirst = Comparator.comparing(
                ref -> inventory.machine(ref).isHost() || !inventory.running().contains(ref));
        performance = new Performance(api, Collections.min(inventory.machines().keySet(), runningVmsFirst));
        tasks = new Tasks(api, inventory, clock);
    }

    /** The server's product, version and build. */
    public String product() throws IOException {
        return api.content().text("about.fullName");
    }

    public Duration clockAhead() {
        return Duration.between(Instant.now(), clock.at(System.nanoTime()));
    }

    public List<VmFinder.Wanted> notFound() {
        return notFound;
    }

    public List<Machine> machines() {
        return List.copyOf(inventory.machines().values());
    }

    public List<Machine> running() {
        return inventory.running().stream().map(inventory.machines()::get).toList();
    }

    public int sampleSeconds() {
        return performance.sampleSeconds();
    }

    /**
     * Follows the VMs, and gives their tasks that reach into these seconds.
     *
     * @param zero the {@link System#nanoTime} from which seconds are counted; the same in every call
     * @param withHistory for when the server's list of recent tasks may have dropped some since the last call
     */
    public List<VmTask> follow(long zero, double from, double to, boolean withHistory) throws IOException {
        return api.renewing(() -> {
            clock.checked();
            tasks.readRecent(zero);
            if (withHistory) {
                tasks.readHistory(zero, from);
            }
            inventory.refresh();
            tasks.findRoutes(zero, from);
            return tasks.between(from, to);
        });
    }

    /**
     * Gives each machine's samples in order of time. One that cannot be read does not keep the others from it.
     *
     * @param after the second behind which a machine's samples are to end
     * @param until the last such second; infinite for the newest
     */
    public void readSamples(long zero, ToDoubleFunction<Machine> after, double until, Consumer<PerfSample> samples)
            throws IOException {
        // vCenter refuses a range that starts in the future, and would end an open one by its own clock, not the
        // host's.
        double end = Math.min(until, (System.nanoTime() - zero) / 1e9);
        List<Ref> due = inventory.running().stream()
                .filter(ref -> after.applyAsDouble(inventory.machine(ref)) < end)
                .toList();
        Deque<List<Ref>> batches = new ArrayDeque<>();
        for (int first = 0; first < due.size(); first += Performance.BATCH) {
            batches.add(due.subList(first, Math.min(due.size(), first + Performance.BATCH)));
        }
        Fault failure = null;
        while (!batches.isEmpty()) {
            List<Ref> batch = batches.remove();
            try {
                api.renewing(() -> performance.query(queries(batch, after, end), zero))
                        .forEach(samples);
            } catch (Fault fault) {

                if (batch.size() > 1 && fault.is(OF_ONE_MACHINE)) {
                    batches.add(batch.subList(0, batch.size() / 2));
                    batches.add(batch.subList(batch.size() / 2, batch.size()));
                } else {
                    failure = fault;
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** The newest sample of each machine that has one. */
    public List<PerfSample> newestSamples() throws IOException {
        Map<String, PerfSample> newest = new LinkedHashMap<>();
        BinaryOperator<PerfSample> fuller =
                (old, later) -> later.values().size() >= old.values().size() ? later : old;
        Consumer<PerfSample> keep = sample -> newest.merge(sample.machine().source(), sample, fuller);
        readSamples(System.nanoTime(), machine -> -4.0 * sampleSeconds(), Double.POSITIVE_INFINITY, keep);
        return List.copyOf(newest.values());
    }

    /** The machines that should have this counter, and have no value of it among these samples. */
    public List<String> lacking(Counter counter, List<PerfSample> samples) {
        Set<String> having = samples.stream()
                .filter(sample -> sample.has(counter))
                .map(sample -> sample.machine().source())
                .collect(toSet());
        return running().stream()
                .filter(counter::isOf)
                .map(Machine::source)
                .filter(source -> !having.contains(source))
                .toList();
    }

    /** A later call logs in again. */
    public void logout() throws IOException {
        api.logout();
    }

    private List<Performance.Query> queries(List<Ref> batch, ToDoubleFunction<Machine> after, double until)
            throws IOException {
        List<Performance.Query> queries = new ArrayList<>();
        Map<Ref, ServerClock> checked = new HashMap<>();
        for (Ref ref : batch) {
            Ref host = inventory.hostOf(ref);
            if (!checked.containsKey(host)) {
                checked.put(host, clockOf(host).checked());
            }
            queries.add(new Performance.Query(
                    ref, inventory.machine(ref), clockOf(host), after.applyAsDouble(inventory.machine(ref)), until));
        }
        return queries;
    }

    /** Samples bear their host's time, and tasks vCenter's. A host that does not tell is taken to agree with vCenter. */
    private ServerClock clockOf(Ref host) throws IOException {
        ServerClock known = hostClocks.get(host);
        if (known == null) {
            String path = "configManager.dateTimeSystem";
            Optional<Ref> system = api.properties(List.of(host), List.of(path)).stream()
                    .flatMap(found -> found.all(path).stream())
                    .map(Xml::ref)
                    .findFirst();
            known = system.isEmpty()
                    ? clock
                    : ApiSession.ifOffered(() -> askClock("QueryDateTime", system.get()))
                            .orElse(clock);
            hostClocks.put(host, known);
        }
        return known;
    }

    private ServerClock askClock(String method, Ref on) throws IOException {
        return new ServerClock(() -> api.ask(method, on).time()).checked();
    }
}
