package dvdstore.report.analysis.internal;

import dvdstore.report.Comparison;
import dvdstore.report.Estimate;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Sets runs or sweeps against the first of them. */
public final class Comparisons {
    private static final List<Figure> FIGURES = List.of(Figure.OPM, Figure.MEAN, Figure.P95, Figure.P99);

    private Comparisons() {}

    public static Comparison of(List<Compared> sides) {
        Compared first = sides.get(0);
        List<Comparison.Difference> differences = new ArrayList<>();
        Set<String> warnings = new LinkedHashSet<>();
        for (Compared side : sides.subList(1, sides.size())) {
            int before = differences.size();
            first.points().forEach((point, baseline) -> {
                // Two sides of one point each are compared whatever those are called.
                List<RunAnalysis> runs =
                        first.points().size() == 1 && side.points().size() == 1
                                ? side.points().values().iterator().next()
                                : side.points().get(point);
                if (runs != null) {
                    FIGURES.forEach(figure -> differences.add(difference(side.name(), point, figure, baseline, runs)));
                    Conditions.mismatches(baseline.get(0).info(), runs.get(0).info()).stream()
                            // The load is what a search finds, not one of its conditions.
                            .filter(what -> !Compared.ANSWERS.containsValue(point) || !what.contains("threads ("))
                            .forEach(what ->
                                    warnings.add(first.name() + " and " + side.name() + " differ in " + what + "."));
                }
            });
            if (differences.size() == before) {
                throw new ResultException(
                        first.name() + " and " + side.name() + " have no point in common.",
                        "Compare runs with runs, or sweeps over the same threads.");
            }
        }
        sides.forEach(side -> side.points().values().stream()
                .flatMap(List::stream)
                .flatMap(run -> run.result().warnings().stream())
                .forEach(warning -> warnings.add(side.name() + ": " + warning)));
        return new Comparison(
                ResultFolder.FORMAT,
                Estimate.CONFIDENCE,
                sides.stream().map(Compared::name).toList(),
                differences,
                List.copyOf(warnings));
    }

    private static Comparison.Difference difference(
            String name, String point, Figure figure, List<RunAnalysis> baseline, List<RunAnalysis> runs) {
        String basis = baseline.size() > 1 && runs.size() > 1
                ? "repeats"
                : baseline.size() > 1 || runs.size() > 1 ? "repeats and blocks" : "blocks";
        Estimate from = Compared.estimate(baseline, figure);
        Estimate to = Compared.estimate(runs, figure);
        Change change = Change.of(
                100 * (to.value() - from.value()) / from.value(), 100 * to.marginAgainst(from) / from.value());
        return new Comparison.Difference(
                name,
                point,
                figure.label(),
                from.value(),
                to.value(),
                change.changePercent(),
                change.marginPercent(),
                basis,
                change.verdict());
    }
}
