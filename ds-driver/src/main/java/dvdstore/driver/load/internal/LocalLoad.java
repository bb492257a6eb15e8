package dvdstore.driver.load.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.driver.RunListener;
import dvdstore.driver.gatling.Users;
import dvdstore.driver.internal.Leases;
import dvdstore.driver.internal.Reach;
import dvdstore.driver.internal.ReachedTarget;
import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.order.Crowd;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.Share;
import dvdstore.driver.system.internal.Waiting;
import dvdstore.report.RunInfo;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.format.internal.TestBed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Users in this process. */
public final class LocalLoad implements Load {
    /** With a full disk or a database that is away, after Ctrl-C was spent on ending a run without a duration. */
    public static final Duration PATIENCE_AFTER_STOP = Duration.ofMinutes(4);

    private static final Duration HURRIED_DRAIN = Duration.ofSeconds(5);
    private static final Duration LEAD = Duration.ofMillis(300);

    private final RunPlan plan;
    private final String version;
    private final Function<TargetPlan, Reach> reach;
    private final RunClock clock;
    private final RunListener listener;
    private final Consumer<String> waits;
    private final Auditor auditor = new Auditor();
    private final Leases leases = new Leases();
    private final List<Crowd> crowds = new ArrayList<>();
    private @Nullable Users users;
    private @Nullable SelfWatch watch;
    private int elapsed;
    private volatile boolean stopped;

    public LocalLoad(
            RunPlan plan, String version, Function<TargetPlan, Reach> reach, RunClock clock, RunListener listener) {
        this.plan = plan;
        this.version = version;
        this.reach = reach;
        this.clock = clock;
        this.listener = listener;
        this.waits = RunHooks.of(listener)::waiting;
        this.elapsed = clock.firstSecond();
    }

    @Override
    public Optional<Ready> prepare(Consumer<List<RunInfo.Target>> check) throws IOException, InterruptedException {
        List<ReachedTarget> targets = new ArrayList<>();
        try (Waiting all = new Waiting("the targets to answer", waits)) {
            for (TargetPlan target :
                    plan.targets().stream().filter(Share::isHere).toList()) {
                all.nowFor(target.name() + " to answer");
                Optional<ReachedTarget> reached =
                        all.until(() -> reach.apply(target).target(), () -> stopped);
                if (reached.isEmpty()) {
                    return Optional.empty();
                }
                targets.add(reached.get());
            }
        }
        List<RunInfo.Target> described = targets.stream()
                .map(target -> target.describe(
                        Share.of(target.plan(), plan.shard())
                                .among(target.plan().threads()),
                        plan.shard()))
                .toList();
        check.accept(described);
        TestBed testBed = TestBedSurvey.collect(plan, targets, version);
        connect(targets);
        List<Finding> warnings = targets.stream()
                .flatMap(target -> Stream.concat(target.findings().stream(), target.smallPool(plan.targets()).stream()))
                .distinct()
                .toList();
        return Optional.of(new Ready(described, warnings, versions(), testBed, List.of()));
    }

    private void connect(List<ReachedTarget> targets) {
        users = new Users();
        List<String> names = plan.targets().stream().map(TargetPlan::name).toList();
        try (Waiting waiting = new Waiting("the users to connect", waits)) {
            for (ReachedTarget target : targets) {
                int index = names.indexOf(target.plan().name());
                LongConsumer orders = micros -> listener.order(index, micros);
                Crowd crowd = new Crowd(plan, index, target.mix(), clock, auditor.ledgers(target), orders);
                crowds.add(crowd);
                users.add(target, crowd);
            }
            // Behind the users, who must not go without a connection for it.
            targets.forEach(leases::take);
            users.start();
        }
    }

    private Map<String, String> versions() {
        String os = System.getProperty("os.name") + " " + System.getProperty("os.arch") + ", "
                + Runtime.getRuntime().availableProcessors() + " cores";
        String java = System.getProperty("java.vendor") + " " + Runtime.version();
        return new TreeMap<>(Map.of("ds", version, "java", java, "os", os));
    }

    @Override
    public List<Watched> watched() {
        return requireNonNull(users).watched();
    }

    @Override
    public Duration lead() {
        return LEAD;
    }

    @Override
    public void start() {
        watch = new SelfWatch(clock);
    }

    @Override
    public void measureFrom(int second) {
        clock.measureFrom(second);
    }

    @Override
    public Optional<Progress> next() {
        long end = (elapsed + 1L) * RunClock.SECOND;
        while (elapsed < clock.endSecond() && clock.now() < end) {
            // Waits on Gatling's future, so that its failure is thrown here.
            if (requireNonNull(users).awaitLeaving(Duration.ofNanos(Math.min(end - clock.now(), RunClock.SECOND)))
                    && !clock.isOver()) {
                throw new IllegalStateException("Gatling ended before the run did");
            }
        }
        if (elapsed >= clock.endSecond()) {
            return Optional.empty();
        }
        requireNonNull(watch).second(elapsed++);
        return Optional.of(new Progress(
                crowds.stream().map(Crowd::takeSecond).toList(),
                crowds.stream().flatMap(crowd -> crowd.takeStalls().stream()).toList()));
    }

    @Override
    public Conduct conduct() {
        try (SelfWatch ended = requireNonNull(watch)) {
            return new Conduct(
                    ended.seen(requireNonNull(users).wakeUps(), crowds).warnings(), ended.pauses());
        }
    }

    @Override
    public Map<String, Roaring64NavigableMap> drain() {
        Duration longest = plan.targets().stream()
                .map(target -> target.settings().get(Setting.TIMEOUT))
                .max(Comparator.naturalOrder())
                .orElseThrow()
                .plus(HURRIED_DRAIN);
        try (Users leaving = requireNonNull(users);
                Waiting waiting = new Waiting("the last calls to be answered", waits)) {
            users = null;
            boolean left = false;
            while (!left && !waiting.hasLasted(wasInterrupted() ? HURRIED_DRAIN : longest)) {
                left = leaving.awaitLeaving(Duration.ofSeconds(1));
            }
        }
        return auditor.acknowledged();
    }

    @Override
    public Outcome audit() throws InterruptedException {
        List<Finding> warnings = new ArrayList<>();
        try (Waiting waiting = new Waiting("the audit", waits)) {
            Duration patience = stopped ? PATIENCE_AFTER_STOP : Waiting.FOR_A_SERVER;
            RunInfo.Audit audit = auditor.audit(patience, this::wasInterrupted, waits, warnings::add);
            RunInfo.Audit counted =
                    audit.countedFrom(clock.zeroSecond(), new Window(Integer.MIN_VALUE, Integer.MAX_VALUE));
            Stream<RunInfo.ErrorKind> errors = crowds.stream().flatMap(crowd -> crowd.errors().stream());
            return new Outcome(counted, errors.toList(), warnings, List.of());
        }
    }

    @Override
    public void stop() {
        stopped = true;
        clock.stop();
    }

    /** Being stopped is the normal end of a run without a duration. */
    private boolean wasInterrupted() {
        return stopped && plan.seconds() > 0;
    }

    @Override
    public void close() {
        try (leases;
                Users left = users;
                SelfWatch ended = watch) {
            clock.stop();
        }
    }
}
