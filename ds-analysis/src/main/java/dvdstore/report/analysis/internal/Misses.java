package dvdstore.report.analysis.internal;

import dvdstore.report.QosLimit;
import dvdstore.report.Result;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** By how much the runs of a sweep missed their limits. */
public final class Misses {
    /** Whole runs commonly differ by this share. */
    private static final double NARROW = 0.1;

    record Miss(String run, String target, QosLimit limit, double value) {
        /** NaN, for a figure that is not known, sorts as the worst. */
        double share() {
            return Math.abs(value / limit.bound() - 1);
        }
    }

    private Misses() {}

    /**
     * About the lightest load that missed a limit, since that one decides the sweep's answer.
     *
     * @param points those of one combination of the varied values
     */
    public static Optional<Finding> deciding(List<MeasuredPoint> points) {
        List<MeasuredPoint> byLoad =
                points.stream().sorted(Comparator.comparingLong(Misses::load)).toList();
        return byLoad.stream()
                .filter(point -> !of(point).isEmpty())
                .findFirst()
                .map(point -> describe(point, point.equals(byLoad.get(0))));
    }

    private static Finding describe(MeasuredPoint point, boolean isLightest) {
        List<Miss> all = of(point);
        QosLimit limit = all.get(0).limit;
        List<Miss> misses =
                all.stream().filter(miss -> miss.limit.equals(limit)).toList();
        Miss worst =
                misses.stream().max(Comparator.comparingDouble(Miss::share)).orElseThrow();
        long runs = misses.stream().map(Miss::run).distinct().count();
        boolean tooHeavy = isLightest && !List.of("opm", "failedEvents").contains(limit.figure());
        int made = point.runs().size();
        return Kind.POINT_MISSED_LIMIT
                .of(limit.text(), limit.figure(), worst.value, runs, made, worst.share() < NARROW, tooHeavy)
                .about(Finding.Scope.POINT, point.label())
                .about(Finding.Scope.TARGET, worst.target);
    }

    private static List<Miss> of(MeasuredPoint point) {
        return point.runs().entrySet().stream()
                .flatMap(run -> of(run.getKey(), run.getValue().result()))
                .toList();
    }

    static Stream<Miss> of(String run, Result result) {
        List<String> calls = List.copyOf(result.figures().calls().keySet());
        return result.targets().stream()
                .flatMap(target -> target.qos().stream()
                        .filter(qos -> !qos.met())
                        .map(qos -> new Miss(run, target.name(), QosLimit.parse(qos.limit(), calls), qos.value())));
    }

    private static long load(MeasuredPoint point) {
        return (long) point.threads() * point.targets();
    }
}
