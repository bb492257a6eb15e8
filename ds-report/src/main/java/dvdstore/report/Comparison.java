package dvdstore.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** {@code compare.json}: runs or sweeps against the first of them. */
public record Comparison(
        int format, double confidence, List<String> names, List<Difference> differences, List<String> warnings) {
    public static final String OPM = "OPM";

    public enum Verdict {
        HIGHER("higher", "OPM is higher"),
        LOWER("lower", "OPM is lower"),
        UNCLEAR("no clear difference", "no clear difference in OPM"),
        TOO_LITTLE_DATA("too little data to tell", "too little data to tell");

        private final String label;
        private final String aboutOpm;

        Verdict(String label, String aboutOpm) {
            this.label = label;
            this.aboutOpm = aboutOpm;
        }

        public String aboutOpm() {
            return aboutOpm;
        }

        @JsonValue
        @Override
        public String toString() {
            return label;
        }
    }

    /**
     * @param point which point of the sweeps, or empty for runs
     * @param marginPercent NaN if there is too little to tell
     */
    public record Difference(
            String name,
            String point,
            String figure,
            double baseline,
            double value,
            double changePercent,
            double marginPercent,
            String basis,
            Verdict verdict) {}

    /** One of the things compared: its runs by point. A single run has one point, with an empty name. */
    public record Side(String name, Map<String, List<Analysis>> points) {
        public static Side read(String name, ResultFolder folder) throws IOException {
            if (!Sweep.isIn(folder)) {
                return new Side(name, Map.of("", List.of(new Analysis(folder))));
            }
            Map<String, List<Analysis>> points = new LinkedHashMap<>();
            for (Sweep.Point point : Sweep.read(folder).points()) {
                List<Analysis> runs = new ArrayList<>();
                for (String run : point.runs()) {
                    runs.add(new Analysis(new ResultFolder(folder.path().resolve(run))));
                }
                // A verification replaces the run that was picked for being high.
                points.put(point.label(), runs);
            }
            return new Side(name, points);
        }
    }

    public static Comparison of(List<Side> sides) {
        Side first = sides.get(0);
        List<Difference> differences = new ArrayList<>();
        Set<String> warnings = new LinkedHashSet<>();
        for (Side side : sides.subList(1, sides.size())) {
            int before = differences.size();
            first.points.forEach((point, baseline) -> {
                // Two sides of one point each are compared whatever those are called.
                List<Analysis> runs = first.points.size() == 1 && side.points.size() == 1
                        ? side.points.values().iterator().next()
                        : side.points.get(point);
                if (runs != null) {
                    differences.addAll(differences(side.name, point, baseline, runs));
                    Conditions.mismatches(baseline.get(0).info(), runs.get(0).info())
                            .forEach(what ->
                                    warnings.add(first.name + " and " + side.name + " differ in " + what + "."));
                }
            });
            if (differences.size() == before) {
                throw new ResultException(
                        first.name + " and " + side.name + " have no point in common.",
                        "Compare runs with runs, or sweeps over the same threads.");
            }
        }
        sides.forEach(side -> side.points.values().stream()
                .flatMap(List::stream)
                .flatMap(run -> run.result().warnings().stream())
                .forEach(warning -> warnings.add(side.name + ": " + warning)));
        return new Comparison(
                ResultFolder.FORMAT,
                Estimate.CONFIDENCE,
                sides.stream().map(Side::name).toList(),
                differences,
                List.copyOf(warnings));
    }

    private static List<Difference> differences(
            String name, String point, List<Analysis> baseline, List<Analysis> runs) {
        Map<String, ToDoubleBiFunction<Double, Millis>> figures = new LinkedHashMap<>();
        figures.put(OPM, (opm, millis) -> opm);
        figures.put("mean ms", (opm, millis) -> millis.mean());
        figures.put("p95 ms", (opm, millis) -> millis.p95());
        figures.put("p99 ms", (opm, millis) -> millis.p99());
        String basis = baseline.size() > 1 && runs.size() > 1
                ? "repeats"
                : baseline.size() > 1 || runs.size() > 1 ? "repeats and blocks" : "blocks";
        return figures.entrySet().stream()
                .map(figure -> {
                    Estimate from = estimate(baseline, figure.getValue());
                    Estimate to = estimate(runs, figure.getValue());
                    double difference = to.value() - from.value();
                    double margin = to.marginAgainst(from);
                    Verdict verdict = Math.abs(difference) > margin
                            ? (difference > 0 ? Verdict.HIGHER : Verdict.LOWER)
                            : Double.isNaN(margin) ? Verdict.TOO_LITTLE_DATA : Verdict.UNCLEAR;
                    return new Difference(
                            name,
                            point,
                            figure.getKey(),
                            from.value(),
                            to.value(),
                            100 * difference / from.value(),
                            100 * margin / from.value(),
                            basis,
                            verdict);
                })
                .toList();
    }

    private static Estimate estimate(List<Analysis> runs, ToDoubleBiFunction<Double, Millis> figure) {
        double[] values = runs.stream()
                .map(run -> run.result().figures())
                .mapToDouble(whole -> figure.applyAsDouble(whole.opm(), whole.orderMillis()))
                .toArray();
        if (values.length > 1) {
            return Estimate.ofRepeats(values);
        }
        Analysis run = runs.get(0);
        Timeline timeline = run.timeline();
        int cycle = run.info().cycleSeconds();
        double[] blocks = Estimate.blocks(timeline.measured(), cycle).stream()
                .mapToDouble(block -> figure.applyAsDouble(timeline.opm(block), run.orderMillis(block)))
                .toArray();
        // With bursts a cycle stands for a second, or their rhythm would pass for memory.
        double[] series = IntStream.range(0, timeline.measured().length() / cycle)
                .mapToDouble(n -> timeline.opm(new Window(n * cycle, (n + 1) * cycle)))
                .toArray();
        return Estimate.ofBlocks(values[0], blocks, series);
    }
}
