package dvdstore.report;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reasons to distrust a result, in plain words. */
final class Warnings {
    /** Below this many, a share is mostly chance. */
    private static final int ENOUGH = 200;

    private static final double BUSY_DRIVER_PERCENT = 70;

    private final Set<String> warnings = new LinkedHashSet<>();

    private Warnings() {}

    static List<String> of(
            RunInfo info, List<Result.Target> targets, List<EventWindows> events, List<Resources.Use> uses) {
        Warnings all = new Warnings();
        int seconds = targets.get(0).figures().measuredSeconds();
        all.aboutRun(info, seconds);
        for (int i = 0; i < targets.size(); i++) {
            all.aboutTarget(
                    info.targets().get(i),
                    targets.get(i),
                    targets.size() == 1 ? "" : targets.get(i).name() + ": ");
        }
        events.forEach(all::aboutEvent);
        uses.forEach(use -> all.aboutResource(use, seconds));
        return List.copyOf(all.warnings);
    }

    private void aboutRun(RunInfo info, int seconds) {
        RunInfo.Ending ending = info.ending();
        if (ending == null) {
            warnings.add("The run was killed or is still going: this covers its first " + seconds
                    + " measured seconds, without an audit.");
        } else {
            when(!ending.complete(), "The run was cut short after " + seconds + " measured seconds.");
            Long lost = ending.audit().lost();
            when(
                    lost != null && lost > 0,
                    lost
                            + " acknowledged orders were lost: they are not in the database, or their id was given out twice.");
            warnings.addAll(ending.warnings());
        }
        warnings.addAll(info.warnings());
        info.targets().stream()
                .mapToInt(RunInfo.Target::cycleSeconds)
                .filter(cycle -> cycle > 0 && seconds % cycle != 0)
                .forEach(cycle -> warnings.add("The " + seconds + " measured seconds are not whole cycles of " + cycle
                        + " s, so OPM depends on where in a burst the run ended."));
    }

    private void aboutTarget(RunInfo.Target asked, Result.Target target, String name) {
        Result.Figures figures = target.figures();
        when(
                !target.database().notDurable().isEmpty(),
                name + "Commits are not durable ("
                        + String.join(", ", target.database().notDurable()) + "), which inflates OPM.");
        when(figures.orders() == 0, name + "No order was completed in the measured time.");
        when(
                figures.failedOrders() > 0,
                name + Text.count(figures.failedOrders()) + " orders failed (" + Text.percent(figures.failedPercent())
                        + "). They are in neither OPM nor the response times.");
        when(
                figures.unknownPurchases() > 0,
                name + Text.count(figures.unknownPurchases())
                        + " purchases were never answered, and may or may not be in the database.");
        double rollbacks = 100.0 * figures.rollbacks() / figures.orders();
        // One product in 250 is short in a fresh store.
        double expectedRollbacks = 100
                * (1
                        - Math.pow(
                                0.996,
                                Double.parseDouble(
                                        String.valueOf(asked.settings().getOrDefault("line-items", 5)))));
        when(
                figures.orders() >= ENOUGH && rollbacks > 2 * expectedRollbacks + 3,
                name + Text.percent(rollbacks) + " of the orders met insufficient stock, where about "
                        + Text.percent(expectedRollbacks)
                        + " is usual. A rollback is cheaper than a purchase; run ds reset.");
        emptySearches(figures, "browse", asked.expectedEmptyBrowses(), name);
        emptySearches(figures, "searchReviews", 0, name);
        when(
                asked.rate() > 0
                        && figures.orders() > 0
                        && figures.opmWhileActive()
                                < 0.98 * asked.rate() - 60.0 * asked.threads() / target.activeSeconds(),
                name + "The rate of " + Text.count(asked.rate()) + " OPM was not reached: "
                        + Text.count(figures.opmWhileActive()) + ". The target is saturated, or needs more --threads.");
        when(
                figures.unstartedOrders() > 0,
                name + Text.count(figures.unstartedOrders())
                        + " orders were due and never started. Their wait so far is in the response times.");
    }

    private void emptySearches(Result.Figures figures, String name, double expected, String target) {
        Result.Call call = figures.calls().get(name);
        if (call != null && call.count() >= ENOUGH) {
            double empty = 100.0 * call.empty() / call.count();
            when(
                    empty > expected + 20,
                    target + Text.percent(empty) + " of the " + name + " calls found nothing, where about "
                            + Text.percent(expected)
                            + " is usual at this size. An empty search is cheap, which inflates OPM.");
        }
    }

    private void aboutResource(Resources.Use use, int seconds) {
        when(
                use.coveredSeconds() < seconds - 2,
                "The monitor " + use.source() + " covers only " + use.coveredSeconds() + " of the " + seconds
                        + " measured seconds.");
        when(
                use.kind().equals(Resources.DRIVER) && use.cpuPercent() > BUSY_DRIVER_PERCENT,
                "The " + use.source() + " used " + Text.percent(use.cpuPercent())
                        + " of its machine's CPU, so it may be the limit. Split the run with --shard.");
    }

    private void aboutEvent(EventWindows windows) {
        Events.Event event = windows.event();
        String name = "The event " + event.name();
        Integer status = event.status();
        when(status != null && status != 0, name + " failed: its command ended with status " + status + ".");
        when(
                Double.isNaN(event.end()) || event.end() > windows.during().to() + 1,
                name + " had not ended when the measurement did.");
        when(
                windows.before().to() < windows.during().from(),
                name + " is compared with seconds " + windows.before().from() + " to "
                        + windows.before().to() + ", because OPM had not settled since the event before it.");
        when(
                windows.hasShortBaseline(),
                name + " has less than " + EventWindows.SHORTEST_BASELINE + " calm seconds before it to compare with.");
    }

    private void when(boolean applies, String warning) {
        if (applies) {
            warnings.add(warning);
        }
    }
}
