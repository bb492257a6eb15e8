package dvdstore.driver;

import dvdstore.driver.internal.Reach;
import dvdstore.driver.load.internal.Load;
import dvdstore.driver.load.internal.LocalLoad;
import dvdstore.driver.load.internal.RunHooks;
import dvdstore.driver.monitor.Monitors;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.driver.system.internal.DiskSpace;
import dvdstore.driver.system.internal.Notes;
import dvdstore.driver.system.internal.ReportTurn;
import dvdstore.driver.system.internal.Waiting;
import dvdstore.report.OrderIds;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.format.internal.RunWarnings;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.DriverInfo;
import dvdstore.report.io.internal.DiskFull;
import dvdstore.report.io.internal.FolderLock;
import dvdstore.report.io.internal.ShellWord;
import dvdstore.report.view.RunReport;
import dvdstore.report.view.internal.Sentences;
import dvdstore.store.Database;
import dvdstore.store.Problem;
import dvdstore.store.Size;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** One measurement: reaches the targets, starts the users, writes each second as it ends, audits, and reports. */
public final class Run {

    /**
     * What a run needs from its surroundings.
     *
     * @param databases gives the database of a target that has one
     * @param assumedSize of a web tier that cannot tell, if no size is set
     */
    public record Context(String version, Function<TargetPlan, Database> databases, Optional<Size> assumedSize) {
        public Context(String version, Function<TargetPlan, Database> databases) {
            this(version, databases, Optional.empty());
        }

        /** Connects to a target, and refuses one that cannot be driven. */
        public Reach reach(TargetPlan target) {
            return new Reach(
                    ImpliedSettings.withSize(target, assumedSize),
                    target.databaseUrl().map(url -> databases.apply(target)));
        }
    }

    private final RunPlan plan;
    private final RunListener listener;
    private final RunClock clock;
    private final RunHooks hooks;
    private final Load load;
    private final SideWork sideWork;
    private final PendingWrites writes;
    private final List<Finding> warnings = new ArrayList<>();
    private volatile boolean stopped;

    public Run(RunPlan plan, Context context, RunListener listener) {
        this.plan = plan;
        this.listener = listener;
        this.sideWork = new SideWork(listener::note);
        this.writes = new PendingWrites(listener::note);
        this.clock = new RunClock(System::nanoTime, plan.warmupSeconds(), plan.seconds());
        this.hooks = RunHooks.of(listener);
        this.load = plan.settings().has(Setting.DRIVER)
                ? hooks.onDrivers(plan, clock, listener)
                : new LocalLoad(plan, context.version(), context::reach, clock, listener);
    }

    /** Ends the run early; {@link #execute} then saves what was measured. Thread-safe. */
    public void stop() {
        stopped = true;
        load.stop();
    }

    /** If it is killed, also during the audit, {@code ds report} makes the result from the files that it has written. */
    public Result execute(Path out) throws IOException, InterruptedException {

        ResultFolder.requireUnused(out);
        RunStart.requireAhead(plan);
        EventCommands.check(plan, out, listener::note);
        DiskSpace.require(out, DiskSpace.bytes(plan));
        try (FolderLock lock = FolderLock.own(out, listener::note);
                load) {
            Load.Ready ready = load.prepare(hooks::check).orElseThrow(Run::stoppedBeforeStart);
            try (Recording recording = measure(ready, out)) {
                return conclude(recording, new ResultFolder(out));
            }
        } catch (DiskFull full) {
            throw Problem.failed(
                    String.valueOf(full.getMessage()),
                    "Make room. Then this makes a result of the seconds that were written: ds report "
                            + ShellWord.of(out),
                    full);
        }
    }

    private static Problem stoppedBeforeStart() {
        return Problem.failed("The run was stopped before it started.", "");
    }

    /** The audit does not wait for room on the disk, since its database may be needed for something else by then. */
    private Result conclude(Recording recording, ResultFolder folder) throws IOException, InterruptedException {
        Load.Outcome outcome = load.audit();
        warnings.addAll(outcome.warnings());
        writes.add(DriverInfo.FILE.name(), () -> DriverInfo.FILE.save(folder, outcome.drivers()));
        Instant patience = Instant.now().plus(LocalLoad.PATIENCE_AFTER_STOP);
        BooleanSupplier giveUp =
                () -> wasInterrupted() || (stopped && Instant.now().isAfter(patience));
        return DiskSpace.retryWhenFull(() -> save(recording, outcome, folder), hooks::waiting, giveUp);
    }

    private Result save(Recording recording, Load.Outcome outcome, ResultFolder folder)
            throws IOException, InterruptedException {
        recording.finish();
        RunInfo info = recording.info();
        List<Finding> all = new ArrayList<>(warnings);
        all.addAll(sideWork.warnings());
        all.addAll(writes.warnings());
        new RunWarnings(RunWarnings.read(folder, info).start(), all).save(folder);
        boolean complete = clock.isComplete() && outcome.drivers().stream().allMatch(DriverInfo::complete);
        List<String> sentences = Sentences.ENGLISH.each(all);
        folder.save(info.ended(new RunInfo.Ending(complete, outcome.audit(), outcome.errors(), sentences)));
        try (ReportTurn turn = ReportTurn.await(folder.path(), hooks::waiting)) {
            return RunReport.write(folder);
        }
    }

    private Recording measure(Load.Ready ready, Path out) throws IOException, InterruptedException {
        try (LiveMetrics metrics = plan.settings()
                .find(Setting.METRICS_PORT)
                .map(port -> new LiveMetrics(plan, port))
                .orElse(null)) {
            Monitors monitors = connectMonitors();
            if (stopped) {
                throw stoppedBeforeStart();
            }
            ResultFolder folder = ResultFolder.create(out);
            RunInfo info = RunStart.begin(plan, ready, load.lead(), folder, clock);
            load.start();
            Recording recording = new Recording(folder, info, writes);
            try (EventCommands events = new EventCommands(plan, folder, info.start(), clock, writes, listener::note)) {
                monitors.start(clock);
                recording.update(load.withDrivers(monitors.described()), monitors.tasks());
                writes.add(DriverInfo.FILE.name(), () -> DriverInfo.FILE.save(folder, ready.drivers()));
                IORunnable testBed = () -> TestBed.FILE.save(
                        folder, ready.testBed().plus(monitors.testBed()).entries());
                writes.add(TestBed.FILE.name(), testBed);
                listener.started(info, folder);
                Consumer<Second> live = metrics == null ? second -> {} : metrics::add;
                warnings.addAll(
                        new Measurement(plan, clock, load, recording, events, listener).run(monitors, live, sideWork));
                // A VM may have come to another host.
                writes.add(TestBed.FILE.name(), testBed);
                Map<String, Roaring64NavigableMap> ids = load.drain();
                writes.add("acknowledged.bin", () -> OrderIds.write(folder, ids));
                warnings.addAll(events.warnings());
                return recording;
            } catch (IOException | InterruptedException | RuntimeException e) {
                IOUtils.closeQuietly(recording, e::addSuppressed);
                throw e;
            }
        } finally {
            clock.stop();
        }
    }

    private Monitors connectMonitors() {
        try (Waiting waiting = new Waiting("the monitors to connect", hooks::waiting)) {
            return new Monitors(plan, load.watched(), new Notes(listener::note, hooks::advise));
        }
    }

    /** Being stopped is the normal end of a run without a duration. */
    private boolean wasInterrupted() {
        return stopped && plan.seconds() > 0;
    }
}
