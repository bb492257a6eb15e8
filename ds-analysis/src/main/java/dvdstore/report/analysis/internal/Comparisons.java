package dvdstore.report.analysis.internal;

import dvdstore.report.Result;
import dvdstore.report.ResultException;
import dvdstore.report.RunInfo;
import dvdstore.report.analysis.internal.ComparisonResult.Difference;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.format.internal.Conditions;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Subject;
import dvdstore.statistics.internal.Uncertain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sets runs or sweeps against the first of them. */
public final class Comparisons {

    private final List<Map.Entry<Subject, Difference>> differences = new ArrayList<>();
    private final Set<Finding> warnings = new LinkedHashSet<>();
    private final Wording wording;
    private boolean singleRuns;

    private Comparisons(Wording wording) {
        this.wording = wording;
    }

    public static ComparisonResult of(List<Compared> sides, Wording wording) {
        Comparisons all = new Comparisons(wording);
        sides.stream().skip(1).forEach(side -> all.warnings.addAll(LabChanges.between(sides.get(0), side)));
        sides.forEach(side -> all.checkWhole(sides.get(0), side));
        sides.forEach(side -> side.runs().forEach(run -> run.invalidity().ifPresent(why -> all.warn(side, why))));
        sides.stream().skip(1).forEach(side -> all.compare(sides.get(0), side));
        sides.forEach(side -> side.runs().forEach(run -> run.warnings().forEach(warning -> all.warn(side, warning))));
        return new ComparisonResult(
                sides.stream().map(Compared::name).toList(),
                all.about(Subject.RUN::equals),
                all.about(subject -> subject.isWhole(Subject.Scope.TARGET)),
                all.about(subject -> subject.isWhole(Subject.Scope.GROUP)),
                all.about(subject -> subject.step() != null),
                all.about(subject -> subject.event() != null),
                List.copyOf(all.warnings),
                sides.get(0).firstRun().mattersPercent(),
                all.singleRuns);
    }

    private void checkWhole(Compared first, Compared side) {
        if (side.points().isEmpty()) {
            throw new ResultException(side.name() + " has no finished run.", "Resume the sweep first.");
        } else if (side.firstRun().info().shard().count()
                != first.firstRun().info().shard().count()) {
            throw new ResultException(
                    first.name() + " and " + side.name()
                            + " are not the same share of a run: a shard has only some of the users.",
                    "Make one result of the shards with ds merge, and compare that.");
        } else if (!side.complete()) {
            warn(side, Kind.SWEEP_UNFINISHED.of(side.runs().count()));
        }
    }

    private void warn(Compared side, Finding warning) {
        warnings.add(warning.about(Finding.Scope.RESULT, side.name()));
    }

    private List<Difference> about(Predicate<Subject> wanted) {
        return differences.stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    private void compare(Compared first, Compared side) {
        int before = differences.size();
        first.points().forEach((key, baseline) -> {
            Compared.Point other = side.match(first, key).orElse(null);
            if (other != null) {
                compare(side.name(), baseline.label(), baseline.repeats(), other.repeats());
                singleRuns |= baseline.runs().size() == 1 || other.runs().size() == 1;
                RunInfo ours = baseline.runs().get(0).info();
                Conditions.mismatches(ours, other.runs().get(0).info(), key.search() != null)
                        .forEach(what -> warn(side, what.with("baseline", first.name())));
            }
        });
        if (differences.size() == before) {
            throw new ResultException(
                    first.name() + " and " + side.name() + " have no point in common.",
                    "Compare runs with runs, or sweeps over the same threads and values.");
        }
    }

    private void compare(String name, String point, Repeats first, Repeats second) {
        List<RunSummary> baseline = first.runs();
        List<RunSummary> runs = second.runs();
        Quantity lead =
                first.lead() == second.lead() && rates(baseline).equals(rates(runs)) ? first.lead() : Quantity.OPM;
        String basis = baseline.size() > 1 && runs.size() > 1
                ? "repeats"
                : baseline.size() > 1 || runs.size() > 1 ? "repeats and blocks" : "blocks";
        List<String> ours = targets(baseline);
        List<String> theirs = targets(runs);
        // Targets are paired by name, or by place if they were moved to other hosts and so share none.
        boolean byPlace = ours.size() == theirs.size() && Collections.disjoint(ours, theirs);
        Map<Subject, Map<Quantity, Uncertain>> subjects = baseline.get(0).figures();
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
            String about = wording.of(subject.asFinding()
                    .with("pairedWith", other.equals(subject) ? null : other.name())
                    .with("eventFailed", failed));
            for (Quantity quantity : figures.keySet()) {
                Uncertain from = first.estimate(subject, quantity);
                Uncertain to = second.estimate(other, quantity);
                boolean alwaysListed = subject.equals(Subject.RUN) && quantity != Quantity.CPU_PER_ORDER;
                if (quantity.isCompared()
                        && (alwaysListed || Double.isFinite(from.value()) || Double.isFinite(to.value()))) {
                    double confidence = Repeats.confidence(subject, subjects.keySet());
                    Change change = second.against(first, subject, other, quantity, confidence);
                    Difference found = new Difference(
                            name, point, quantity, from.value(), to.value(), change, basis, about, quantity == lead);
                    differences.add(Map.entry(subject, found));
                }
            }
        });
    }

    private static List<String> targets(List<RunSummary> runs) {
        return runs.get(0).result().targets().stream().map(Result.Target::name).toList();
    }

    private static List<String> rates(List<RunSummary> runs) {
        return runs.get(0).result().targets().stream()
                .map(target -> String.valueOf(target.settings().get("rate")))
                .toList();
    }
}
