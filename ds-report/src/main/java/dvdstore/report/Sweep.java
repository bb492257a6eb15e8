package dvdstore.report;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * {@code sweep.json}: a series of runs.
 *
 * @param settings what was asked for; a sweep resumes only with the same
 * @param best the label of the point that answers the question, or empty
 */
public record Sweep(
        int format,
        Kind kind,
        boolean complete,
        String answer,
        String best,
        List<Point> points,
        List<String> warnings,
        Map<String, Object> settings) {
    private static final String FILE = "sweep.json";

    /** More failed orders than this, and a point without limits does not pass. */
    private static final double TOLERATED_FAILURES = 1;

    public enum Kind {
        THREADS,
        FIND_MAX,
        CPU,
        ADD_TARGETS
    }

    public record Spread(double median, double min, double max) {
        public static Spread of(DoubleStream figures) {
            double[] known = figures.filter(Double::isFinite).sorted().toArray();
            return known.length == 0
                    ? new Spread(Double.NaN, Double.NaN, Double.NaN)
                    : new Spread(new Median().evaluate(known), known[0], known[known.length - 1]);
        }

        /** The range, as a share of the median. */
        public double percent() {
            return 100 * (max - min) / median;
        }
    }

    /**
     * One load, run once or repeated. Figures are medians.
     *
     * @param runs the names of its result folders
     * @param fairness Jain's index of the targets' OPM: 1 if all are equal
     * @param efficiencyPercent where targets are added: OPM for each, against that of the first alone
     * @param passed whether every target completed orders and kept its limits, or without limits failed at most 1%
     */
    public record Point(
            String label,
            int threads,
            int targets,
            boolean verification,
            List<String> runs,
            Spread opm,
            double meanMillis,
            double p95Millis,
            double p99Millis,
            double cpuPercent,
            double cpuMillisPerOrder,
            List<Double> opmByTarget,
            double fairness,
            double efficiencyPercent,
            boolean passed,
            boolean auditPassed) {

        private static List<Object> load(Result.Target target) {
            Map<String, Object> settings = new HashMap<>(target.settings());
            settings.keySet().removeAll(Conditions.HARMLESS);
            return List.of(
                    settings,
                    target.manifest().getOrDefault("size", ""),
                    target.database().engine(),
                    target.url().startsWith("jdbc:"));
        }

        public static Point of(
                Kind kind,
                List<Point> earlier,
                String label,
                int threads,
                boolean verification,
                Map<String, Result> runs) {
            Collection<Result> results = runs.values();
            ToDoubleFunction<ToDoubleFunction<Result>> median =
                    figure -> Spread.of(results.stream().mapToDouble(figure)).median;
            int targets = results.iterator().next().targets().size();
            List<Double> byTarget = IntStream.range(0, targets)
                    .mapToObj(i -> median.applyAsDouble(
                            run -> run.targets().get(i).figures().opm()))
                    .toList();
            double sum = byTarget.stream().mapToDouble(opm -> opm).sum();
            Spread opm =
                    Spread.of(results.stream().mapToDouble(run -> run.figures().opm()));
            boolean passed = results.stream()
                    .flatMap(run -> run.targets().stream())
                    .allMatch(target -> !Objects.equals(target.qosMet(), false)
                            && target.figures().orders() > 0
                            && (target.qosMet() != null || target.figures().failedPercent() <= TOLERATED_FAILURES));
            // Unequal targets would get unequal shares even without contention.
            double ifAlike = results.iterator().next().targets().stream()
                                    .map(Point::load)
                                    .distinct()
                                    .count()
                            == 1
                    ? 1
                    : Double.NaN;
            double aloneOpm =
                    kind != Kind.ADD_TARGETS ? Double.NaN : earlier.isEmpty() ? opm.median : earlier.get(0).opm.median;
            return new Point(
                    label,
                    threads,
                    targets,
                    verification,
                    List.copyOf(runs.keySet()),
                    opm,
                    median.applyAsDouble(run -> run.figures().orderMillis().mean()),
                    median.applyAsDouble(run -> run.figures().orderMillis().p95()),
                    median.applyAsDouble(run -> run.figures().orderMillis().p99()),
                    median.applyAsDouble(Result::cpuPercent),
                    median.applyAsDouble(Result::cpuMillisPerOrder),
                    byTarget,
                    ifAlike
                            * sum
                            * sum
                            / (targets
                                    * byTarget.stream()
                                            .mapToDouble(each -> each * each)
                                            .sum()),
                    ifAlike * 100 * opm.median / targets / aloneOpm,
                    passed,
                    results.stream()
                            .allMatch(run -> run.audit() == null || run.audit().passed()));
        }
    }

    public static boolean isIn(ResultFolder folder) {
        return Files.exists(folder.path().resolve(FILE));
    }

    public static Sweep read(ResultFolder folder) throws IOException {
        return Json.readVersioned(folder.path().resolve(FILE), Sweep.class);
    }

    public void write(ResultFolder folder) throws IOException {
        folder.replace(FILE, Json.pretty(this));
        StringBuilder csv = new StringBuilder(Csv.line(List.of(
                "point",
                "threads",
                "targets",
                "runs",
                "passed",
                "opm",
                "opm_min",
                "opm_max",
                "opm_per_target",
                "mean_ms",
                "p95_ms",
                "p99_ms",
                "cpu_percent",
                "cpu_ms_per_order",
                "efficiency_percent",
                "fairness",
                "audit_passed")));
        for (Point p : points) {
            Stream<String> what = Stream.of(Csv.text(p.label), p.threads, p.targets, p.runs.size(), p.passed)
                    .map(Object::toString);
            Stream<String> figures = DoubleStream.of(
                            p.opm.median,
                            p.opm.min,
                            p.opm.max,
                            p.opm.median / p.targets,
                            p.meanMillis,
                            p.p95Millis,
                            p.p99Millis,
                            p.cpuPercent,
                            p.cpuMillisPerOrder,
                            p.efficiencyPercent,
                            p.fairness)
                    .mapToObj(Text::plain);
            csv.append(Csv.line(Stream.of(what, figures, Stream.of(Boolean.toString(p.auditPassed)))
                    .flatMap(cells -> cells)
                    .toList()));
        }
        folder.replace("sweep.csv", csv.toString());
    }
}
