package dvdstore.driver.order;

import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.Share;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.internal.Stall;
import dvdstore.store.Call;
import dvdstore.store.Draws;
import dvdstore.store.Shard;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** The users of one target, and what they share. */
public final class Crowd {
    private final String name;
    private final RunClock clock;
    private final Activity activity;
    private final StallWatch stalls;
    private final long thinkNanos;
    private final int threads;
    private final Share share;
    private final List<Ledger> ledgers;
    private final LongConsumer orderListener;
    private final Recorder recorder;
    private final Optional<Schedule> schedule;
    private final List<Shopper> shoppers;

    /**
     * @param ledgers one for each store
     * @param orderListener hears each completed order's microseconds
     */
    public Crowd(RunPlan plan, int target, Mix mix, RunClock clock, List<Ledger> ledgers, LongConsumer orderListener) {
        TargetPlan own = plan.targets().get(target);
        this.share = Share.of(own, plan.shard());
        Shard shard = share.shard();
        this.threads = own.threads();
        this.name = own.name();
        this.clock = clock;
        this.activity = new Activity(own.profile(), clock);
        this.thinkNanos = own.settings().get(Setting.THINK_TIME).toNanos();
        this.ledgers = ledgers;
        this.orderListener = orderListener;
        recorder = new Recorder(
                target,
                clock,
                this::activeHere,
                () -> shoppers().stream().flatMap(shopper -> shopper.underWay().stream()));
        stalls = new StallWatch(target, clock.firstSecond() * RunClock.SECOND);
        // Shards and targets take turns, so that they do not all fire at the same instant.
        double turn = (double) target / plan.targets().size();
        double phase = (shard.index() + turn) / shard.count();
        schedule = own.settings()
                .find(Setting.RATE)
                .map(rate -> new Schedule(activity, rate * share.ofRate(), phase, clock.firstSecond()));
        long targetSeed = Draws.hash(plan.settings().get(Setting.SEED), target);
        // Not from the run's seed: a repeated run needs names that no run has used.
        String nameStart = "n" + Long.toUnsignedString(new SecureRandom().nextLong(), Character.MAX_RADIX);
        long rampStart = clock.firstSecond() * RunClock.SECOND;
        double rampNanos = plan.rampSeconds() * RunClock.SECOND;
        IntFunction<Shopper> shopper = user -> {
            OrderScript script = new OrderScript(mix, Draws.hash(targetSeed, user), nameStart + "u" + user + "o");
            long start = rampStart + (long) (rampNanos * (user + turn) / threads);
            return new Shopper(this, user, script, user % ledgers.size() + 1, start);
        };
        shoppers = IntStream.range(0, threads)
                .filter(shard::owns)
                .mapToObj(shopper)
                .toList();
    }

    public List<Shopper> shoppers() {
        return shoppers;
    }

    public RunClock clock() {
        return clock;
    }

    /** The oldest second that was not handed out yet. It must be over. */
    public Second takeSecond() {
        Second second = recorder.take();
        schedule.ifPresent(due -> due.settle(second, second.elapsed() + 1 == clock.endSecond()));
        return second;
    }

    /** Those that have ended since the last call, and the one that is going on. */
    public List<Stall> takeStalls() {
        return stalls.take(clock.now());
    }

    public List<RunInfo.ErrorKind> errors() {
        return recorder.errors();
    }

    Activity activity() {
        return activity;
    }

    /** Of all shards. At a set rate a step lowers the rate, and every user stays. */
    int usersAtWork(long second) {
        return schedule.isPresent() && activity.share(second) > 0 ? threads : activity.users(second, threads);
    }

    private int activeHere(int second) {
        return share.among(usersAtWork(second));
    }

    long thinkNanos() {
        return thinkNanos;
    }

    Optional<Schedule> schedule() {
        return schedule;
    }

    void userStarted() {
        recorder.userStarted();
    }

    void acknowledged(int store, long orderId) {
        ledgers.get(store - 1).add(orderId, (int) RunClock.secondOf(clock.now()));
    }

    void orderBegan(long now) {
        stalls.orderBegan(now);
        schedule.ifPresent(due -> due.count(now, 1));
    }

    void callSucceeded(long now) {
        stalls.callSucceeded(now, false);
    }

    void completed(OrderLog log, long now, boolean rolledBack) {
        stalls.callSucceeded(now, true);
        schedule.ifPresent(due -> due.count(now, -1));
        recorder.completed(log, rolledBack);
        orderListener.accept(log.micros());
    }

    void failed(OrderLog log, long now, Call call, Answer.Failed failure) {
        stalls.orderFailed(now);
        schedule.ifPresent(due -> due.count(now, -1));
        recorder.failed(log, name, call, failure);
    }
}
