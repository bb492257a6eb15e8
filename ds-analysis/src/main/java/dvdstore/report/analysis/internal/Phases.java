package dvdstore.report.analysis.internal;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Subject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** The steps of a run, as a target with a constant load meets them. */
final class Phases {
    /** For each target and group: its load in percent, by the second in which a step starts. */
    private final Map<Subject, NavigableMap<Integer, Double>> loads = new LinkedHashMap<>();

    private final List<Subject> neighbours;

    Phases(RunSummary run) {
        for (Subject subject : run.figures().keySet()) {
            if (subject.step() != null) {
                loads.computeIfAbsent(subject.whole(), whole -> new TreeMap<>())
                        .put(
                                subject.step(),
                                run.estimate(subject, Quantity.LOAD).value());
            }
        }
        neighbours = loads.keySet().stream()
                .filter(who -> who.scope() == Subject.Scope.TARGET && !isConstant(who))
                .toList();
    }

    /** The first step with the least load beside it. Empty if its own load has steps, or nobody else's has. */
    Optional<Integer> baseline(Subject victim) {
        ToDoubleFunction<Integer> beside = second ->
                neighbours.stream().mapToDouble(who -> load(who, second)).sum();
        boolean isVictim = !neighbours.isEmpty() && isConstant(victim);
        return isVictim ? steps(victim).keySet().stream().min(comparingDouble(beside)) : Optional.empty();
    }

    /** The names of the targets with steps that carry a load in this second. */
    List<String> activeAt(int second) {
        return neighbours.stream()
                .filter(who -> load(who, second) > 0)
                .map(Subject::name)
                .toList();
    }

    /** A group whose targets differ has no known load. */
    private boolean isConstant(Subject who) {
        Set<Double> levels = Set.copyOf(steps(who).values());
        return levels.size() == 1 && levels.iterator().next() > 0;
    }

    private double load(Subject who, int second) {
        Map.Entry<Integer, Double> step = steps(who).floorEntry(second);
        return step == null ? 0 : step.getValue();
    }

    private NavigableMap<Integer, Double> steps(Subject who) {
        return requireNonNull(loads.get(who));
    }
}
