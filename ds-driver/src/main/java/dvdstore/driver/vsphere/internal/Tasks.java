package dvdstore.driver.vsphere.internal;

import static dvdstore.driver.vsphere.internal.Xml.field;
import static dvdstore.driver.vsphere.internal.Xml.tag;

import dvdstore.report.internal.VmTask;
import dvdstore.store.Secrets;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The migrations and snapshots of the targets' VMs. */
final class Tasks {
    private static final int PAGE = 500;

    /** A pattern of {@code descriptionId}, and what an event of that task is called. */
    private static final Map<String, String> KINDS = Map.of(
            "VirtualMachine\\.(relocate|migrate).*", "migration",
            "Drm\\.ExecuteVMotionLRO", "DRS migration",
            "Drm\\.ExecuteStorageVmotionLro", "Storage DRS migration",
            "VirtualMachine\\.createSnapshot.*", "snapshot",
            "VirtualMachine\\.removeAllSnapshots|vm\\.Snapshot\\.remove", "snapshot removal",
            "VirtualMachine\\.revertToCurrentSnapshot|vm\\.Snapshot\\.revert", "return to a snapshot",
            "VirtualMachine\\.consolidateDisks", "disk consolidation");

    /** @param end infinite while it runs */
    private record Seen(Ref vm, String kind, Xml info, double queued, double start, double end) {
        boolean isMove() {
            return kind.endsWith("migration");
        }
    }

    private record Route(String from, String to) {
        static final Route UNKNOWN = new Route("", "");
    }

    private final ApiSession api;
    private final Inventory inventory;
    private final ServerClock clock;
    private final Map<String, Seen> seen = new LinkedHashMap<>();
    private final Map<String, Route> routes = new HashMap<>();

    Tasks(ApiSession api, Inventory inventory, ServerClock clock) {
        this.api = api;
        this.inventory = inventory;
        this.clock = clock;
    }

    /** Those that are running, or ended in the last minutes. */
    void readRecent(long zero) throws IOException {
        for (ManagedObject task :
                api.propertiesVia(api.service("taskManager"), "recentTask", "Task", List.of("info"))) {
            for (Xml info : task.all("info")) {
                add(info, zero);
            }
        }
    }

    /** Those that were queued from that second on, and those that were still running. A lone host keeps no history. */
    void readHistory(long zero, double from) throws IOException {
        if (!api.isVcenter()) {
            return;
        }
        double first = seen.values().stream()
                .filter(task -> Double.isInfinite(task.end))
                .mapToDouble(Seen::queued)
                .reduce(from, Math::min);
        Instant begin = clock.at(zero).plusSeconds((long) first - 2).truncatedTo(ChronoUnit.MILLIS);
        String filter = tag("filter", tag("time", field("timeType", "queuedTime"), field("beginTime", begin)));
        Ref collector = api.ask("CreateCollectorForTasks", api.service("taskManager"), filter)
                .ref();
        // A session may hold only a few.
        try (Closeable destroy = () -> api.call("DestroyCollector", collector)) {
            List<Xml> page;
            do {
                page = api.call("ReadNextTasks", collector, field("maxCount", PAGE))
                        .all("returnval");
                for (Xml info : page) {
                    add(info, zero);
                }
            } while (!page.isEmpty());
        }
    }

    /** A task does not say where its VM went. Call this after the inventory has looked again. */
    void findRoutes(long zero, double from) throws IOException {
        for (Map.Entry<String, Seen> entry : seen.entrySet()) {
            Seen task = entry.getValue();
            if (task.isMove()
                    && task.end > from
                    && task.info.text("state").equals("success")
                    && !routes.containsKey(entry.getKey())) {
                Optional<Route> logged = logged(task);
                routes.put(entry.getKey(), observed(task, zero).or(() -> logged).orElse(Route.UNKNOWN));
            }
        }
    }

    /** Those that reach into these seconds, in order of their start. */
    List<VmTask> between(double from, double to) {
        return seen.entrySet().stream()
                .filter(entry -> entry.getValue().end > from && entry.getValue().start < to)
                .map(entry -> describe(entry.getValue(), routes.getOrDefault(entry.getKey(), Route.UNKNOWN)))
                .sorted(Comparator.comparingDouble(VmTask::start))
                .toList();
    }

    private VmTask describe(Seen task, Route route) {
        String message = task.info.text("error.localizedMessage");
        return new VmTask(
                task.kind,
                inventory.machine(task.vm).configuration().name(),
                task.info.text("descriptionId").startsWith("Drm.") ? "" : task.info.text("reason.userName"),
                task.queued,
                task.start,
                Double.isFinite(task.end) ? task.end : Double.NaN,
                route.from,
                route.to,
                task.info.text("state").equals("error") ? Secrets.redact(message.isEmpty() ? "error" : message) : "");
    }

    private void add(Xml info, long zero) throws IOException {
        Optional<Ref> vm = info.find("entity").map(Xml::ref).filter(inventory.machines()::containsKey);
        Optional<String> kind = KINDS.keySet().stream()
                .filter(info.text("descriptionId")::matches)
                .map(KINDS::get)
                .findFirst();
        if (vm.isPresent() && kind.isPresent()) {
            Function<String, Double> second = name -> info.find(name)
                    .map(time -> clock.secondsSince(zero, time.time()))
                    .orElse(Double.POSITIVE_INFINITY);
            double queued = second.apply("queueTime");
            Seen task = new Seen(
                    vm.get(), kind.get(), info, queued, second.apply("startTime"), second.apply("completeTime"));
            seen.put(info.get("key").text(), task);
        }
    }

    /** From the looks before and after it, if no other move lies between them. These tell of each disk. */
    private Optional<Route> observed(Seen task, long zero) {
        NavigableMap<Long, Placement> looks = inventory.placements(task.vm);
        Map.Entry<Long, Placement> before = looks.floorEntry(zero + Math.round(task.end * 1e9));
        Map.Entry<Long, Placement> after = looks.lastEntry();
        // A look while it ran may show either end.
        while (before != null
                && after != null
                && before.getValue().equals(after.getValue())
                && before.getKey() - zero > task.start * 1e9) {
            before = looks.lowerEntry(before.getKey());
        }
        if (before == null || after == null || before.getValue().equals(after.getValue())) {
            return Optional.empty();
        }
        double from = (before.getKey() - zero) / 1e9;
        double to = (after.getKey() - zero) / 1e9;
        boolean isAlone = seen.values().stream()
                .noneMatch(other -> !other.equals(task)
                        && other.isMove()
                        && other.vm.equals(task.vm)
                        && other.end > from
                        && other.start < to);
        return Optional.of(route(before.getValue(), after.getValue())).filter(route -> isAlone);
    }

    /** From vCenter's event at its end, which names the hosts and the datastores of the VM's home. */
    private Optional<Route> logged(Seen task) throws IOException {
        long chain = task.info.find("eventChainId").map(Xml::number).orElse(0L);
        if (chain <= 0 || !api.isVcenter()) {
            return Optional.empty();
        }
        Optional<Xml> event = ApiSession.ifOffered(() -> api.call(
                        "QueryEvents", api.service("eventManager"), tag("filter", field("eventChainId", chain))))
                .stream()
                .flatMap(reply -> reply.all("returnval").stream())
                .filter(one -> one.find("sourceHost").isPresent())
                .findFirst();
        if (event.isEmpty()) {
            return Optional.empty();
        }
        Xml moved = event.get();
        Stream<Xml> hosts = Stream.concat(moved.all("sourceHost.host").stream(), moved.all("host.host").stream());
        inventory.visited(task.vm, hosts.map(Xml::ref).toList());
        return Optional.of(route(placement(moved, "sourceHost", "sourceDatastore"), placement(moved, "host", "ds")));
    }

    private static Placement placement(Xml event, String host, String datastore) {
        return new Placement(
                event.text(host + ".name"),
                event.all(datastore + ".name").stream().map(Xml::text).toList());
    }

    private static Route route(Placement from, Placement to) {
        return new Route(from.differingFrom(to), to.differingFrom(from));
    }
}
