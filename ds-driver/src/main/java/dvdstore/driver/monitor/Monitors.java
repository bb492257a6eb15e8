package dvdstore.driver.monitor;

import dvdstore.driver.monitor.internal.Readings;
import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.internal.VspherePlan;
import dvdstore.driver.system.internal.Notes;
import dvdstore.report.Resources;
import dvdstore.report.RunInfo;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.VmTask;
import dvdstore.report.metrics.internal.MetricRow;
import dvdstore.report.view.internal.Sentences;
import dvdstore.store.Database;
import dvdstore.store.internal.Daemons;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** All that a run watches: the driver itself, the machines that were asked for, and the databases and web tiers that allow it. */
public final class Monitors {

    /** A source has some fifteen series, so {@code metrics.csv} stays near a million rows until the longest step is reached. */
    private static final long MOST_READINGS = 100_000;

    private static final int LONGEST_STEP = 30;

    private final Sources sources;
    private final List<Watcher> monitors = new ArrayList<>();
    private final Optional<VsphereMonitor> vsphere;
    private final List<TestBed.Entry> testBed;
    private final Map<Watcher, Thread> threads = new LinkedHashMap<>();
    private final BlockingQueue<Resources.Sample> samples = new LinkedBlockingQueue<>();
    private final BlockingQueue<MetricRow> rows = new LinkedBlockingQueue<>();

    /** @deprecated knows nothing of the users and pools; {@code databases} go by the name of their first target */
    @Deprecated
    public Monitors(RunPlan plan, Map<String, Database> databases, Consumer<String> notes) {
        this(
                plan,
                plan.targets().stream()
                        .map(target -> Watched.idle(
                                target, Optional.ofNullable(databases.get(target.name())), RunInfo.Server.UNKNOWN))
                        .toList(),
                notes);
    }

    public Monitors(RunPlan plan, List<Watched> targets, Consumer<String> notes) {
        sources = new Sources(plan, targets, Notes.of(notes).findings());
        testBed = sources.found().stream()
                .flatMap(found -> found.source().testBed(found.info().name()).stream())
                .toList();
        // The driver has three series for each target.
        int weight = sources.found().size() + targets.size() / 5;
        Monitor.Output output =
                new Monitor.Output(samples::add, rows::add, second -> step(Math.max(plan.seconds(), second), weight));
        for (Sources.Found found : sources.found()) {
            monitors.add(new Monitor(found.info().name(), found.info().kind(), found.source(), output));
        }
        // Shards have the same settings, and each task must become one event.
        vsphere = VspherePlan.of(plan.settings())
                .filter(any -> plan.shard().index() == 0)
                .map(server -> new VsphereMonitor(server, plan.targets(), output, Notes.of(notes)));
        vsphere.ifPresent(monitor -> {
            monitor.tryBeforeRun(plan.settings().find(Setting.START_AT));
            monitors.add(monitor);
        });
    }

    /** How many seconds a row of {@code metrics.csv} covers in a run of this length. */
    static int step(int seconds, int sources) {
        return (int) Math.min(LONGEST_STEP, 1 + (long) seconds * sources / MOST_READINGS);
    }

    /** The notes about machines that did not answer when they were tried. */
    public List<String> unanswered() {
        return Sentences.ENGLISH.each(faults());
    }

    public List<Finding> faults() {
        return with(sources.unanswered(), VsphereMonitor::unanswered);
    }

    /** For {@code monitors.json}. Like the test bed, it can grow during the run. */
    public List<MonitorInfo> described() {
        return with(sources.found().stream().map(Sources.Found::info).toList(), VsphereMonitor::described);
    }

    public List<TestBed.Entry> testBed() {
        return with(testBed, VsphereMonitor::testBed);
    }

    public void start(RunClock clock) {
        for (Watcher monitor : monitors) {
            threads.put(monitor, Daemons.start("monitor", () -> monitor.watch(clock)));
        }
    }

    /** @deprecated drops the named series; see {@link #take} */
    @Deprecated
    public List<Resources.Sample> drain() {
        return take().samples();
    }

    /** All that was read since the last call. */
    public Readings take() {
        Readings taken = new Readings(new ArrayList<>(), new ArrayList<>());
        samples.drainTo(taken.samples());
        rows.drainTo(taken.rows());
        return taken;
    }

    /** Waits for the reading at the end of the last second, and gives the warnings. */
    public List<String> finish() throws InterruptedException {
        long start = System.nanoTime();
        for (Map.Entry<Watcher, Thread> thread : threads.entrySet()) {
            TimeUnit.NANOSECONDS.timedJoin(
                    thread.getValue(), start + thread.getKey().lastReading().toNanos() - System.nanoTime());
        }
        return Sentences.ENGLISH.each(warnings());
    }

    /** The typed form of what {@link #finish} gives. */
    public List<Finding> warnings() {
        return Stream.concat(
                        sources.warnings().stream(), monitors.stream().flatMap(monitor -> monitor.warnings().stream()))
                .toList();
    }

    /** The migrations and snapshots so far, in seconds of the run's clock. */
    public List<VmTask> tasks() {
        return with(List.of(), VsphereMonitor::tasks);
    }

    private <T> List<T> with(List<T> ofOthers, Function<VsphereMonitor, List<T>> ofVsphere) {
        return Stream.concat(ofOthers.stream(), vsphere.map(ofVsphere).orElse(List.of()).stream())
                .toList();
    }
}
