package dvdstore.study.drivers.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.driver.RunListener;
import dvdstore.driver.load.internal.Load;
import dvdstore.driver.load.internal.RunHooks;
import dvdstore.driver.monitor.internal.Readings;
import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.Share;
import dvdstore.driver.system.internal.Waiting;
import dvdstore.report.Resources;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.CommonStalls;
import dvdstore.report.format.internal.OrderIdBytes;
import dvdstore.report.format.internal.Pause;
import dvdstore.report.format.internal.ShareSums;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.DriverInfo;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.view.internal.Sentences;
import dvdstore.study.drivers.messages.internal.Message;
import dvdstore.study.drivers.messages.internal.PackedPlan;
import dvdstore.study.drivers.messages.internal.PackedSecond;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** A run's users on driver machines. Their seconds are added as they arrive, as far as every driver has got. */
final class RemoteLoad implements Load {
    private static final Duration LEAD = Duration.ofMillis(800);

    /** An order to stop that is sent this early in a second reaches every driver within it. */
    private static final long LAST_MOMENT_TO_STOP = RunClock.SECOND * 4 / 10;

    /** A driver that has users in this run. */
    private static final class Member {
        final RemoteJob job;
        final Map<Integer, Share> shares;
        Message.@Nullable Took took;
        Message.@Nullable Audited audited;
        int unawareUntil = Integer.MIN_VALUE;

        Member(RemoteJob job, Map<Integer, Share> shares) {
            this.job = job;
            this.shares = shares;
        }

        String name() {
            return job.link().name();
        }
    }

    private final Drivers drivers;
    private final RunPlan plan;
    private final RunClock clock;
    private final RunListener listener;
    private final Consumer<String> waits;
    private final List<Member> members = new CopyOnWriteArrayList<>();
    private final List<DriverInfo> described = new ArrayList<>();
    private final List<Watched> watched = new ArrayList<>();
    private final List<MonitorInfo> monitors = new ArrayList<>();
    private final List<Readings> readings = new ArrayList<>();
    private final CommonStalls stalls = new CommonStalls();
    private int elapsed;
    private boolean ended;
    private long givenTwice;
    private volatile boolean stopped;

    RemoteLoad(Drivers drivers, RunPlan plan, RunClock clock, RunListener listener) {
        this.drivers = drivers;
        this.plan = plan;
        this.clock = clock;
        this.listener = listener;
        this.waits = RunHooks.of(listener)::waiting;
        this.elapsed = clock.firstSecond();
    }

    @Override
    public Optional<Ready> prepare(Consumer<List<RunInfo.Target>> check) throws IOException, InterruptedException {
        begin();
        Map<String, List<RunInfo.Target>> told = new LinkedHashMap<>();
        List<Message.Prepared> all = new ArrayList<>();
        for (Member member : members) {
            member.job.await(Message.Prepared.class, () -> stopped).ifPresent(prepared -> {
                all.add(prepared);
                told.put(member.name(), prepared.targets());
                monitors.add(prepared.monitor());
            });
            if (!stopped) {
                member.job.requireNoFailure();
            }
        }
        if (stopped) {
            return Optional.empty();
        }
        List<RunInfo.Target> targets = new ArrayList<>();
        for (TargetPlan target : plan.targets()) {
            RunInfo.Target whole = RemoteTargets.whole(target, told).orElseThrow();
            targets.add(whole);
            watched.add(RemoteTargets.watched(target, whole, drivers.context()));
        }
        check.accept(targets);
        List<Finding> warnings = all.stream()
                .flatMap(each -> each.warnings().stream())
                .distinct()
                .toList();
        TestBed testBed = TestBed.NONE.plus(
                all.stream().flatMap(each -> each.testBed().stream()).toList());
        return Optional.of(new Ready(targets, warnings, all.get(0).versions(), testBed, described));
    }

    private void begin() throws IOException, InterruptedException {
        Map<String, Map<Integer, Share>> split = drivers.split(plan);
        List<DriverProblem> problems = new ArrayList<>();
        Map<String, Link> links = drivers.open(plan, () -> stopped, problems::add);
        if (!problems.isEmpty() && !stopped) {
            throw problems.get(0);
        }
        links.forEach((name, link) -> {
            Map<Integer, Share> shares = requireNonNull(split.get(name));
            ClockOffsets.Offset offset = link.offset();
            DriverInfo info = DriverInfo.atStart(name, Split.users(plan, shares), offset.timeOfDay(), offset.error());
            described.add(info);
            if (!shares.isEmpty()) {
                Message order = new Message.Prepare(PackedPlan.of(plan, shares, drivers.context()), info.source());
                members.add(new Member(link.begin(order, note -> say(name, note)), shares));
            }
        });
    }

    private void say(String driver, Message.Note note) {
        (note.waiting() ? waits : (Consumer<String>) listener::note).accept(driver + ": " + note.text());
    }

    @Override
    public List<Watched> watched() {
        return watched;
    }

    @Override
    public Duration lead() {
        return LEAD;
    }

    @Override
    public void start() {
        long warmup = System.nanoTime() - clock.now() + clock.firstSecond() * RunClock.SECOND;
        members.forEach(member -> member.job.send(
                new Message.Start(warmup, member.job.link().offset().nanos())));
    }

    /** This process makes no orders, so it is no driver. */
    @Override
    public List<MonitorInfo> withDrivers(List<MonitorInfo> here) {
        return Stream.concat(
                        monitors.stream(),
                        here.stream().filter(monitor -> !monitor.kind().equals(Resources.DRIVER)))
                .toList();
    }

    @Override
    public Readings withDrivers(Readings here) {
        Readings all = new Readings(new ArrayList<>(), new ArrayList<>());
        readings.add(here);
        readings.forEach(each -> {
            all.samples().addAll(each.samples());
            all.rows().addAll(each.rows());
        });
        readings.clear();
        all.samples().removeIf(sample -> sample.source().equals(Resources.DRIVER));
        all.rows().removeIf(row -> row.source().equals(Resources.DRIVER));
        return all;
    }

    @Override
    public void measureFrom(int second) {
        clock.measureFrom(second);
        members.forEach(member -> member.job.send(new Message.MeasureFrom(second)));
    }

    @Override
    public Optional<Progress> next() throws InterruptedException {
        if (ended) {
            return Optional.empty();
        }
        // The monitors and the warm-up's limit need their turn in every second, also while a driver is away.
        long until = (RunClock.secondOf(clock.now()) + 1) * RunClock.SECOND + RunClock.SECOND / 2;
        BooleanSupplier isOver = () -> elapsed >= clock.endSecond();
        for (Member member : members) {
            if (member.took == null && !isOver.getAsBoolean()) {
                member.took = member.job
                        .await(Message.Took.class, () -> clock.now() > until || isOver.getAsBoolean())
                        .orElse(null);
            }
        }
        if (members.stream().allMatch(member -> member.took != null)) {
            return Optional.of(addSecond());
        }
        if (members.stream().anyMatch(member -> member.job.failure().isPresent())) {
            losses().forEach(loss -> listener.note(Sentences.of(loss) + " Stopping the others."));
            stop();
        } else if (!isOver.getAsBoolean()) {
            return Optional.of(new Progress(List.of(), List.of()));
        }
        ended = true;
        return Optional.of(new Progress(List.of(), stalls.takeLast()));
    }

    private Progress addSecond() {
        Map<Integer, List<Second>> byTarget = new TreeMap<>();
        for (Member member : members) {
            Message.Took took = requireNonNull(member.took);
            member.took = null;
            List<Second> seconds =
                    took.seconds().stream().map(PackedSecond::unpack).toList();
            seconds.forEach(second -> byTarget.computeIfAbsent(second.target(), key -> new ArrayList<>())
                    .add(second));
            stalls.addSeconds(member.name(), seconds);
            stalls.add(member.name(), took.stalls());
            readings.add(took.readings());
            // The last second of the warm-up closes its call times, so that must be known by then.
            if (took.zero() != clock.zeroSecond() && elapsed + 1 >= clock.zeroSecond()) {
                member.unawareUntil = elapsed + 1;
            }
        }
        elapsed++;
        Stream<Second> sums = byTarget.values().stream().map(shares -> ShareSums.second(shares, RunPlan.CALLS));
        return new Progress(sums.toList(), stalls.take());
    }

    @Override
    public Conduct conduct() throws InterruptedException {
        Conduct all = new Conduct(new ArrayList<>(), new ArrayList<>());
        for (Member member : members) {
            await(member, Message.Measured.class).ifPresent(measured -> {
                all.warnings().addAll(measured.conduct().warnings());
                all.pauses().addAll(measured.conduct().pauses());
                readings.add(measured.readings());
            });
            if (member.unawareUntil >= clock.zeroSecond()) {
                // Its load was not the planned one in that time, which spoils a run as a pause does.
                int seconds = member.unawareUntil - clock.zeroSecond() + 1;
                all.warnings().add(Kind.DRIVER_TOLD_LATE.of(member.name(), seconds));
                all.pauses().add(new Pause(0, seconds));
            }
        }
        return all;
    }

    @Override
    public Map<String, Roaring64NavigableMap> drain() throws IOException, InterruptedException {
        Map<String, Roaring64NavigableMap> ids = new TreeMap<>();
        for (Member member : members) {
            member.audited = await(member, Message.Audited.class).orElse(null);
            if (member.audited != null) {
                givenTwice += ShareSums.addIds(OrderIdBytes.parse(member.audited.ids()), ids);
            }
        }
        return ids;
    }

    @Override
    public Outcome audit() {
        List<ShareSums.Audited> audits = new ArrayList<>();
        List<RunInfo.ErrorKind> errors = new ArrayList<>();
        Set<Finding> warnings = new LinkedHashSet<>(losses());
        Set<String> lost = new HashSet<>();
        for (Member member : members) {
            if (member.audited == null) {
                lost.add(member.name());
            } else {
                Outcome own = member.audited.outcome();
                int later = clock.zeroSecond() - member.audited.zero();
                RunInfo.Audit audit = own.audit().countedFrom(later, new Window(Integer.MIN_VALUE, Integer.MAX_VALUE));
                Stream<TargetPlan> driven = member.shares.keySet().stream().map(plan.targets()::get);
                audits.add(new ShareSums.Audited(
                        audit, driven.map(TargetPlan::name).toList()));
                errors.addAll(own.errors());
                warnings.addAll(own.warnings());
            }
        }
        Stream<DriverInfo> all = described.stream().map(driver -> driver.ended(!lost.contains(driver.name())));
        RunInfo.Audit audit = ShareSums.audit(audits, members.size(), givenTwice);
        return new Outcome(audit, ShareSums.errors(errors), List.copyOf(warnings), all.toList());
    }

    private <T extends Message> Optional<T> await(Member member, Class<T> type) throws InterruptedException {
        try (Waiting waiting = new Waiting("the driver " + member.name() + " to finish", waits)) {
            return member.job.await(type, () -> false);
        }
    }

    private List<Finding> losses() {
        return members.stream()
                .flatMap(member -> member.job.failure().stream()
                        .map(failure -> Kind.DRIVER_LOST.of(
                                member.name(), failure.text().replace('\n', ' '))))
                .toList();
    }

    /** All must end with the same second, since that one carries what was still open. */
    @Override
    public void stop() {
        stopped = true;
        while (clock.isStarted()
                && !clock.isOver()
                && Math.floorMod(clock.now(), RunClock.SECOND) > LAST_MOMENT_TO_STOP) {
            LockSupport.parkNanos(RunClock.SECOND / 100);
        }
        clock.stop();
        for (Member member : members) {
            member.job.send(new Message.Stop());
            if (plan.seconds() > 0) {
                member.job.hurry();
            }
        }
    }

    @Override
    public void close() {
        RemoteJob.release(members.stream().map(member -> member.job).toList());
    }
}
