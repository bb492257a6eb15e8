package dvdstore.report.analysis.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Millis;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Timeline;
import dvdstore.report.Totals;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.DriverInfo;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Group;
import dvdstore.report.internal.LongStall;
import dvdstore.report.internal.Steady;
import dvdstore.report.internal.Subject;
import dvdstore.statistics.internal.Uncertain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that follows from a run's raw data. */
public class RunAnalysis {
    private static final int CHART_POINTS = 1_200;
    /** With more targets than this, a line for each could not be read. */
    public static final int MOST_CHARTED_TARGETS = 64;

    private final RawRun raw;
    private final List<Integer> allTargets;
    private final List<Window> chartSteps;
    private final List<EventWindows> events;
    private final Measures measures;
    private final Explanation explanation;
    private final Optional<Finding> invalidity;
    private final Totals total;
    private final Result result;
    private @Nullable RunSummary summary;
    private List<Finding> warnings = List.of();

    /** @param matters the smallest difference that matters, in percent; null for the run's own setting */
    public RunAnalysis(RawRun run, Wording wording, @Nullable Double matters) throws IOException {
        raw = run;
        allTargets = run.allTargets();
        chartSteps = chartSteps(run.timeline().all());
        events = EventWindows.of(run.events(), run.timeline());
        explanation = Explanation.of(run, events, wording);
        Object ownMatters = run.info().settings().getOrDefault("matters", Change.MATTERS_PERCENT);
        measures = new Measures(
                run,
                new LatencyPass(run, judgedSlices()).addUp(chartSlices()),
                new ResourceUse(run),
                new Stalls(run.stalls(), run.timeline().measured()),
                new LoadPattern(run.timeline(), events),
                matters != null ? matters : Double.parseDouble(ownMatters.toString()));
        total = measures.totals(allTargets);
        invalidity = Validity.of(run);
        result = summarize(wording);
    }

    public RawRun raw() {
        return raw;
    }

    public RunInfo info() {
        return raw.info();
    }

    public Result result() {
        return result;
    }

    /** The typed form of the result's warnings. */
    public List<Finding> warnings() {
        return warnings;
    }

    /** Why its figures are not those of its load; empty for a valid run. */
    public Optional<Finding> invalidity() {
        return invalidity;
    }

    public List<Finding> answer() {
        return Stream.concat(invalidity.stream(), RunAnswer.of(result).stream()).toList();
    }

    public RunSummary summary() {
        if (summary == null) {
            summary = RunSummary.of(this);
        }
        return summary;
    }

    public double mattersPercent() {
        return measures.matters();
    }

    /** None for a run on one machine. */
    public List<DriverInfo> drivers() {
        return raw.drivers().stream()
                .map(driver -> driver.withCpu(result.resources()))
                .toList();
    }

    public Timeline timeline() {
        return raw.timeline();
    }

    public Resources resources() {
        return raw.resources();
    }

    public Explanation explanation() {
        return explanation;
    }

    /** The whole run in steps that are few enough to draw. None lies across the start of the measurement. */
    public List<Window> chartSteps() {
        return chartSteps;
    }

    /** For a chart step. */
    public Millis orderMillis(Window window) {
        return measures.latencies().in(Slice.of(allTargets, window));
    }

    public double orderMillisAt(double percentile) {
        return total.orderTimes().getTotalCount() == 0
                ? Double.NaN
                : total.orderTimes().getValueAtPercentile(percentile) / 1_000.0;
    }

    /** For a chart step, in a run that has few enough targets to draw. */
    public Millis orderMillis(int target, Window window) {
        return measures.latencies().in(Slice.of(List.of(target), window));
    }

    /** Of all targets, one target or one group, over the measured time or one of their steps. */
    Uncertain estimate(Figure figure, List<Integer> targets, Window window) {
        return measures.estimate(figure, Slice.of(targets, window));
    }

    /** The histograms are read only once, so every sum of them is asked for beforehand. */
    private Stream<Slice> chartSlices() {
        Stream<List<Integer>> each = allTargets.stream()
                .filter(any -> allTargets.size() <= MOST_CHARTED_TARGETS)
                .map(List::of);
        return Stream.concat(Stream.of(allTargets), each)
                .flatMap(targets -> chartSteps.stream().map(step -> Slice.of(targets, step)));
    }

    private Set<Slice> judgedSlices() {
        Set<Slice> slices = new HashSet<>();
        for (List<Integer> targets : subjects().values()) {
            slices.add(Slice.of(targets, timeline().measured()));
            TargetResults.steps(timeline(), targets).forEach(step -> slices.add(Slice.of(targets, step)));
            for (EventWindows event : events) {
                List<Integer> hit = event.compared(targets);
                slices.addAll(List.of(Slice.before(hit, event), Slice.during(hit, event), Slice.after(hit, event)));
            }
        }
        return slices;
    }

    /** The targets of the whole run, of each group and of each target. */
    Map<Subject, List<Integer>> subjects() {
        Map<Subject, List<Integer>> all = new LinkedHashMap<>(Map.of(Subject.RUN, allTargets));
        info().groups().forEach((name, own) -> all.put(new Subject(Subject.Scope.GROUP, name, null, null), own));
        for (int target : allTargets) {
            String name = info().targets().get(target).name();
            all.put(new Subject(Subject.Scope.TARGET, name, null, null), List.of(target));
        }
        return all;
    }

    private static List<Window> chartSteps(Window all) {
        int step = Math.max(1, (all.length() + CHART_POINTS - 1) / CHART_POINTS);
        return IntStream.iterate(Math.floorDiv(all.from(), step) * step, from -> from < all.to(), from -> from + step)
                .mapToObj(from -> new Window(Math.max(from, all.from()), Math.min(from + step, all.to())))
                .toList();
    }

    private Result summarize(Wording wording) {
        RunInfo info = raw.info();
        Window measured = raw.timeline().measured();
        List<Result.Event> impacts = new EventImpacts(measures, explanation, events).results();
        TargetResults each = new TargetResults(measures, explanation, impacts);
        List<Result.Target> targets = allTargets.stream().map(each::target).toList();
        Steady steady = each.steady(allTargets, targets);
        List<Resources.Use> uses = measures.resources().in(measured);

        List<LongStall> longest = measures.stalls().longest(info, events);
        RunInfo.Ending ending = info.ending();
        warnings = new Warnings(raw, targets, each::failuresExplain)
                .all(events, uses, steady, requireNonNullElse(longest, List.of()));
        List<Group> groups = new ArrayList<>();
        info.groups().forEach((name, own) -> groups.add(each.group(name, own, targets)));
        return new Result(
                ResultFolder.FORMAT,
                ending != null && ending.complete(),
                info.start(),
                each.figures(allTargets),
                TargetResults.allMet(targets),
                measures.resources().cpuPercent(measured),
                measures.resources().cpuMillisPerOrder(measured),
                wording.each(warnings),
                ending == null ? null : ending.audit(),
                targets,
                impacts,
                uses,
                ending == null ? List.of() : ending.errors(),
                info.labels(),
                info.settings(),
                targets.get(0).manifest(),
                targets.get(0).database(),
                info.versions(),
                measures.stalls().longestMillis(allTargets),
                longest,
                steady,
                groups,
                explanation.diskUse(),
                explanation.otherMetrics(),
                raw.metrics().imports());
    }
}
