package dvdstore.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code compare.json}: runs or sweeps against the first of them. */
public record Comparison(
        int format, double confidence, List<String> names, List<Difference> differences, List<String> warnings) {
    public static final String OPM = "OPM";
    public static final String UNCLEAR = "no clear difference";

    /** Settings that do not change the load. */
    private static final Set<String> HARMLESS = Set.of(
            "seed", "label", "target", "db", "name", "monitor", "metrics-port", "start-at", "qos", "loadId", "shard");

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
            String verdict) {}

    /** One of the things compared: its runs by point. A single run has one point, with an empty name. */
    public record Side(String name, Map<String, List<Analysis>> points) {
        public static Side read(String name, ResultFolder folder) throws IOException {
            if (!Sweep.isIn(folder)) {
                return new Side(name, Map.of("", List.of(new Analysis(folder))));
            }
            Map<String, List<Analysis>> points = new LinkedHashMap<>();
            for (Sweep.Point point : Sweep.read(folder).points()) {
                for (String run : point.runs()) {
                    points.computeIfAbsent(point.label(), label -> new ArrayList<>())
                            .add(new Analysis(new ResultFolder(folder.path().resolve(run))));
                }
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
                    mismatches(baseline.get(0).info(), runs.get(0).info())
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
                    String verdict = Math.abs(difference) > margin
                            ? (difference > 0 ? "higher" : "lower")
                            : Double.isNaN(margin) ? "too little data to tell" : UNCLEAR;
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
        int cycle = (int) run.info().cycleSeconds();
        double[] blocks = Estimate.blocks(timeline.measured(), cycle).stream()
                .mapToDouble(block -> figure.applyAsDouble(timeline.opm(block), run.orderMillis(block)))
                .toArray();
        // With bursts a cycle stands for a second, or their rhythm would pass for memory.
        double[] series = IntStream.range(0, timeline.measured().length() / cycle)
                .mapToDouble(n -> timeline.opm(new Window(n * cycle, (n + 1) * cycle)))
                .toArray();
        return Estimate.ofBlocks(values[0], blocks, series);
    }

    /** What is not the same in two runs, each as "name (one and the other)". */
    static List<String> mismatches(RunInfo one, RunInfo other) {
        Map<String, String> left = conditions(one);
        Map<String, String> right = conditions(other);
        return Stream.concat(left.keySet().stream(), right.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(left.get(name), right.get(name)))
                .filter(name -> one.targets().size() == other.targets().size()
                        || (left.containsKey(name) && right.containsKey(name)))
                .map(name -> name + " (" + left.getOrDefault(name, "not set") + " and "
                        + right.getOrDefault(name, "not set") + ")")
                .toList();
    }

    private static Map<String, String> conditions(RunInfo info) {
        Map<String, String> conditions = new LinkedHashMap<>();
        BiConsumer<String, Map<String, ?>> add = (prefix, values) -> values.forEach((name, value) -> {
            if (!HARMLESS.contains(name) && !name.startsWith("rows.")) {
                conditions.put(prefix + name, String.valueOf(value));
            }
        });
        conditions.put("the number of targets", Integer.toString(info.targets().size()));
        conditions.put("warmup", info.warmupSeconds() + " s");
        conditions.put("duration", info.plannedSeconds() + " s");
        conditions.put("events", String.valueOf(info.settings().getOrDefault("event", "none")));
        add.accept("the version of ", info.versions());
        for (int i = 0; i < info.targets().size(); i++) {
            RunInfo.Target target = info.targets().get(i);
            String prefix = i == 0 ? "" : "target " + (i + 1) + "'s ";
            conditions.put(prefix + "path", target.url().startsWith("jdbc:") ? "direct" : "web tier");
            conditions.put(prefix + "database version", target.database().version());
            conditions.put(
                    prefix + "data seed", String.valueOf(target.manifest().get("seed")));
            add.accept(prefix, target.settings());
            add.accept(prefix + "data ", target.manifest());
            add.accept(prefix + "database setting ", target.database().settings());
        }
        return conditions;
    }
}
