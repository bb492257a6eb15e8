package dvdstore.report.analysis.internal;

import dvdstore.report.Events;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.internal.LongStall;
import dvdstore.report.internal.Metric;
import dvdstore.report.internal.MetricUse;
import dvdstore.report.internal.Steady;
import dvdstore.store.internal.Schemas;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Reasons to distrust a result, in plain words. */
final class Warnings {
    /** Below this many, a share is mostly chance. */
    private static final int ENOUGH = 200;

    private static final double BUSY_DRIVER_PERCENT = 70;

    /** A stall is told from a slow call if it is this long, and as long as so many usual orders. */
    private static final double SUSPECT_STALL_MILLIS = 250;

    private static final int SUSPECT_STALL_ORDERS = 3;

    private static final double SUSPECT_DRIFT_PERCENT = 15;
    private static final double SUSPECT_STOLEN_PERCENT = 5;

    private final Set<String> warnings = new LinkedHashSet<>();

    private Warnings() {}

    static List<String> of(
            RunInfo info,
            List<Result.Target> targets,
            List<EventWindows> events,
            List<Resources.Use> uses,
            List<MetricUse> metrics,
            Steady steady,
            List<LongStall> stalls) {
        Warnings all = new Warnings();
        int seconds = targets.get(0).figures().measuredSeconds();
        all.aboutRun(info, seconds);
        for (int i = 0; i < targets.size(); i++) {
            Result.Target target = targets.get(i);
            all.aboutTarget(info.targets().get(i), target, targets.size() == 1 ? "" : target.name() + ": ");
        }
        if (targets.size() > 1) {
            all.aboutDrift(steady, "");
        }
        all.aboutStalls(stalls, targets);
        events.forEach(event -> all.aboutEvent(event, targets));
        uses.forEach(use -> all.aboutResource(use, seconds));
        metrics.forEach(all::aboutStolenTime);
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
        aboutDrift(target.steady(), name);
        double rollbacks = 100.0 * figures.rollbacks() / figures.orders();
        // One product in 250 is short in a fresh store.
        double lines = Double.parseDouble(String.valueOf(asked.settings().getOrDefault("line-items", 5)));
        double expectedRollbacks = 100 * (1 - Math.pow(0.996, lines));
        when(
                figures.orders() >= ENOUGH && rollbacks > 2 * expectedRollbacks + 3,
                name + Text.percent(rollbacks) + " of the orders met insufficient stock, where about "
                        + Text.percent(expectedRollbacks)
                        + " is usual. A rollback is cheaper than a purchase; "
                        + (Schemas.isOriginal(asked.manifest())
                                ? "restore a snapshot of the fresh load."
                                : "run ds reset."));
        // Only DVD Store's databases on PostgreSQL report this setting.
        String cause = asked.database()
                        .settings()
                        .getOrDefault("default_text_search_config", "simple")
                        .endsWith("simple")
                ? ""
                : " DVD Store's routines miss many words, for its own driver too, unless default_text_search_config is simple.";
        emptySearches(figures, "browse", asked.expectedEmptyBrowses(), name, cause);
        emptySearches(figures, "searchReviews", 0, name, cause);
        when(
                figures.orders() > 0 && Objects.equals(target.rateReached(), false),
                name + "The rate of " + Text.count(asked.rate()) + " OPM was not reached: "
                        + Text.count(figures.opmWhileActive()) + ". The target is saturated, or needs more --threads.");
        when(
                figures.unstartedOrders() > 0,
                name + Text.count(figures.unstartedOrders())
                        + " orders were due and never started. Their wait so far is in the response times.");
    }

    private void aboutDrift(Steady steady, String name) {
        boolean opm = steady.opmDrifts();
        double drift = opm ? steady.driftPercent() : steady.meanDriftPercent();
        when(
                opm || steady.meanDrifts(),
                name + "The load was not steady: " + (opm ? "OPM" : "the mean response time")
                        + (drift > 0 ? " rose by " : " fell by ") + Text.percent(Math.abs(drift)) + " +/- "
                        + Text.percent(opm ? steady.marginPercent() : steady.meanMarginPercent())
                        + ", going by its trend outside any event. Use a longer warm-up or --warmup auto, or keep the level part with ds report --from.");
        when(
                steady.verdict() == null && Math.abs(steady.driftPercent()) >= SUSPECT_DRIFT_PERCENT,
                name + "The trend of OPM outside any event is " + Text.change(steady.driftPercent()) + " +/- "
                        + Text.percent(steady.marginPercent())
                        + ", so the run is too short to tell a drift from noise. Measure for longer.");
    }

    private void aboutStalls(List<LongStall> stalls, List<Result.Target> targets) {
        for (Result.Target target : targets) {
            double suspect = Math.max(
                    SUSPECT_STALL_MILLIS,
                    SUSPECT_STALL_ORDERS * target.figures().orderMillis().p50());
            stalls.stream()
                    .filter(stall ->
                            stall.event() == null && stall.target().equals(target.name()) && stall.millis() >= suspect)
                    .findFirst()
                    .ifPresent(stall -> warnings.add(target.name() + " stalled for " + Text.count(stall.millis())
                            + " ms at " + Text.figure(stall.start()) + " s, outside any event."));
        }
    }

    private void emptySearches(Result.Figures figures, String name, double expected, String target, String cause) {
        Result.Call call = figures.calls().get(name);
        if (call != null && call.count() >= ENOUGH) {
            double empty = 100.0 * call.empty() / call.count();
            when(
                    empty > expected + 20,
                    target + Text.percent(empty) + " of the " + name + " calls found nothing, where about "
                            + Text.percent(expected)
                            + " is usual at this size. An empty search is cheap, which inflates OPM." + cause);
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

    private void aboutStolenTime(MetricUse use) {
        when(
                use.name().equals(Metric.STOLEN.name()) && use.mean() >= SUSPECT_STOLEN_PERCENT,
                "The hypervisor held back " + Text.percent(use.mean()) + " of the CPU time of " + use.source()
                        + " (stolen time), so other work on its host affects these figures.");
    }

    private void aboutEvent(EventWindows windows, List<Result.Target> targets) {
        Events.Event event = windows.event();
        String name = "The event \"" + event.name() + "\"";
        Integer status = event.status();
        when(
                status != null && status != 0,
                name + " failed: its command ended with status " + status
                        + ". Its figures may not show what it was meant to do.");
        when(
                Double.isNaN(event.end()) || event.end() > windows.during().to() + 1,
                name
                        + " had not ended when the measurement did, so its figures cover only its start. Raise the duration.");
        when(
                windows.before().length() > 0
                        && windows.before().to() < windows.touched().from(),
                name + " is compared with seconds " + windows.before().from() + " to "
                        + windows.before().to() + ", because "
                        + windows.unrecovered()
                                .map(earlier -> "the load had not recovered from the event \"" + earlier
                                        + "\". Its changes include what was left of that.")
                                .orElse("there were fewer than " + EventWindows.SHORTEST_BASELINE
                                        + " undisturbed seconds right before it."));
        List<String> leftOut = IntStream.range(0, targets.size())
                .filter(target -> !windows.comparable().contains(target))
                .mapToObj(target -> targets.get(target).name())
                .toList();
        when(
                !leftOut.isEmpty() && windows.during().length() > 0,
                name + " has totals without " + String.join(", ", leftOut)
                        + ", whose load was not the same before and during it.");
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
