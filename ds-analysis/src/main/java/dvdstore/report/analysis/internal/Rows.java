package dvdstore.report.analysis.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.report.Result;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.Subject;
import dvdstore.statistics.internal.Uncertain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Sums up the runs of a point, for each of its targets, groups, steps and events. */
public final class Rows {
    /** Keys of a row beside its quantities. This one is there only if all of its targets have a set rate. */
    static final String RATE_HELD = "rateHeld";

    /** In a step of a target with a constant load: the step that its changes are set against. */
    public static final String BASELINE_STEP = "baselineStep";

    static final String NEIGHBOURS = "neighbours";

    /** In the total, in the order of the point's runs. */
    public static final String OPM_BY_RUN = "opmByRun";

    public static final String P95_BY_RUN = "p95MillisByRun";

    /** The place among them, from 0, of a run that clearly stands apart. */
    public static final String ODD_RUN = "oddRun";

    private static final List<Quantity> AGAINST_FIRST = List.of(Quantity.OPM, Quantity.MEAN, Quantity.P95);

    private Rows() {}

    /** @param baseline the runs that it is set against */
    static List<Row> of(Repeats runs, Optional<Repeats> baseline) {
        Map<Subject, Set<Quantity>> all = new LinkedHashMap<>();
        for (RunSummary run : runs.runs()) {
            run.figures().forEach((subject, figures) -> all.putIfAbsent(subject, figures.keySet()));
        }
        List<Row> rows = new ArrayList<>();
        Phases phases = new Phases(runs.runs().get(0));
        all.forEach((subject, quantities) -> {
            Row row = new Row(
                    subject.scope(),
                    subject.name(),
                    subject.event(),
                    subject.step(),
                    new LinkedHashMap<>(),
                    new LinkedHashMap<>(),
                    new LinkedHashMap<>(),
                    new LinkedHashMap<>(),
                    new LinkedHashMap<>());
            quantities.forEach(quantity -> add(row, runs, quantity));
            double confidence = Repeats.confidence(subject, all.keySet());
            for (Quantity quantity : AGAINST_FIRST) {
                if (baseline.isPresent() && quantities.contains(quantity)) {
                    Change change = runs.against(baseline.get(), subject, subject, quantity, confidence);
                    row.againstFirst().put(quantity.key(), change);
                }
            }
            addRate(row, runs);
            if (subject.step() != null) {
                phases.baseline(subject.whole()).ifPresent(alone -> addLoss(row, runs, alone, phases));
            } else if (subject.equals(Subject.RUN)) {
                addRuns(row, runs);
            }
            rows.add(row);
        });
        return rows;
    }

    private static void addRate(Row row, Repeats runs) {
        List<Result.Target> targets = runs.runs().stream()
                .flatMap(run -> run.result().targets().stream())
                .filter(target -> row.scope() == Subject.Scope.RUN
                        || row.name().equals(row.scope() == Subject.Scope.GROUP ? target.group() : target.name()))
                .toList();
        if (targets.stream().allMatch(target -> target.rateReached() != null)) {
            row.figures()
                    .put(RATE_HELD, targets.stream().allMatch(target -> Objects.equals(target.rateReached(), true)));
        }
    }

    /** Each run is set against its own time alone, as for an event, so that what differs between runs cancels. */
    private static void addLoss(Row row, Repeats runs, int baselineStep, Phases phases) {
        Subject step = row.subject();
        Subject alone = new Subject(step.scope(), step.name(), null, baselineStep);
        row.figures().put(BASELINE_STEP, baselineStep);
        row.figures().put(NEIGHBOURS, phases.activeAt(requireNonNull(step.step())));
        if (step.equals(alone)) {
            return;
        }
        List<RunSummary> each = new ArrayList<>();
        for (RunSummary run : runs.runs()) {
            Uncertain opm = run.estimate(step, Quantity.OPM).over(run.estimate(alone, Quantity.OPM));
            Uncertain mean = run.estimate(step, Quantity.MEAN).over(run.estimate(alone, Quantity.MEAN));
            each.add(run.with(step, Map.of(Quantity.OPM_CHANGE, opm, Quantity.MEAN_CHANGE, mean)));
        }
        Repeats ratios = new Repeats(each, runs.stoppedEarly());
        add(row, ratios, Quantity.OPM_CHANGE);
        add(row, ratios, Quantity.MEAN_CHANGE);
    }

    /** The run that is furthest from the median is odd if it lies outside what the others predict, by more than matters. */
    private static void addRuns(Row row, Repeats runs) {
        Function<Quantity, List<Double>> byRun = quantity ->
                DoubleStream.of(runs.values(Subject.RUN, quantity)).boxed().toList();
        row.figures().put(OPM_BY_RUN, byRun.apply(Quantity.OPM));
        row.figures().put(P95_BY_RUN, byRun.apply(Quantity.P95));
        double[] values = runs.values(Subject.RUN, runs.lead());
        double median = row.value(runs.lead());
        int furthest = IntStream.range(0, values.length)
                .boxed()
                .max(Comparator.comparingDouble(run -> Math.abs(values[run] - median)))
                .orElseThrow();
        Uncertain others = Uncertain.ofRepeats(IntStream.range(0, values.length)
                .filter(run -> run != furthest)
                .mapToDouble(run -> values[run])
                .toArray());
        double predicted = 1 + 1 / Uncertain.medianVariance(Math.max(1, values.length - 1));
        Uncertain ratio = new Uncertain(
                values[furthest] / others.value(), others.variance().times(predicted));
        if (values.length > 2
                && Change.of(ratio, Uncertain.CONFIDENCE, runs.mattersPercent()).exceeds(runs.mattersPercent())) {
            row.figures().put(ODD_RUN, furthest);
        }
    }

    private static void add(Row row, Repeats runs, Quantity quantity) {
        String key = quantity.key();
        double[] values = runs.values(row.subject(), quantity);
        Uncertain estimate = runs.estimate(row.subject(), quantity);
        DoubleUnaryOperator shown = quantity.isChange() ? Change::percent : value -> value;
        double sum = DoubleStream.of(values).filter(Double::isFinite).sum();
        row.figures().put(key, quantity == Quantity.FAILED_RUNS ? sum : shown.applyAsDouble(estimate.value()));
        if (quantity != Quantity.FAILED_RUNS && quantity != Quantity.LOAD) {
            Row.Interval interval = new Row.Interval(
                    shown.applyAsDouble(estimate.low(Uncertain.CONFIDENCE)),
                    shown.applyAsDouble(estimate.high(Uncertain.CONFIDENCE)),
                    estimate.variance().degrees(),
                    shown.applyAsDouble(StatUtils.min(values)),
                    shown.applyAsDouble(StatUtils.max(values)),
                    values.length);
            row.intervals().put(key, interval);
            row.margins().put(key, (interval.high() - interval.low()) / 2);
        }
        if (quantity.isChange()) {
            row.changes()
                    .put(key, Settling.byRepeats(estimate, values.length, Uncertain.CONFIDENCE, runs.mattersPercent()));
        }
    }
}
