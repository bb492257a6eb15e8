package dvdstore.report.analysis.internal;

import dvdstore.report.Comparison;
import dvdstore.report.Estimate;
import dvdstore.report.Result;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sets runs or sweeps against the first of them. */
public final class Comparisons {
    private final Map<RunAnalysis, RunSummary> summaries = new HashMap<>();
    private final List<Map.Entry<Subject, Comparison.Difference>> differences = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    private Comparisons() {}

    public static Comparison of(List<Compared> sides) {
        Comparisons all = new Comparisons();
        sides.stream().skip(1).forEach(side -> all.compare(sides.get(0), side));
        sides.forEach(side -> side.points().values().stream()
                .flatMap(List::stream)
                .flatMap(run -> run.result().warnings().stream())
                .forEach(warning -> all.warnings.add(side.name() + ": " + warning)));
        return new Comparison(
                ResultFolder.FORMAT,
                Estimate.CONFIDENCE,
                sides.stream().map(Compared::name).toList(),
                all.about(Subject.RUN::equals),
                List.copyOf(all.warnings),
                all.about(subject -> subject.isWhole(Subject.Scope.TARGET)),
                all.about(subject -> subject.isWhole(Subject.Scope.GROUP)),
                all.about(subject -> subject.step() != null),
                all.about(subject -> subject.event() != null));
    }

    /** Among forty targets two would differ by chance, so they share the risk of one. So do groups. */
    static double confidence(Subject subject, Set<Subject> all) {
        return 1
                - (1 - Estimate.CONFIDENCE)
                        / Math.max(
                                1,
                                all.stream()
                                        .filter(other -> other.isWhole(subject.scope()))
                                        .count());
    }

    private List<Comparison.Difference> about(Predicate<Subject> wanted) {
        return differences.stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    private void compare(Compared first, Compared side) {
        int before = differences.size();
        first.points().forEach((point, baseline) -> {
            // Two sides of one point each are compared whatever those are called.
            List<RunAnalysis> runs = first.points().size() == 1 && side.points().size() == 1
                    ? side.points().values().iterator().next()
                    : side.points().get(point);
            if (runs != null) {
                compare(side.name(), point, summaries(baseline), summaries(runs));
                Conditions.mismatches(baseline.get(0).info(), runs.get(0).info()).stream()
                        // The load is what a search finds, not one of its conditions.
                        .filter(what -> !Compared.isAnswer(point) || !what.contains("threads ("))
                        .forEach(what ->
                                warnings.add(first.name() + " and " + side.name() + " differ in " + what + "."));
            }
        });
        if (differences.size() == before) {
            throw new ResultException(
                    first.name() + " and " + side.name() + " have no point in common.",
                    "Compare runs with runs, or sweeps over the same threads and values.");
        }
    }

    private List<RunSummary> summaries(List<RunAnalysis> runs) {
        return runs.stream()
                .map(run -> summaries.computeIfAbsent(run, RunSummary::of))
                .toList();
    }

    private void compare(String name, String point, List<RunSummary> baseline, List<RunSummary> runs) {
        String basis = baseline.size() > 1 && runs.size() > 1
                ? "repeats"
                : baseline.size() > 1 || runs.size() > 1 ? "repeats and blocks" : "blocks";
        List<String> ours = targets(baseline);
        List<String> theirs = targets(runs);
        // Targets are paired by name, or by place if they were moved to other hosts and so share none.
        boolean byPlace = ours.size() == theirs.size() && Collections.disjoint(ours, theirs);
        Map<Subject, Map<Quantity, Estimate>> subjects = baseline.get(0).figures();
        subjects.forEach((subject, figures) -> {
            boolean isTarget = subject.scope() == Subject.Scope.TARGET;
            Subject other = isTarget && byPlace ? subject.named(theirs.get(ours.indexOf(subject.name()))) : subject;
            if (!runs.get(0).figures().containsKey(other)
                    || (subject.isWhole(Subject.Scope.TARGET) && ours.size() == 1 && theirs.size() == 1)) {
                return;
            }
            boolean failed = Stream.concat(baseline.stream(), runs.stream())
                    .flatMap(run -> run.result().events().stream())
                    .anyMatch(event -> event.failed() && event.name().equals(subject.event()));
            String about = (other.equals(subject) ? subject : subject.named(subject.name() + " / " + other.name()))
                    + (failed ? " (its command FAILED)" : "");
            for (Quantity quantity : figures.keySet()) {
                Estimate from = RunSummary.estimate(baseline, subject, quantity);
                Estimate to = RunSummary.estimate(runs, other, quantity);
                boolean alwaysListed = subject.equals(Subject.RUN) && quantity != Quantity.CPU_PER_ORDER;
                if (quantity.isCompared()
                        && (alwaysListed || Double.isFinite(from.value()) || Double.isFinite(to.value()))) {
                    Change change = Change.of(
                            100 * (to.value() - from.value()) / from.value(),
                            100 * to.marginAgainst(from, confidence(subject, subjects.keySet())) / from.value());
                    differences.add(Map.entry(
                            subject,
                            new Comparison.Difference(
                                    name,
                                    point,
                                    quantity.label(),
                                    from.value(),
                                    to.value(),
                                    change.changePercent(),
                                    change.marginPercent(),
                                    basis,
                                    change.verdict(),
                                    about)));
                }
            }
        });
    }

    private static List<String> targets(List<RunSummary> runs) {
        return runs.get(0).result().targets().stream().map(Result.Target::name).toList();
    }
}
