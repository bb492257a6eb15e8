package dvdstore.report.analysis.internal;

import dvdstore.report.Sweep;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.SweepAnswer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answer of a complete sweep, from those of its combinations. */
public final class Headline {
    private static final int MOST_ANSWERS_SAID = 4;

    /** The kinds that answer a study's question. */
    public static final Set<Kind> ANSWERS = Set.of(
            Kind.HIGHEST_OPM,
            Kind.TARGETS_FIT,
            Kind.MAXIMUM,
            Kind.CPU_AIM,
            Kind.COMBINATION_ANSWER,
            Kind.COMBINATIONS,
            Kind.EVENT_COST,
            Kind.EVENT_COST_RANGE,
            Kind.GAIN_AFTER,
            Kind.VICTIM_LOSS,
            Kind.AGAINST_FIRST,
            Kind.AT_RATE);

    /** @param best the point that answers the question for these values, if one does */
    public record Part(Map<String, String> values, List<Finding> answer, Optional<Sweep.Point> best) {
        public SweepAnswer saved(Wording words) {
            String label = best.map(Sweep.Point::label).orElse("");
            return new SweepAnswer(values, words.paragraph(answer), label);
        }
    }

    private Headline() {}

    /** @param namesLoads whether each combination was run at several loads */
    public static List<Finding> of(List<Part> parts, Question question, boolean namesLoads, double matters) {
        List<Finding> answer = new ArrayList<>(
                switch (question.type()) {
                    case CAPACITY, FIT -> List.of();
                    case EVENT -> EventCost.of(question);
                    case BALANCE, VICTIM -> List.of(PartChanges.of(question));
                    case DIFFERENCE ->
                        Configurations.againstFirst(question, parts, matters).stream()
                                .toList();
                    case RATE -> List.of(Configurations.atRate(question));
                });
        List<Sweep.Point> points = question.points();
        long failed = points.stream().filter(point -> !point.passed()).count();
        // The total OPM would rank by what was not asked: the time around an event, the neighbours, a set rate.
        boolean ranksLoads = namesLoads && question.type() != Question.Type.RATE && !question.isAboutParts();
        if (answer.isEmpty() || (ranksLoads && points.size() > 1)) {
            answer.addAll(loads(parts, namesLoads, matters));
        } else if (failed > 0) {
            answer.add(Kind.POINTS_FAILED.of(failed, points.size()));
            find(parts.stream().flatMap(part -> part.answer.stream()).toList(), Kind.POINT_MISSED_LIMIT)
                    .ifPresent(answer::add);
        }
        points.stream()
                .filter(point -> !point.auditPassed())
                .findFirst()
                .ifPresent(point -> answer.add(Kind.AUDIT_FAILED.of().about(Finding.Scope.POINT, point.label())));
        return answer;
    }

    /** The one sentence that a report starts with: what was found, and for a load what kept it from being higher. */
    public static Finding lead(List<Finding> answer, List<Sweep.Point> points) {
        Finding first = answer.stream()
                .filter(finding -> ANSWERS.contains(finding.kind()))
                .findFirst()
                .orElse(answer.get(0));
        Stream<Finding> alike = answer.stream().filter(finding -> finding.kind() == first.kind());
        return switch (first.kind()) {
            case EVENT_COST -> Kind.ALL_OF.of(alike.toList(), null);
            case COMBINATION_ANSWER ->
                Kind.ALL_OF.of(alike.map(Headline::leadOfCombination).toList(), null);
            case HIGHEST_OPM, TARGETS_FIT, MAXIMUM ->
                Kind.LOAD_FOUND.of(
                        points.stream()
                                .filter(point -> Math.abs(point.opm().median() - first.number("opm")) < 1)
                                .flatMap(point -> Stream.<Row>ofNullable(point.total()))
                                .findFirst()
                                .map(total -> first.with("opmInterval", total.interval(Quantity.OPM)))
                                .orElse(first),
                        firstMiss(answer, points),
                        find(answer, Kind.GROWTH_LIMIT)
                                .map(limit -> limit.figures().get("cause"))
                                .orElse(null));
            default -> first;
        };
    }

    private static Finding leadOfCombination(Finding combination) {
        List<?> all = combination.figures().get("answer") instanceof List<?> list ? list : List.of();
        List<Finding> own = all.stream().map(Finding.class::cast).toList();
        return own.isEmpty() ? combination : combination.with("answer", List.of(lead(own, List.of())));
    }

    private static @Nullable Finding firstMiss(List<Finding> answer, List<Sweep.Point> points) {
        return find(answer, Kind.POINT_MISSED_LIMIT)
                .map(miss -> new Finding(Kind.FIRST_MISS, miss.subject(), miss.figures()))
                .or(() -> points.stream()
                        .filter(point -> !point.passed())
                        .min(Comparator.comparingLong(Growth::load))
                        .map(point -> Kind.FIRST_MISS
                                .of(null, null, null, point.verdict())
                                .about(Finding.Scope.POINT, point.label())))
                .orElse(null);
    }

    private static Optional<Finding> find(List<Finding> answer, Kind kind) {
        return answer.stream().filter(finding -> finding.kind() == kind).findFirst();
    }

    public static Finding opmOf(Sweep.Point point) {
        Row total = point.total();
        return Kind.POINT_OPM
                .of(point.opm().median())
                .with("opmInterval", total == null ? null : total.interval(Quantity.OPM))
                .about(Finding.Scope.POINT, point.label());
    }

    private static List<Finding> loads(List<Part> parts, boolean namesLoads, double matters) {
        if (parts.size() == 1) {
            return parts.get(0).answer;
        } else if (namesLoads && parts.size() <= MOST_ANSWERS_SAID) {
            return parts.stream()
                    .map(part -> Kind.COMBINATION_ANSWER
                            .of(part.answer)
                            .about(Finding.Scope.COMBINATION, SweepAnswer.describe(part.values)))
                    .toList();
        }
        List<Sweep.Point> found = parts.stream()
                .flatMap(part -> part.best.stream())
                .sorted(Comparator.comparingDouble(point -> point.opm().median()))
                .toList();
        int count = found.size();
        Finding highest = count > 0 ? opmOf(found.get(count - 1)) : null;
        Finding lowest = count > 1 ? opmOf(found.get(0)) : null;
        Change apart = count > 1
                ? Points.opmChange(found.get(0), found.get(count - 1), count * (count - 1) / 2, matters)
                : Change.UNKNOWN;
        Integer failed = count < parts.size() ? parts.size() - count : null;
        return List.of(
                Kind.COMBINATIONS.of(parts.size(), failed, highest, lowest, RunAnswer.change(apart, Figure.OPM, "")));
    }
}
