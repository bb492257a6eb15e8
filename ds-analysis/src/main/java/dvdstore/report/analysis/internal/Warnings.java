package dvdstore.report.analysis.internal;

import static java.util.Collections.frequency;
import static java.util.Comparator.comparing;

import dvdstore.report.Events;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Finding.Scope;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.LongStall;
import dvdstore.report.internal.Steady;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.store.internal.Schemas;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the reasons to distrust a run. */
final class Warnings {
    /** Below this many, a share is mostly chance. */
    private static final int ENOUGH = 200;

    private static final double BUSY_DRIVER_PERCENT = 70;

    /** A stall is told from a slow call if it is this long, and as long as so many usual orders. */
    private static final double SUSPECT_STALL_MILLIS = 250;

    private static final int SUSPECT_STALL_ORDERS = 3;
    private static final double SUSPECT_DRIFT_PERCENT = 15;
    private static final double SUSPECT_STOLEN_PERCENT = 5;

    private final RawRun run;
    private final RunInfo info;
    private final List<Result.Target> targets;
    private final IntPredicate failuresExplain;
    private final int seconds;
    private final Set<Finding> warnings = new LinkedHashSet<>();
    private final List<Finding> found = new ArrayList<>();

    /** @param failuresExplain for a target's index, whether it would have reached its rate had no order failed */
    Warnings(RawRun run, List<Result.Target> targets, IntPredicate failuresExplain) {
        this.failuresExplain = failuresExplain;
        this.run = run;
        info = run.info();
        this.targets = targets;
        seconds = targets.get(0).figures().measuredSeconds();
    }

    List<Finding> all(List<EventWindows> events, List<Resources.Use> uses, Steady steady, List<LongStall> stalls) {
        about(Scope.RUN, "", this::ofRun);
        for (int i = 0; i < targets.size(); i++) {
            RunInfo.Target asked = info.targets().get(i);
            Result.Target target = targets.get(i);
            about(Scope.TARGET, targets.size() == 1 ? "" : target.name(), () -> ofTarget(asked, target));
        }
        about(Scope.RUN, "", () -> ofDrift(targets.size() > 1 ? steady : Steady.UNKNOWN));
        targets.forEach(target -> about(Scope.TARGET, target.name(), () -> ofStalls(stalls, target)));
        events.forEach(event -> about(Scope.EVENT, event.event().name(), () -> ofEvent(event)));
        uses.forEach(use -> about(Scope.SOURCE, use.source(), () -> ofResource(use)));
        run.metrics().sources().forEach(source -> about(Scope.SOURCE, source, () -> ofStolenTime(source)));
        warnings.addAll(HypervisorWarnings.of(run.metrics(), new Window(0, seconds), events));
        return List.copyOf(warnings);
    }

    private void ofRun() {
        RunInfo.Ending ending = info.ending();
        if (ending == null) {
            Optional<String> state = run.isRunning().map(lives -> lives ? "running" : "killed");
            found.add(Kind.RUN_KILLED.of(seconds).with("state", state.orElse(null)));
        } else {
            when(!ending.complete(), Kind.RUN_CUT_SHORT.of(seconds));
            Long lost = ending.audit().lost();
            when(lost != null && lost > 0, Kind.LOST_ORDERS.of(lost));
        }
        found.addAll(run.warnings().end());
        found.addAll(run.warnings().start());
        when(info.shard().count() > 1, Kind.ONE_SHARD.of(info.shard().toString()));
        for (RunInfo.Target target : info.targets()) {
            int cycle = target.cycleSeconds();
            when(cycle > 0 && seconds % cycle != 0, Kind.PARTIAL_CYCLE.of(seconds, cycle));
        }
    }

    private void ofTarget(RunInfo.Target asked, Result.Target target) {
        Result.Figures figures = target.figures();
        List<String> notDurable = target.database().notDurable();
        when(!notDurable.isEmpty(), Kind.NOT_DURABLE.of(notDurable));
        when(figures.orders() == 0, Kind.NO_ORDERS.of());
        when(figures.failedOrders() > 0, Kind.FAILED_ORDERS.of(figures.failedOrders(), figures.failedPercent()));
        when(figures.unknownPurchases() > 0, Kind.UNANSWERED_PURCHASES.of(figures.unknownPurchases()));
        ofDrift(target.steady());
        double rollbacks = 100.0 * figures.rollbacks() / figures.orders();
        // One product in 250 is short in a fresh store.
        double lines = Double.parseDouble(String.valueOf(asked.settings().getOrDefault("line-items", 5)));
        double usual = 100 * (1 - Math.pow(0.996, lines));
        when(
                figures.orders() >= ENOUGH && rollbacks > 2 * usual + 3,
                Kind.MANY_ROLLBACKS.of(rollbacks, usual, Schemas.isOriginal(asked.manifest())));
        // Only DVD Store's databases on PostgreSQL report this setting.
        String searchConfig = asked.database().settings().getOrDefault("default_text_search_config", "simple");
        ofSearches(figures, "browse", asked.expectedEmptyBrowses(), !searchConfig.endsWith("simple"));
        ofSearches(figures, "searchReviews", 0, !searchConfig.endsWith("simple"));
        if (figures.orders() > 0 && Objects.equals(target.rateReached(), false)) {
            Long failed = failuresExplain.test(targets.indexOf(target)) ? figures.failedOrders() : null;
            found.add(Kind.RATE_SHORTFALL.of(asked.rate(), figures.opmWhileActive(), failed));
        }
        when(figures.unstartedOrders() > 0, Kind.UNSTARTED_ORDERS.of(figures.unstartedOrders()));
    }

    /** A shift also tilts the line, and one figure's move shows in the other, so only the plainest is named. */
    private void ofDrift(Steady steady) {
        boolean auto = "auto".equals(info.settings().get("warmup"));
        List<String> shifted =
                steady.shifts().stream().map(Steady.Shift::figure).toList();
        Stream<Finding> shifts = steady.shifts().stream()
                .sorted(comparing(shift -> !shift.figure().equals(Figure.OPM.key())))
                .map(shift -> Kind.SHIFT.of(
                        shift.figure(), shift.changePercent(), shift.start(), frequency(shifted, shift.figure()) > 1));
        Stream<Finding> drifts = Stream.of(Map.entry(Figure.OPM, steady.opm()), Map.entry(Figure.MEAN, steady.mean()))
                .filter(drift -> drift.getValue().exceeds(steady.mattersPercent()))
                .map(drift -> Kind.DRIFT.of(drift.getKey().key(), drift.getValue(), auto));
        Stream.concat(shifts, drifts).findFirst().ifPresent(found::add);
        when(
                steady.verdict() == null && Math.abs(steady.driftPercent()) >= SUSPECT_DRIFT_PERCENT,
                Kind.POSSIBLE_DRIFT.of(steady.opm()));
    }

    private void ofStalls(List<LongStall> stalls, Result.Target target) {
        double suspect = Math.max(
                SUSPECT_STALL_MILLIS,
                SUSPECT_STALL_ORDERS * target.figures().orderMillis().p50());
        stalls.stream()
                .filter(stall ->
                        stall.event() == null && stall.target().equals(target.name()) && stall.millis() >= suspect)
                .findFirst()
                .ifPresent(stall -> found.add(Kind.UNMARKED_STALL.of(stall.millis(), stall.start())));
    }

    private void ofSearches(Result.Figures figures, String name, double usual, boolean stemsWords) {
        Result.Call call = figures.calls().get(name);
        if (call != null && call.count() >= ENOUGH) {
            double empty = 100.0 * call.empty() / call.count();
            when(empty > usual + 20, Kind.EMPTY_SEARCHES.of(name, empty, usual, stemsWords));
        }
    }

    private void ofResource(Resources.Use use) {
        int sampleSeconds = run.metrics().sampleSeconds(use.source());
        // A sample that reaches over an end of the load is left out.
        int atEnds = sampleSeconds - 1 + Math.max(0, sampleSeconds - 1 - info.warmupSeconds());
        when(use.coveredSeconds() < seconds - 2 - atEnds, Kind.MONITOR_GAP.of(use.coveredSeconds(), seconds));
        when(
                use.kind().equals(Resources.DRIVER) && use.cpuPercent() > BUSY_DRIVER_PERCENT,
                Kind.BUSY_DRIVER.of(use.cpuPercent()));
    }

    private void ofStolenTime(String source) {
        double percent = run.metrics().mean(source, Metric.STOLEN, new Window(0, seconds));
        when(percent >= SUSPECT_STOLEN_PERCENT, Kind.STOLEN_CPU.of(percent));
    }

    private void ofEvent(EventWindows windows) {
        Events.Event event = windows.event();
        Integer status = event.status();
        when(status != null && status != 0, Kind.EVENT_FAILED.of(status));
        if (!windows.wasMeasured()) {
            found.add(Kind.EVENT_NOT_MEASURED.of());
            return;
        }
        when(Double.isNaN(event.end()) || event.end() > windows.during().to() + 1, Kind.EVENT_UNFINISHED.of());
        Window before = windows.before();
        int shortest = EventWindows.SHORTEST_BASELINE;
        when(
                before.length() > 0 && before.to() < windows.touched().from(),
                Kind.DISTANT_BASELINE.of(
                        before.from(), before.to(), windows.unrecovered().orElse(null), shortest));
        List<String> leftOut = IntStream.range(0, targets.size())
                .filter(target -> !windows.comparable().contains(target))
                .mapToObj(target -> targets.get(target).name())
                .toList();
        when(!leftOut.isEmpty(), Kind.TARGETS_LEFT_OUT.of(leftOut));
        when(!windows.overlapping().isEmpty(), Kind.EVENTS_OVERLAP.of(windows.overlapping()));
        when(windows.hasShortBaseline(), Kind.SHORT_BASELINE.of(shortest));
    }

    /** Gives what the rules find their subject. */
    private void about(Scope scope, String name, Runnable rules) {
        rules.run();
        found.forEach(warning -> warnings.add(warning.about(scope, name)));
        found.clear();
    }

    private void when(boolean applies, Finding warning) {
        if (applies) {
            found.add(warning);
        }
    }
}
