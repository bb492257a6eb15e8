package dvdstore.study.internal;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;

import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.Growth;
import dvdstore.report.analysis.internal.Headline;
import dvdstore.report.analysis.internal.LabChanges;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.Misses;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.Question;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.analysis.internal.SweepWarnings;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Findings;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.format.internal.StudyHistory;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Gap;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.report.view.internal.Sentences;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works a sweep's figures and answer out from its runs.
 *
 * @param series by the values of each combination
 * @param namesLoads whether each combination has several loads
 * @param measured those without figures are passed over
 */
record SweepSummary(
        Map<Map<String, String>, Series> series,
        boolean namesLoads,
        List<MeasuredPoint> measured,
        StudyHistory history,
        boolean isRehearsal) {
    private static final int MOST_GAPS_NAMED = 4;

    SweepSummary {
        // Added targets are set against the first alone, which also gives the size of a tile.
        boolean needsFirst = series.values().iterator().next().kind() == Sweep.Kind.ADD_TARGETS;
        Map<Map<String, String>, MeasuredPoint> first = new HashMap<>();
        measured.forEach(point -> first.putIfAbsent(point.values(), point));
        measured = measured.stream()
                .filter(point -> !point.runs().isEmpty())
                .filter(point -> !needsFirst
                        || !requireNonNull(first.get(point.values())).runs().isEmpty())
                .toList();
    }

    /** Whether {@link #file} gives it again, if it still holds. */
    static boolean isDerived(Finding warning) {
        return SweepWarnings.followsFromRuns(warning)
                || warning.kind() == Kind.RUN_EXCLUDED
                || warning.kind() == Kind.RUN_DELETED;
    }

    private Sweep.Kind kind() {
        return series.values().iterator().next().kind();
    }

    static double matters(List<MeasuredPoint> measured) {
        return runs(measured).map(RunSummary::mattersPercent).findFirst().orElse(Change.MATTERS_PERCENT);
    }

    static Stream<RunSummary> runs(List<MeasuredPoint> measured) {
        return measured.stream().flatMap(point -> point.runs().values().stream());
    }

    /** Of a complete sweep: why its searches ended where they did. */
    List<Finding> searchWarnings() {
        List<Sweep.Point> points = Points.of(kind(), measured, Sentences.ENGLISH);
        return series.keySet().stream()
                .flatMap(values -> outcome(values, points).warnings().stream()
                        .map(warning -> warning.about(Finding.Scope.COMBINATION, SweepAnswer.describe(values))))
                .toList();
    }

    boolean succeeded() {
        if (isRehearsal) {
            return Rehearsal.failures(history, measured).isEmpty();
        }
        List<Sweep.Point> points = Points.of(kind(), measured, Sentences.ENGLISH);
        return history.gaps().isEmpty()
                && series.keySet().stream()
                        .allMatch(values -> outcome(values, points).succeeded());
    }

    /**
     * @param own the warnings that its runs cannot give
     * @param unfinished what to say in place of an answer, unless it is complete
     */
    SweepFile file(Map<String, Object> settings, Collection<Finding> own, Optional<Finding> unfinished) {
        Wording words = Sentences.ENGLISH;
        List<Sweep.Point> points = Points.of(kind(), measured, words);
        List<Headline.Part> parts = new ArrayList<>();
        List<Finding> warnings = new ArrayList<>();
        for (Map<String, String> values :
                unfinished.isEmpty() && !isRehearsal ? series.keySet() : Set.<Map<String, String>>of()) {
            Series.Outcome outcome = outcome(values, points);
            List<Finding> answer = new ArrayList<>(outcome.answer());
            Stream<MeasuredPoint> ofPart =
                    measured.stream().filter(point -> point.values().equals(values));
            Misses.deciding(ofPart.toList()).ifPresent(answer::add);
            // A search for a CPU use is not after the highest OPM, and where OPM stopped growing may lie in a gap.
            if (kind() != Sweep.Kind.CPU && missing(values).isEmpty()) {
                Growth.limit(with(values, points), series.size() == 1, matters(measured))
                        .ifPresent(answer::add);
            }
            parts.add(new Headline.Part(values, answer, outcome.best()));
        }
        history.runs().stream()
                .filter(run -> run.state().isLeftOut())
                .forEach(run -> warnings.add((run.state() == StudyHistory.State.DELETED
                                ? Kind.RUN_DELETED.of()
                                : Kind.RUN_EXCLUDED.of(history.whyExcluded(run)))
                        .about(Finding.Scope.RUN, run.name())));
        warnings.addAll(own);
        SweepWarnings.ofRepeatLimit(measured)
                .filter(warning -> unfinished.isEmpty())
                .ifPresent(warnings::add);
        warnings.addAll(SweepWarnings.of(points, measured));
        List<Finding> answer = isRehearsal
                ? List.of(Kind.REHEARSAL.of(Rehearsal.failures(history, measured), unfinished.isEmpty()))
                : unfinished
                        .map(List::of)
                        .orElseGet(() -> headline(parts, points, Question.of(kind(), points, settings)));
        List<SweepAnswer> answers =
                parts.stream().map(part -> part.saved(words)).toList();
        Stream<Instant> starts = runs(measured).map(run -> run.result().start());
        Sweep sweep = new Sweep(
                ResultFolder.FORMAT,
                kind(),
                unfinished.isEmpty(),
                words.paragraph(answer),
                answers.size() == 1 ? answers.get(0).best() : "",
                points,
                words.each(warnings),
                settings,
                starts.min(naturalOrder()).orElse(null),
                answers);
        return new SweepFile(sweep, new Findings(answer, warnings), history, LabChanges.testBed(measured));
    }

    private List<Finding> headline(List<Headline.Part> parts, List<Sweep.Point> points, Question question) {
        // A combination without figures neither passed nor failed.
        List<Headline.Part> known = parts.stream()
                .filter(part -> !with(part.values(), points).isEmpty())
                .toList();
        List<Finding> answer = new ArrayList<>(
                known.isEmpty() ? List.of() : Headline.of(known, question, namesLoads, matters(measured)));
        List<Gap> gaps = history.gaps();
        // The headline of one combination names its missing points itself.
        List<String> emptied = gaps.stream()
                .filter(gap -> gap.emptiesPoint()
                        && List.of(StudyHistory.State.EXCLUDED.key(), StudyHistory.State.DELETED.key())
                                .contains(gap.cause()))
                .filter(gap -> series.size() > 1 || known.isEmpty())
                .map(Gap::point)
                .distinct()
                .toList();
        if (!emptied.isEmpty()) {
            answer.add(Kind.POINTS_MISSING.of(emptied, known.isEmpty()));
        }
        for (StudyHistory.State cause : List.of(StudyHistory.State.INVALID, StudyHistory.State.FAILED)) {
            List<String> runs = gaps.stream()
                    .filter(gap -> gap.cause().equals(cause.key()))
                    .map(Gap::run)
                    .toList();
            if (!runs.isEmpty()) {
                answer.add((cause == StudyHistory.State.FAILED ? Kind.FAILED_GAPS : Kind.GAPS)
                        .of(runs.size(), runs.size() > MOST_GAPS_NAMED ? null : runs, answer.isEmpty()));
            }
        }
        return answer;
    }

    private Series.Outcome outcome(Map<String, String> values, List<Sweep.Point> all) {
        Series own = requireNonNull(series.get(values));
        List<Sweep.Point> points = with(values, all);
        List<String> missing = missing(values);
        if (missing.isEmpty()) {
            return own.conclude(points);
        } else if (own.loads().isEmpty() || points.isEmpty()) {
            return new Series.Outcome(
                    List.of(Kind.POINTS_MISSING.of(missing, true)), Optional.empty(), false, List.of());
        }
        Series.Outcome rest = own.conclude(points);
        List<Finding> answer = new ArrayList<>(rest.answer());
        answer.add(0, Kind.POINTS_MISSING.of(missing, false));
        return new Series.Outcome(answer, rest.best(), false, rest.warnings());
    }

    /** The labels of a combination's points that have only gaps. */
    private List<String> missing(Map<String, String> values) {
        return history.points().stream()
                .filter(point ->
                        point.values().equals(values) && point.counted().isEmpty())
                .filter(point -> !point.runs().isEmpty())
                .map(StudyHistory.Point::label)
                .distinct()
                .toList();
    }

    private static List<Sweep.Point> with(Map<String, String> values, List<Sweep.Point> points) {
        return points.stream().filter(point -> point.values().equals(values)).toList();
    }
}
