package dvdstore.study.drivers.worker.internal;

import dvdstore.driver.Run;
import dvdstore.driver.RunListener;
import dvdstore.driver.load.internal.Load;
import dvdstore.driver.load.internal.LocalLoad;
import dvdstore.driver.load.internal.RunHooks;
import dvdstore.driver.monitor.Monitors;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.driver.system.internal.ProcessMark;
import dvdstore.report.Resources;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.OrderIdBytes;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.study.drivers.messages.internal.Message;
import dvdstore.study.drivers.messages.internal.PackedSecond;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This driver's share of one run. It writes no result: each second goes to the controller. */
final class RunJob implements WorkerJob, RunListener, RunHooks {
    private final Message.Prepare order;
    private final SteeredClock controllerTime;
    private final Consumer<Message> notes;
    private final CountDownLatch decided = new CountDownLatch(1);
    private final List<Message> early = new ArrayList<>();
    private @Nullable Consumer<Message> steering;
    private volatile boolean released;
    private volatile double lateSeconds;

    RunJob(Message.Prepare order, SteeredClock controllerTime, Consumer<Message> notes) {
        this.order = order;
        this.controllerTime = controllerTime;
        this.notes = notes;
    }

    @Override
    public void run(Consumer<Message> replies) throws IOException, InterruptedException {
        RunPlan plan = order.plan().unpack();
        RunClock clock = new RunClock(controllerTime, plan.warmupSeconds(), plan.seconds());
        Path home = Path.of(WorkerFiles.HOME);
        OptionalLong other = ProcessMark.running(home);
        Path mark = ProcessMark.put(home, ProcessHandle.current());
        Run.Context context = order.plan().context();
        try (Load load = new LocalLoad(plan, context.version(), context::reach, clock, this)) {
            steerWith(message -> steer(message, load, clock));
            Load.Ready ready = load.prepare(targets -> {}).orElse(null);
            if (ready == null) {
                return;
            }
            Settings alone = plan.settings().set(ImpliedSettings.WORKER, order.source());
            Monitors own = new Monitors(new RunPlan(alone, List.of()), load.watched(), this::note);
            List<Finding> warnings = new ArrayList<>(ready.warnings());
            other.ifPresent(process -> warnings.add(named(Kind.DRIVER_SHARED.of(process))));
            List<TestBed.Entry> testBed = ready.testBed().entries().stream()
                    .map(entry -> entry.kind().equals(TestBed.DRIVER) ? entry.named(order.source()) : entry)
                    .toList();
            MonitorInfo monitor = own.described().get(0);
            replies.accept(new Message.Prepared(ready.targets(), warnings, ready.versions(), testBed, monitor));
            decided.await();
            if (!released) {
                drive(load, clock, own, replies);
            }
        } finally {
            Files.deleteIfExists(mark);
        }
    }

    private void drive(Load load, RunClock clock, Monitors own, Consumer<Message> replies)
            throws IOException, InterruptedException {
        load.start();
        own.start(clock);
        for (Optional<Load.Progress> next = load.next(); next.isPresent(); next = load.next()) {
            List<PackedSecond> seconds =
                    next.get().seconds().stream().map(PackedSecond::of).toList();
            replies.accept(
                    new Message.Took(clock.zeroSecond(), seconds, next.get().stalls(), own.take()));
        }
        Load.Conduct conduct = load.conduct();
        List<Finding> warnings = new ArrayList<>(conduct.warnings());
        if (lateSeconds > 0) {
            warnings.add(0, Kind.STARTED_LATE.of(lateSeconds, lateSeconds < clock.zeroSecond() - clock.firstSecond()));
        }
        warnings.replaceAll(this::named);
        // A failure of its own monitor shows as a gap in the readings.
        own.finish();
        replies.accept(new Message.Measured(new Load.Conduct(warnings, conduct.pauses()), own.take()));
        byte[] ids = OrderIdBytes.of(load.drain());
        if (!released) {
            replies.accept(new Message.Audited(clock.zeroSecond(), load.audit(), ids));
        }
    }

    private Finding named(Finding warning) {
        return warning.about(Finding.Scope.SOURCE, order.source());
    }

    @Override
    public synchronized void receive(Message message) {
        if (steering == null) {
            early.add(message);
        } else {
            steering.accept(message);
        }
    }

    private synchronized void steerWith(Consumer<Message> ready) {
        steering = ready;
        early.forEach(ready);
    }

    private void steer(Message message, Load load, RunClock clock) {
        if (message instanceof Message.Start start) {
            controllerTime.set(start.offsetNanos());
            long ahead = start.warmupNanos() - controllerTime.getAsLong();
            lateSeconds = (double) -ahead / RunClock.SECOND;
            clock.startIn(Duration.ofNanos(ahead));
            decided.countDown();
        } else if (message instanceof Message.MeasureFrom from) {
            clock.measureFrom(from.second());
        } else if (message instanceof Message.Stop) {
            load.stop();
        } else if (message instanceof Message.Release) {
            released = true;
            load.stop();
            decided.countDown();
        }
    }

    @Override
    public void note(String message) {
        notes.accept(new Message.Note(message, false));
    }

    @Override
    public void waiting(String message) {
        notes.accept(new Message.Note(message, true));
    }

    @Override
    public void started(RunInfo info, ResultFolder folder) {}

    @Override
    public void second(List<Second> targets, List<Resources.Sample> samples) {}
}
