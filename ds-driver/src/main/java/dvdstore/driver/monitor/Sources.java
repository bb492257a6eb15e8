package dvdstore.driver.monitor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.driver.settings.internal.MonitorPlan;
import dvdstore.report.Resources;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.store.Database;
import dvdstore.store.StoreException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Finds what a run can watch, and tries each source once before the run. That also loads what later readings need. */
final class Sources {
    record Found(MonitorInfo info, Source source) {}

    private final List<Found> found = new ArrayList<>();
    private final List<Finding> warnings = new ArrayList<>();
    private final List<Finding> unanswered = new ArrayList<>();
    private final Map<String, List<String>> databasesByNote = new LinkedHashMap<>();
    private final List<Watched> targets;
    private final Machines machines;
    private final Consumer<Finding> notes;

    Sources(RunPlan plan, List<Watched> targets, Consumer<Finding> notes) {
        this.targets = targets;
        this.notes = notes;
        machines = new Machines(targets);
        // Tells this driver and its machine from those of other shards.
        String here = plan.shard().count() > 1 ? " of shard " + plan.shard() : "";
        Optional<String> worker = plan.settings().find(ImpliedSettings.WORKER);
        MonitorInfo driver = machines.describe(
                worker.orElse(Resources.DRIVER + here), Resources.DRIVER, MonitorPlan.LOCAL, machines.names());
        found.add(new Found(driver, new DriverSource(targets)));
        if (worker.isPresent()) {
            return;
        }
        List<MonitorPlan> monitors = plan.settings().all(Setting.MONITOR).stream()
                .map(MonitorPlan::parse)
                .toList();
        Map<MonitorPlan, String> names = MonitorNames.of(monitors, this::warn);
        names.forEach((monitor, name) -> addMachine(monitor, monitor.isLocal() ? name + here : name));
        warnOfDoubleCounting(names);
        sharing(target -> target.database().map(Database::toString)).forEach(this::addDatabase);
        databasesByNote.forEach((note, users) -> notes.accept(Kind.DATABASE_GAP.of(note, users)));
        sharing(target -> target.pages().filter(pages -> target.hasMetrics())).forEach(this::addWebTier);
    }

    List<Found> found() {
        return found;
    }

    List<Finding> warnings() {
        return warnings;
    }

    List<Finding> unanswered() {
        return unanswered;
    }

    private void addMachine(MonitorPlan monitor, String name) {
        boolean isHypervisor = monitor.role().equals(MonitorInfo.HYPERVISOR);
        Source source =
                monitor.isLocal() ? new LocalSource(isHypervisor) : new ExporterSource(monitor.url(), isHypervisor);
        problemWith(source)
                .map(reason -> Kind.MONITOR_UNANSWERED.of(reason).about(Finding.Scope.SOURCE, name))
                .ifPresent(warning -> {
                    unanswered.add(warning);
                    warn(warning);
                });
        if (source.missesGuests()) {
            warn(Kind.HOST_WITHOUT_GUESTS.of().about(Finding.Scope.SOURCE, name));
        }
        found.add(new Found(machines.describe(monitor, name), source));
    }

    /** Nothing in its counters tells a hypervisor from a guest, or one machine at two URLs from two machines. */
    private void warnOfDoubleCounting(Map<MonitorPlan, String> names) {
        List<MonitorPlan> added = names.keySet().stream()
                .filter(monitor ->
                        !List.of(MonitorInfo.HYPERVISOR, Resources.DRIVER).contains(monitor.role()))
                .toList();
        List<String> doubtful = added.stream()
                .filter(monitor -> added.size() > 1 && monitor.role().isEmpty())
                .filter(monitor -> machines.describe(monitor, "").targets().isEmpty()
                        || added.stream()
                                .anyMatch(other -> !other.equals(monitor)
                                        && monitor.targets().equals(other.targets())
                                        && machines.isSame(other.url(), monitor.url())))
                .map(names::get)
                .toList();
        if (!doubtful.isEmpty()) {
            warn(Kind.MAYBE_COUNTED_TWICE.of(doubtful));
        }
    }

    private void addDatabase(List<Watched> users) {
        String first = users.get(0).name();
        // Closed again, so that a run that never starts leaves no connection behind.
        try (DatabaseSource source = new DatabaseSource(users.get(0).database().orElseThrow())) {
            List<String> missing = source.server().notes();
            for (String note : missing) {
                databasesByNote.computeIfAbsent(note, key -> new ArrayList<>()).add(first);
            }
            String name = "database " + first;
            MonitorInfo info = new MonitorInfo(
                    name, Resources.DATABASE, "", names(users), List.of(), List.of(), source.scopes(), missing, 1);
            found.add(new Found(info, source));
        } catch (StoreException e) {
            notes.accept(Kind.DATABASE_UNREAD.of(Monitor.reason(e)).about(Finding.Scope.TARGET, first));
        }
    }

    private void addWebTier(List<Watched> users) {
        String pages = users.get(0).pages().orElseThrow();
        String name = "web tier " + users.get(0).name();
        Source source = new WebTierSource(pages);
        Optional<String> problem = problemWith(source);
        if (problem.isPresent()) {
            notes.accept(Kind.POOL_UNREAD.of(problem.get()).about(Finding.Scope.SOURCE, name));
        } else {
            found.add(new Found(machines.describe(name, MonitorInfo.WEB, pages, names(users)), source));
        }
    }

    /** The targets that have the same key, for each key. */
    private Collection<List<Watched>> sharing(Function<Watched, Optional<String>> key) {
        return targets.stream()
                .filter(target -> key.apply(target).isPresent())
                .collect(groupingBy(key, LinkedHashMap::new, toList()))
                .values();
    }

    private static List<String> names(List<Watched> targets) {
        return targets.stream().map(Watched::name).toList();
    }

    private void warn(Finding warning) {
        notes.accept(warning);
        warnings.add(warning);
    }

    private static Optional<String> problemWith(Source source) {
        try {
            source.read();
            source.sample(Duration.ZERO);
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            return Optional.of(Monitor.reason(e));
        }
    }
}
