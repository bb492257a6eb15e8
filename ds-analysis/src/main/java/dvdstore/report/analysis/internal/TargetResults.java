package dvdstore.report.analysis.internal;

import dvdstore.report.QosLimit;
import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.Tally;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Group;
import dvdstore.report.internal.Steady;
import dvdstore.report.internal.Step;
import dvdstore.report.internal.StepResult;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The figures of each target and group of a run, and of all together. */
record TargetResults(Measures measures, Explanation explanation, List<Result.Event> events) {

    /** The rate counts as reached this near to it. */
    private static final double NEAR = 0.98;

    /** A target without steps is cut at those of the others, so that a victim has figures for each phase of its neighbours. */
    static List<Window> steps(Timeline timeline, List<Integer> targets) {
        List<Window> own = timeline.phases(targets);
        List<Window> phases = own.size() > 1 ? own : timeline.phases();
        return phases.size() > 1 ? phases : List.of();
    }

    /** NaN if the targets differ in it. */
    static double percent(RunInfo info, List<Integer> targets, Window step) {
        double[] shares = targets.stream()
                .mapToDouble(target -> Step.percentAt(info.targets().get(target).steps(), step.from()))
                .distinct()
                .toArray();
        return shares.length == 1 ? shares[0] : Double.NaN;
    }

    Result.Target target(int index) {
        RunInfo.Target target = measures.info().targets().get(index);
        List<Integer> own = List.of(index);
        Timeline timeline = measures.timeline();
        Window measured = timeline.measured();
        Result.Figures figures = figures(own);
        long failedEvents = events.stream()
                .filter(event -> event.failed() || Double.isNaN(event.end()))
                .count();
        LimitCheck check = new LimitCheck(
                figures, measures.latencies().of(index), measures.stalls().longestMillis(own), failedEvents);
        // A shard has only its share of the orders, so a limit on OPM waits for the merge.
        List<QosLimit.Verdict> verdicts = target.qos().stream()
                .filter(limit -> measures.info().shard().count() == 1 || !QosLimit.isOnOpm(limit))
                .map(limit -> check.judge(QosLimit.parse(limit, measures.info().calls())))
                .toList();

        Boolean rateReached = rateReached(index, figures.orders());
        Symptoms.Rate missed = failuresExplain(index) ? Symptoms.Rate.LOST_TO_FAILURES : Symptoms.Rate.MISSED;
        return new Result.Target(
                target.name(),
                target.url(),
                target.profile(),
                target.threads(),
                timeline.activeSeconds(index, measured),
                figures,
                qosMet(verdicts, target.qos().size()),
                verdicts,
                target.settings(),
                target.manifest(),
                target.database(),
                measures.stalls().longestMillis(own),
                steady(own),
                rateReached,
                target.earlierOrders(),
                target.settings().get("group") instanceof String group ? group : null,
                measures.resources().cpuMillisPerOrder(own, measured),
                steps(own),
                explanation.waits(index),
                explanation.bottleneck(
                        index,
                        rateReached == null ? Symptoms.Rate.NONE : rateReached ? Symptoms.Rate.REACHED : missed));
    }

    Group group(String name, List<Integer> indexes, List<Result.Target> all) {
        List<Result.Target> members = indexes.stream().map(all::get).toList();
        return new Group(
                name,
                members.stream().map(Result.Target::name).toList(),
                members.stream().mapToInt(Result.Target::threads).sum(),
                figures(indexes),
                allMet(members),
                measures.stalls().longestMillis(indexes),
                steady(indexes, members),
                measures.resources()
                        .cpuMillisPerOrder(indexes, measures.timeline().measured()),
                steps(indexes));
    }

    Result.Figures figures(List<Integer> targets) {
        Window measured = measures.timeline().measured();
        return measures.totals(targets).figures(measured.length(), measures.opmWhileActive(targets, measured));
    }

    /** Of several targets: their sum may be level though one of them is not. */
    Steady steady(List<Integer> indexes, List<Result.Target> members) {
        Steady sum = steady(indexes);
        return members.stream()
                        .anyMatch(target -> Objects.equals(target.steady().verdict(), false))
                ? sum.withVerdict(false)
                : sum;
    }

    /** Null without limits, and while one waits for a merge. */
    static @Nullable Boolean allMet(List<Result.Target> targets) {
        List<@Nullable Boolean> each = targets.stream()
                .filter(target -> !target.qos().isEmpty() || target.settings().containsKey("qos"))
                .map(Result.Target::qosMet)
                .toList();
        if (each.contains(false)) {
            return false;
        }
        return (each.isEmpty() || each.contains(null)) ? null : Boolean.TRUE;
    }

    private static @Nullable Boolean qosMet(List<QosLimit.Verdict> verdicts, int limits) {
        boolean met = verdicts.stream().allMatch(QosLimit.Verdict::met);
        return (met && (limits == 0 || verdicts.size() < limits)) ? null : Boolean.valueOf(met);
    }

    /** With several targets, half of the risk of a false alarm goes to their sum and half is shared among them. */
    private Steady steady(List<Integer> targets) {
        int all = measures.info().targets().size();
        Slice orders = Slice.of(targets, measures.timeline().measured());
        return Steadiness.judge(
                measures.pattern().calmEpochs(targets),
                measures.series(Figure.OPM, orders),
                measures.series(Figure.MEAN, orders),
                all == 1 ? 1 : 2.0 * all / targets.size(),
                measures.matters());
    }

    private List<StepResult> steps(List<Integer> targets) {
        return steps(measures.timeline(), targets).stream()
                .map(step -> new StepResult(
                        step.from(),
                        step.to(),
                        percent(measures.info(), targets, step),
                        measures.opm(targets, step),
                        measures.latencies().in(Slice.of(targets, step))))
                .toList();
    }

    /** Whether its rate would have been reached, had no order failed. */
    boolean failuresExplain(int index) {
        Tally counts = measures.latencies().of(index).tally();
        return Objects.equals(
                rateReached(index, counts.get(Tally.Orders.COMPLETED) + counts.get(Tally.Orders.FAILED)), true);
    }

    /** Null without a set rate. Each user may have an order under way at the end, up to a second's worth. */
    private @Nullable Boolean rateReached(int index, long orders) {
        RunInfo.Target asked = measures.info().targets().get(index);
        Timeline timeline = measures.timeline();
        double fullSeconds = timeline.measured()
                .seconds()
                .mapToDouble(second -> timeline.percent(index, second) / Step.FULL)
                .sum();
        double perSecond = asked.rate() / 60;
        double least = NEAR * perSecond * fullSeconds - Math.min(asked.threads(), Math.ceil(perSecond));
        return (perSecond == 0 || fullSeconds == 0) ? null : Boolean.valueOf((double) orders >= least);
    }
}
