package dvdstore.report.analysis.internal;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Conclusion;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Quantity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs or sweeps against the first of them: for all targets together, and for each target, group, step and event. */
public record ComparisonResult(
        List<String> names,
        List<Difference> differences,
        List<Difference> targets,
        List<Difference> groups,
        List<Difference> steps,
        List<Difference> events,
        @JsonIgnore List<Finding> warnings,
        double mattersPercent,
        @JsonIgnore boolean hasSingleRuns) {
    private static final int MOST_SAID = 6;
    private static final int MOST_IN_LEAD = 3;

    /** An entry of those lists. One that {@code answers} is of the figure that the runs were made to show. The point and the subject are named as the released keys have them. */
    public record Difference(
            String name,
            String point,
            @JsonIgnore Quantity quantity,
            double baseline,
            double value,
            @JsonUnwrapped Change change,
            String basis,
            String subject,
            @JsonIgnore boolean answers) {
        @JsonProperty
        public String figure() {
            return quantity.label();
        }
    }

    /** The totals, the parts that differ most, and what makes a side less than a whole result. */
    public List<Finding> answer() {
        List<Difference> totals =
                differences.stream().filter(Difference::answers).toList();
        Stream<Finding> parts = Stream.concat(groups.stream(), targets.stream())
                .filter(d -> d.answers && d.change.conclusion().isDifference())
                .sorted(Comparator.comparingDouble(d -> -Math.abs(d.change.changePercent())))
                .map(d -> (totals.size() > 1 ? placed(d) : finding(d)).with("part", d.subject));
        Stream<Finding> partial = warnings.stream()
                .filter(warning -> Set.of(Kind.SWEEP_UNFINISHED, Kind.ONE_SHARD, Kind.INVALID)
                        .contains(warning.kind()));
        boolean claims = Stream.of(totals, groups, targets)
                .flatMap(List::stream)
                .anyMatch(d -> d.answers && d.change.conclusion() != Conclusion.UNKNOWN);
        boolean many = totals.size() > MOST_SAID;
        List<Finding> answer = new ArrayList<>();
        totals.stream()
                .sorted(comparing(d -> many && !d.change.conclusion().isDifference()))
                .limit(MOST_SAID)
                .forEach(d -> answer.add(placed(d)));
        answer.addAll(many ? List.of(Kind.MORE_CHANGES.of(totals.size() - MOST_SAID)) : List.of());
        Stream.concat(parts.limit(MOST_SAID), partial.limit(MOST_SAID)).forEach(answer::add);
        answer.addAll(hasSingleRuns && claims ? List.of(Kind.SINGLE_RUNS.of()) : List.of());
        return answer;
    }

    /** The one sentence that its report starts with. */
    public Finding lead() {
        List<Difference> totals =
                differences.stream().filter(Difference::answers).toList();
        List<Finding> said = PartChanges.few(totals, MOST_IN_LEAD, d -> d.change.changePercent()).stream()
                .map(d -> placed(d).with("also", totals.size() > 2 ? null : responseTime(d)))
                .toList();
        return Kind.ALL_OF.of(said, totals.size() > MOST_IN_LEAD ? totals.size() : null);
    }

    private @Nullable Finding responseTime(Difference opm) {
        return differences.stream()
                .filter(d -> !d.answers && d.quantity == Quantity.P95)
                .filter(d -> d.name.equals(opm.name) && d.point.equals(opm.point))
                .findFirst()
                .map(d -> RunAnswer.change(d.change, Figure.P95, ""))
                .orElse(null);
    }

    private Finding placed(Difference d) {
        return finding(d).about(Finding.Scope.RESULT, d.name).about(Finding.Scope.POINT, d.point);
    }

    private Finding finding(Difference d) {
        Figure figure = d.quantity == Quantity.OPM ? Figure.OPM : Figure.P95;
        return Kind.DIFFERENCE.of(names.get(0), null, RunAnswer.change(d.change, figure, ""));
    }
}
