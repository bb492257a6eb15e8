package dvdstore.report.analysis.internal;

import dvdstore.report.internal.Change;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Subject;
import dvdstore.statistics.internal.Uncertain;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The runs of one point. A sweep's table and a comparison both take their figures from here, so they cannot disagree.
 *
 * @param stoppedEarly whether their number depended on how well they agreed, as with {@code repeat: auto}
 */
public record Repeats(List<RunSummary> runs, boolean stoppedEarly) {
    /**
     * A sweep stops sooner when its runs happen to agree, which makes its intervals too narrow. Like Pocock's boundary
     * (1977) this widens every one by a constant, which {@code ./bench verdicts} checks.
     */
    private static final double EARLY_STOP_VARIANCE = 1.5;

    /** From repeats, their median; from a single run, with the uncertainty that its own seconds show. NaN if a run lacks it. */
    public Uncertain estimate(Subject subject, Quantity quantity) {
        if (runs.size() == 1) {
            return runs.get(0).estimate(subject, quantity);
        }
        double[] values = values(subject, quantity);
        Uncertain median = quantity.isChange() ? Uncertain.ofRatios(values) : Uncertain.ofRepeats(values);
        // A recovery is known only to the second, however well its runs agree.
        double rounding =
                quantity == Quantity.RECOVERY && median.value() > 0 ? 1 / (6 * median.value() * median.value()) : 0;
        return new Uncertain(
                median.value(), median.variance().atLeast(rounding).times(stoppedEarly ? EARLY_STOP_VARIANCE : 1));
    }

    /** Whether the margin of the figure that answers the question is within what matters, or no repeat can help. */
    public boolean isPrecise() {
        Uncertain lead = estimate(Subject.RUN, lead());
        return runs.size() > 1
                && (!(lead.value() > 0)
                        || Change.percent(lead.high(Uncertain.CONFIDENCE) / lead.value()) <= mattersPercent());
    }

    public Change against(Repeats baseline, Subject theirs, Subject own, Quantity quantity, double confidence) {
        Uncertain ratio = estimate(own, quantity).over(baseline.estimate(theirs, quantity));
        if (ratio.value() == 0 && (quantity == Quantity.RECOVERY || quantity == Quantity.STALL)) {
            // A time of 0 is one too short to measure, so how much shorter it is cannot be told.
            return Change.of(Uncertain.single(0), confidence, baseline.mattersPercent());
        }
        return Settling.byRepeats(
                ratio, Math.min(runs.size(), baseline.runs.size()), confidence, baseline.mattersPercent());
    }

    Quantity lead() {
        return runs.stream().allMatch(run -> run.lead() == Quantity.P95) ? Quantity.P95 : Quantity.OPM;
    }

    public double mattersPercent() {
        return runs.get(0).mattersPercent();
    }

    double[] values(Subject subject, Quantity quantity) {
        return runs.stream()
                .mapToDouble(run -> run.estimate(subject, quantity).value())
                .toArray();
    }

    /** Among forty targets two would differ by chance, so they share the risk of one (Bonferroni). So do groups. */
    static double confidence(Subject subject, Set<Subject> all) {
        // The events come last, and can be tens of thousands.
        Stream<Subject> whole = all.stream().takeWhile(other -> other.event() == null);
        long alike = whole.filter(other -> other.isWhole(subject.scope())).count();
        return 1 - (1 - Uncertain.CONFIDENCE) / Math.max(1, alike);
    }
}
