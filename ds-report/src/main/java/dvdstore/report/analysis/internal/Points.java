package dvdstore.report.analysis.internal;

import dvdstore.report.QosLimit;
import dvdstore.report.Result;
import dvdstore.report.Sweep;
import dvdstore.store.internal.Urls;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Sums up the runs of one point of a sweep. */
public final class Points {
    /** More failed orders than this, and a point without limits does not pass. */
    private static final double TOLERATED_FAILURES = 1;

    private Points() {}

    public static Sweep.Point of(
            Sweep.Kind kind,
            List<Sweep.Point> earlier,
            String label,
            int threads,
            boolean verification,
            Map<String, Result> runs) {
        Collection<Result> results = runs.values();
        List<Result.Target> targets = results.iterator().next().targets();
        List<Double> byTarget = IntStream.range(0, targets.size())
                .mapToObj(i ->
                        median(results, run -> run.targets().get(i).figures().opm()))
                .toList();
        Sweep.Spread opm = Sweep.Spread.of(
                results.stream().mapToDouble(run -> run.figures().opm()));
        // Unequal targets would get unequal shares even without contention.
        boolean alike = targets.stream().map(Points::load).distinct().count() == 1;
        double aloneOpm =
                earlier.isEmpty() ? opm.median() : earlier.get(0).opm().median();
        Optional<String> failure = results.stream()
                .flatMap(run -> run.targets().stream())
                .flatMap(target -> failure(target).stream())
                .findFirst();
        boolean auditPassed = results.stream()
                .allMatch(run -> run.audit() == null || run.audit().passed());
        return new Sweep.Point(
                label,
                threads,
                targets.size(),
                verification,
                List.copyOf(runs.keySet()),
                opm,
                median(results, run -> run.figures().orderMillis().mean()),
                median(results, run -> run.figures().orderMillis().p95()),
                median(results, run -> run.figures().orderMillis().p99()),
                median(results, Result::cpuPercent),
                median(results, Result::cpuMillisPerOrder),
                byTarget,
                alike ? fairness(byTarget) : Double.NaN,
                alike && kind == Sweep.Kind.ADD_TARGETS ? 100 * opm.median() / targets.size() / aloneOpm : Double.NaN,
                failure.isEmpty(),
                auditPassed,
                verdict(results, failure, auditPassed));
    }

    private static String verdict(Collection<Result> results, Optional<String> failure, boolean auditPassed) {
        boolean hasLimits = results.stream().anyMatch(run -> run.qosMet() != null);
        boolean eventFailed =
                results.stream().flatMap(run -> run.events().stream()).anyMatch(Result.Event::failed);
        return (auditPassed
                        ? failure.map(reason -> "FAILED: " + reason).orElse(hasLimits ? "passed" : "no limit set")
                        : "AUDIT FAILED")
                + (eventFailed ? "; an event FAILED" : "");
    }

    private static Optional<String> failure(Result.Target target) {
        if (target.figures().orders() == 0) {
            return Optional.of("no orders");
        } else if (Objects.equals(target.rateReached(), false)) {
            return Optional.of("rate not reached");
        } else if (target.qosMet() == null && target.figures().failedPercent() > TOLERATED_FAILURES) {
            return Optional.of("errors");
        }
        return target.qos().stream()
                .filter(limit -> !limit.met())
                .map(QosLimit.Verdict::limit)
                .findFirst();
    }

    private static double median(Collection<Result> results, ToDoubleFunction<Result> figure) {
        return Sweep.Spread.of(results.stream().mapToDouble(figure)).median();
    }

    /** Jain's index. */
    private static double fairness(List<Double> shares) {
        double[] each = shares.stream().mapToDouble(share -> share).toArray();
        return Math.pow(StatUtils.sum(each), 2) / (each.length * StatUtils.sumSq(each));
    }

    private static List<Object> load(Result.Target target) {
        Map<String, Object> settings = new HashMap<>(target.settings());
        settings.keySet().removeAll(Conditions.HARMLESS);
        return List.of(
                settings,
                target.manifest().getOrDefault("size", ""),
                target.database().engine(),
                Urls.isJdbc(target.url()));
    }
}
