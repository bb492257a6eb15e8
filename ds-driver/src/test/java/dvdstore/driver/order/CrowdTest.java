package dvdstore.driver.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.report.Millis;
import dvdstore.report.Second;
import dvdstore.report.Tally;
import dvdstore.report.Totals;
import dvdstore.store.Call;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Whole runs on an injected clock, against a made-up target. */
class CrowdTest {
    private static final long MILLISECOND = 1_000_000;
    private final Simulation simulation = new Simulation();

    private static Totals total(List<Second> seconds) {
        Totals totals = new Totals(RunPlan.CALLS);
        seconds.forEach(totals::add);
        return totals;
    }

    private static long orders(Second second) {
        return second.tally().get(Tally.Orders.COMPLETED);
    }

    private static Settings forSeconds(int seconds) {
        return Settings.NONE.with(Setting.DURATION, seconds + "s");
    }

    @Test
    void aTileIsActiveFor300And180And240SecondsOfEachCycle() {
        simulation.answerTime = sent -> sent + 50 * MILLISECOND;
        List<List<Second>> targets =
                simulation.run(forSeconds(600).with(Setting.PROFILE, "tile").with(Setting.THREADS, 2));
        for (int from : new int[] {0, 300}) {
            assertThat(targets)
                    .extracting(seconds -> seconds.subList(from, from + 300).stream()
                            .filter(second -> second.activeUsers() == 2)
                            .count())
                    .containsExactly(300L, 180L, 240L);
        }
        assertThat(orders(targets.get(1).get(180)))
                .as("orders under way finish")
                .isBetween(1L, 2L);
        assertThat(total(targets.get(1).subList(181, 300)).orderTimes().getTotalCount())
                .isZero();
    }

    @Test
    void anOrderTakesTheSumOfItsCallsAndThinkTimeSetsThePace() {
        Totals totals = total(simulation
                .run(forSeconds(100).with(Setting.THREADS, 100).with(Setting.THINK_TIME, "0.5"))
                .get(0));
        assertThat(Millis.of(totals.orderTimes()).max()).isEqualTo(2);
        assertThat((double) totals.tally().get(Tally.Orders.COMPLETED))
                .isCloseTo(100 * 100 / 0.502, withinPercentage(2));
    }

    @Test
    void atASetRateAFreezeShowsInTheTimelineAndThePercentiles() {
        simulation.answerTime = sent -> (sent >= 10 * RunClock.SECOND - MILLISECOND && sent < 15 * RunClock.SECOND
                        ? 15 * RunClock.SECOND
                        : sent)
                + MILLISECOND;
        List<Second> seconds =
                simulation.run(forSeconds(30).with(Setting.RATE, 6_000)).get(0);
        assertThat(seconds.stream().filter(second -> orders(second) == 0).map(Second::elapsed))
                .containsExactly(10, 11, 12, 13, 14);
        assertThat(total(seconds).tally().get(Tally.Orders.COMPLETED)).isEqualTo(3_000);
        // A sixth of the orders fell due in the freeze, and each must show its own wait.
        assertThat(total(seconds).orderTimes().getValueAtPercentile(90) / 1e6).isCloseTo(2.1, within(0.2));
        assertThat(Millis.of(total(seconds).orderTimes()).p99()).isGreaterThan(4_600);
    }

    @Test
    void ordersThatWereDueAndNeverStartedAreCounted() {
        simulation.answerTime = sent -> sent >= 5 * RunClock.SECOND ? 99 * RunClock.SECOND : sent + MILLISECOND;
        Totals totals = total(simulation
                .run(forSeconds(10).with(Setting.RATE, 600).with(Setting.THREADS, 2))
                .get(0));
        assertThat(List.of(
                        totals.tally().get(Tally.Orders.COMPLETED),
                        totals.tally().get(Tally.Orders.UNSTARTED)))
                .containsExactly(50L, 48L);
        assertThat(Millis.of(totals.orderTimes()).max()).isCloseTo(5_000, withinPercentage(1));
    }

    @Test
    void aRateHoldsWithinBurstsAndIsSharedByShards() {
        List<Second> seconds = simulation
                .run(forSeconds(10)
                        .with(Setting.RATE, 1_200)
                        .with(Setting.PROFILE, "burst:3s/5s+1s")
                        .with(Setting.SHARD, "1/2")
                        .with(Setting.START_AT, "2026-01-01T00:00:00Z"))
                .get(0);
        assertThat(seconds).extracting(CrowdTest::orders).containsExactly(0L, 10L, 10L, 10L, 0L, 0L, 10L, 10L, 10L, 0L);
        assertThat(seconds.get(1).activeUsers()).isEqualTo(4);
    }

    @Test
    void aFailedOrderIsCountedApartAndItsUserBacksOff() {
        simulation.answers = (call, time) ->
                call == Call.PURCHASE ? new Answer.Failed("connection", "reset", true) : new Answer.Done(1);
        Tally tally = total(
                        simulation.run(forSeconds(20).with(Setting.THREADS, 1)).get(0))
                .tally();
        assertThat(tally.get(Tally.Orders.COMPLETED)).isZero();
        assertThat(tally.get(Tally.Orders.FAILED)).isBetween(20L, 40L).isEqualTo(tally.get(Tally.Orders.UNKNOWN));
    }

    @Test
    void anIdGivenTwiceIsNoticedWithItsTime() {
        Ledger ledger = new Ledger();
        ledger.add(5, 1);
        ledger.add(6, 2);
        ledger.add(6, 9);
        assertThat(ledger.givenTwice()).containsExactly(6L);
        assertThat(ledger.secondOf(6)).isEqualTo(2);
    }
}
