package dvdstore.driver.monitor;

import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.VspherePlan;
import dvdstore.driver.system.internal.Notes;
import dvdstore.driver.vsphere.internal.Counter;
import dvdstore.driver.vsphere.internal.Machine;
import dvdstore.driver.vsphere.internal.PerfSample;
import dvdstore.driver.vsphere.internal.VmFinder;
import dvdstore.driver.vsphere.internal.Vsphere;
import dvdstore.report.Resources;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.VmTask;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.MetricRow;
import dvdstore.store.Problem;
import dvdstore.store.internal.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * Turns vSphere's samples into the series of each VM and host. The server keeps them, so whatever a failure leaves out is
 * read with the next success.
 */
final class VsphereMonitor implements Watcher {
    private static final String NAME = "vSphere";
    private static final String NO_ANSWER = "it had not answered when the run ended";

    /** Before the run, and again behind its end. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    /** While the server has not said how long its samples are. */
    private static final int RETRY_SECONDS = 5;

    /** vCenter lists a task as recent for ten minutes, and only the last 200. */
    private static final int HISTORY_AFTER_SECONDS = 60;

    /** A setting that has worked is not at fault later, and what is must not end a study. */
    private static final Set<VspherePlan> HAVE_WORKED = ConcurrentHashMap.newKeySet();

    private final VspherePlan plan;
    private final List<TargetPlan> targets;
    private final Monitor.Output output;
    private final Notes notes;
    private final Set<String> announced = new HashSet<>();
    private final CompletableFuture<Boolean> tried = new CompletableFuture<>();

    private final List<Finding> found = new CopyOnWriteArrayList<>();

    /** For each machine, the second up to which it has been read. */
    private final Map<String, Integer> readUntil = new ConcurrentHashMap<>();

    private volatile @Nullable Vsphere vsphere;
    private volatile List<Machine> machines = List.of();
    private volatile List<VmTask> tasks = List.of();
    private volatile @Nullable String failure = NO_ANSWER;
    private boolean wasFailing;
    private double tasksReadAt = Double.NEGATIVE_INFINITY;

    VsphereMonitor(VspherePlan plan, List<TargetPlan> targets, Monitor.Output output, Notes notes) {
        this.plan = plan;
        this.targets = targets;
        this.output = output;
        this.notes = notes;
    }

    /** Refuses a wrong certificate, login or VM. A server that is slow or away is tried again during the run. */
    void tryBeforeRun(Optional<Instant> startAt) {
        Daemons.start("monitor", this::tryOnce);
        long millis = startAt.map(
                        start -> Duration.between(Instant.now(), start).toMillis() / 2)
                .filter(half -> half < LONGEST_WAIT.toMillis())
                .orElse(LONGEST_WAIT.toMillis());
        outcome(tried.copy().orTimeout(millis, TimeUnit.MILLISECONDS)).ifPresent(notes.findings());
    }

    /** What a dry run counts as wrong. It has the time to wait for a slow server. */
    List<Finding> unanswered() {
        return Stream.concat(
                        outcome(tried).stream(), found.stream().filter(warning -> warning.kind() == Kind.VM_NOT_FOUND))
                .toList();
    }

    private Optional<Finding> outcome(CompletableFuture<Boolean> attempt) {
        try {
            attempt.join();
            return Optional.empty();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Problem problem && !HAVE_WORKED.contains(plan)) {
                throw problem;
            }
            String reason = e.getCause() instanceof Exception cause && !(cause instanceof TimeoutException)
                    ? Monitor.reason(cause)
                    : "it is too slow";
            return Optional.of(Kind.MONITOR_UNANSWERED.of(reason).about(Finding.Scope.SOURCE, NAME));
        }
    }

    /** It grows when a VM moves, or the server first answers. */
    List<MonitorInfo> described() {
        return machines.stream().map(this::describe).toList();
    }

    private MonitorInfo describe(Machine machine) {
        List<String> served = machine.targets();
        List<String> databases = targets.stream()
                .filter(target -> !machine.isHost() && target.databaseUrl().isPresent())
                .map(TargetPlan::name)
                .filter(served::contains)
                .toList();
        String role = machine.isHost() ? MonitorInfo.HYPERVISOR : "";
        int seconds = vsphere == null ? 1 : sampleSeconds();
        return new MonitorInfo(
                machine.source(), kind(machine), role, served, databases, List.of(), Map.of(), List.of(), seconds);
    }

    List<TestBed.Entry> testBed() {
        return machines.stream().map(Machine::configuration).toList();
    }

    /** All so far, in seconds of the run's clock. */
    List<VmTask> tasks() {
        return tasks;
    }

    @Override
    public void watch(RunClock clock) {
        tried.exceptionally(told -> false).join();
        long zero = System.nanoTime() - clock.now();
        while (!clock.isOver()) {
            long next = clock.now() + sampleSeconds() * RunClock.SECOND;
            read(clock, zero, false);
            while (clock.now() < next && !clock.isOver()) {
                LockSupport.parkNanos(RunClock.SECOND / 10);
            }
        }
        // The last sample arrives late.
        long deadline = clock.endSecond() * RunClock.SECOND + LONGEST_WAIT.toNanos() - 2 * RunClock.SECOND;
        read(clock, zero, true);
        while (failure == null && !isComplete(clock) && clock.now() < deadline) {
            LockSupport.parkNanos(RunClock.SECOND);
            read(clock, zero, true);
        }
        logout();
    }

    @Override
    public Duration lastReading() {
        return LONGEST_WAIT;
    }

    @Override
    public List<Finding> warnings() {
        List<Finding> all = new ArrayList<>(found);
        String reason = failure;
        if (reason != null) {
            all.add((readUntil.isEmpty() ? Kind.MONITOR_SILENT : Kind.MONITOR_FAILED)
                    .of(reason)
                    .about(Finding.Scope.SOURCE, NAME));
        } else if (readUntil.isEmpty()) {
            all.add(Kind.NO_WHOLE_SAMPLE.of(sampleSeconds()));
        }
        return all;
    }

    /** Logs out again, so that a run that never starts leaves no session behind. */
    private void tryOnce() {
        try {
            open();
            logout();
            tried.complete(true);
        } catch (IOException | RuntimeException e) {
            logout();
            tried.completeExceptionally(e);
        }
    }

    private Vsphere open() throws IOException {
        Vsphere known = vsphere;
        if (known != null) {
            return known;
        }
        List<VmFinder.Wanted> vms = targets.stream().map(VmFinder.Wanted::of).toList();
        Vsphere opened = Vsphere.open(plan, vms, !HAVE_WORKED.contains(plan), Optional.empty());
        HAVE_WORKED.add(plan);
        vsphere = opened;
        machines = opened.machines();
        for (VmFinder.Wanted wanted : opened.notFound()) {
            warn(Kind.VM_NOT_FOUND.of(wanted.names()).about(Finding.Scope.TARGET, wanted.target()));
        }
        List<PerfSample> newest = opened.newestSamples();
        List<Counter> missing = Stream.of(Counter.values())
                .filter(counter -> newest.stream().noneMatch(sample -> sample.has(counter)))
                .toList();
        Finding lack =
                Kind.COUNTERS_MISSING.of(missing.stream().map(Counter::key).toList());
        if (!missing.stream().allMatch(Counter::isOptional)) {
            warn(lack);
        } else if (!missing.isEmpty()) {
            notes.findings().accept(lack);
        }
        return opened;
    }

    /** A failure with the tasks does not cost the samples. */
    private void read(RunClock clock, long zero, boolean isLast) {

        // Stands if the run stops waiting for this reading.
        failure = NO_ANSWER;
        Optional<String> ofTasks = attempt(() -> {
            double now = (double) clock.now() / RunClock.SECOND;
            boolean withHistory =
                    (isLast && tasksReadAt < clock.endSecond()) || now - tasksReadAt > HISTORY_AFTER_SECONDS;
            tasks = open().follow(zero, clock.firstSecond(), clock.endSecond(), withHistory);
            tasksReadAt = now;
        });
        if (ofTasks.isPresent()) {
            // A restart empties the list of recent tasks.
            tasksReadAt = Double.NEGATIVE_INFINITY;
        }
        Optional<String> ofSamples = Optional.ofNullable(vsphere)
                .flatMap(known -> attempt(() -> {
                    announce(known.machines(), clock);
                    double until = isLast ? clock.endSecond() + 0.49 : Double.POSITIVE_INFINITY;
                    known.readSamples(
                            zero, machine -> until(machine, clock) + 0.5, until, sample -> emit(sample, clock));
                }));
        failure = ofTasks.or(() -> ofSamples).orElse(null);
        if (failure != null && !wasFailing && !isLast) {
            notes.accept("vSphere cannot be read now. What is missing is read when it answers again: " + failure);
        }
        wasFailing = failure != null;
    }

    private static Optional<String> attempt(IORunnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            return Optional.of(Monitor.reason(e));
        }
    }

    /** So that totals miss a host that never gives a sample. */
    private void announce(List<Machine> now, RunClock clock) {
        machines = now;
        now.stream()
                .filter(machine -> announced.add(machine.source()))
                .forEach(machine -> output.samples()
                        .accept(Resources.Sample.withoutFigures(
                                clock.firstSecond() - 1, machine.source(), kind(machine))));
    }

    private int until(Machine machine, RunClock clock) {
        return readUntil.getOrDefault(machine.source(), clock.firstSecond());
    }

    private boolean isComplete(RunClock clock) {
        Vsphere known = vsphere;
        return known != null
                && known.running().stream()
                        .allMatch(machine -> until(machine, clock) + sampleSeconds() > clock.endSecond());
    }

    /** A sample that began before the load, or ended behind it, is partly of an idle machine, and is left out. */
    private void emit(PerfSample sample, RunClock clock) {
        Machine machine = sample.machine();
        int to = (int) Math.round(sample.end());
        int from = Math.max(to - sample.seconds(), until(machine, clock));
        if (to - sample.seconds() < clock.firstSecond() || to > clock.endSecond() || from >= to) {
            return;
        }
        readUntil.put(machine.source(), to);
        Map<Metric, Double> values = new LinkedHashMap<>(sample.values());
        if (Double.isFinite(machine.cpus())) {
            values.put(Metric.CORES, machine.cpus());
        }
        values.forEach((metric, value) ->
                output.rows().accept(new MetricRow(from, to - from, machine.source(), metric, value, "")));
        double[] disks =
                Counters.SUMMED.stream().mapToDouble(sample::ofAllDisks).toArray();
        double percent = sample.cpuPercent();
        double millis = sample.cpuMillis();
        IntFunction<Resources.Sample> inSecond = second -> new Resources.Sample(
                second, machine.source(), kind(machine), percent, millis, disks[0], disks[1], disks[2], disks[3]);
        IntStream.range(from, to).mapToObj(inSecond).forEach(output.samples());
    }

    private static String kind(Machine machine) {
        return machine.isHost() ? Resources.HOST : MonitorInfo.VM;
    }

    private int sampleSeconds() {
        Vsphere known = vsphere;
        return known == null ? RETRY_SECONDS : known.sampleSeconds();
    }

    private void warn(Finding warning) {
        found.add(warning);
        notes.findings().accept(warning);
    }

    private void logout() {
        Vsphere known = vsphere;
        if (known != null) {
            attempt(known::logout)
                    .ifPresent(reason -> notes.accept("The session with vSphere is left to expire: " + reason));
        }
    }
}
