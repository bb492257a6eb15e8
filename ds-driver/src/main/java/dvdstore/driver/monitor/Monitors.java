package dvdstore.driver.monitor;

import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.report.Resources;
import dvdstore.store.Database;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** All that a run watches: the driver itself, the machines that were asked for, and the databases that allow it. */
public final class Monitors {
    private static final Duration LAST_READING = Duration.ofSeconds(2);

    private final List<Monitor> monitors = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final BlockingQueue<Resources.Sample> samples = new LinkedBlockingQueue<>();

    /** @param databases by the name of their first target */
    public Monitors(RunPlan plan, Map<String, Database> databases, Consumer<String> notes) {
        String here = plan.shard().count() > 1 ? " of shard " + plan.shard() : "";
        add("driver" + here, Resources.DRIVER, Monitors::ownCounters);
        Consumer<String> warn = notes.andThen(warnings::add);
        MonitorNames.of(plan.settings().all(Setting.MONITOR), warn).forEach((asked, named) -> {
            Source source = asked.equals("local") ? new LocalSource() : new ExporterSource(asked);
            String name = asked.equals("local") ? named + here : named;
            problemWith(source)
                    .ifPresent(
                            reason -> warn.accept("The monitor " + name + " did not answer before the run: " + reason));
            add(name, Resources.HOST, source);
        });
        databases.forEach((name, database) -> {
            Source source = new DatabaseSource(database);
            problemWith(source)
                    .ifPresentOrElse(
                            reason -> notes.accept("The database counters of " + name + " are left out. " + reason),
                            () -> add("database " + name, Resources.DATABASE, source));
        });
    }

    public void start(RunClock clock) {
        for (Monitor monitor : monitors) {
            Thread thread = new Thread(() -> monitor.watch(clock), "monitor");
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
        }
    }

    /** The samples since the last call. */
    public List<Resources.Sample> drain() {
        List<Resources.Sample> taken = new ArrayList<>();
        samples.drainTo(taken);
        return taken;
    }

    /** Waits for the reading at the end of the last second, and gives the warnings. */
    public List<String> finish() throws InterruptedException {
        long deadline = System.nanoTime() + LAST_READING.toNanos();
        for (Thread thread : threads) {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
        return Stream.concat(warnings.stream(), monitors.stream().flatMap(monitor -> monitor.warning().stream()))
                .toList();
    }

    private void add(String name, String kind, Source source) {
        monitors.add(new Monitor(name, kind, source, samples::add));
    }

    /** The first reading also loads what the later ones need. */
    private static Optional<String> problemWith(Source source) {
        try (source) {
            source.read();
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            return Optional.of(Monitor.reason(e));
        }
    }

    private static Counters ownCounters() {
        var system = ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class);
        return new Counters()
                .add(Counters.CPU, system.getProcessCpuTime() / 1e6)
                .add(Counters.CPU_CAPACITY, System.nanoTime() / 1e6 * system.getAvailableProcessors());
    }
}
