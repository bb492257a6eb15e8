package dvdstore.driver.order;

import dvdstore.driver.settings.Profile;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.store.Call;
import dvdstore.store.Draws;
import dvdstore.store.Shard;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** The users of one target, and what they share. */
public final class Crowd {
    private final String name;
    private final RunClock clock;
    private final Profile profile;
    private final long thinkNanos;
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
        Shard shard = plan.shard();
        this.name = own.name();
        this.clock = clock;
        this.profile = own.profile();
        this.thinkNanos = own.settings().get(Setting.THINK_TIME).toNanos();
        this.ledgers = ledgers;
        this.orderListener = orderListener;
        recorder = new Recorder(target, profile, clock);
        // Shards and targets take turns, so that they do not all fire at the same instant.
        double phase = (shard.index() + (double) target / plan.targets().size()) / shard.count();
        schedule = own.settings()
                .find(Setting.RATE)
                .map(rate -> new Schedule(profile, rate / shard.count(), phase, clock.firstSecond()));
        long targetSeed = Draws.hash(plan.settings().get(Setting.SEED), target);
        // Not from the run's seed: a repeated run needs names that no run has used.
        String nameStart = "n" + Long.toUnsignedString(new SecureRandom().nextLong(), Character.MAX_RADIX);
        double rampNanos = plan.rampSeconds() * RunClock.SECOND;
        shoppers = IntStream.range(0, own.threads())
                .filter(shard::owns)
                .mapToObj(user -> new Shopper(
                        this,
                        new OrderScript(mix, Draws.hash(targetSeed, user), nameStart + "u" + user + "o"),
                        user % ledgers.size() + 1,
                        clock.firstSecond() * RunClock.SECOND
                                + (long) (rampNanos
                                        * (user
                                                + (double) target
                                                        / plan.targets().size())
                                        / own.threads())))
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

    public List<RunInfo.ErrorKind> errors() {
        return recorder.errors();
    }

    Profile profile() {
        return profile;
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

    void completed(OrderLog log, OrderLog.End end) {
        recorder.record(log, end);
        orderListener.accept(log.micros());
    }

    void failed(OrderLog log, Call call, Answer.Failed failure) {
        recorder.record(
                log, call == Call.PURCHASE && failure.mayHaveHappened() ? OrderLog.End.UNKNOWN : OrderLog.End.FAILED);
        recorder.error(name, call, failure);
    }
}
