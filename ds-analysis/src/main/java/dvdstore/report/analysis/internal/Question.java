package dvdstore.report.analysis.internal;

import dvdstore.report.Result;
import dvdstore.report.Sweep;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.PointKey;
import dvdstore.report.internal.PointRow;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.Subject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a study asks, worked out from its shape. The first sentence and the first chart of its report both follow from it.
 *
 * @param points without those that a verification replaced
 * @param rows those that hold the answer
 */
public record Question(Type type, Sweep.Kind kind, List<Sweep.Point> points, List<PointRow> rows) {
    public enum Type {
        /** The highest OPM within the limits. */
        CAPACITY,
        /** How many targets fit. */
        FIT,
        /** What an event took and cost. */
        EVENT,
        /** What each group gained after an event. */
        BALANCE,
        /** What a target with a constant load lost to the steps of the others. */
        VICTIM,
        /** How the configurations differ from the first. */
        DIFFERENCE,
        /** The response time at a set rate. */
        RATE
    }

    /** The setting that names the target or group which the study is about. */
    public static final String FOCUS = "focus";

    public static Question of(Sweep.Kind kind, List<Sweep.Point> all, Map<String, Object> settings) {
        List<Sweep.Point> points = List.copyOf(PointKey.index(kind, all).values());
        String focus = String.valueOf(settings.getOrDefault(FOCUS, ""));
        Predicate<Row> inFocus = row -> row.name().equals(focus);
        List<PointRow> whole = widest(PointRow.of(points, Question::wholeRows, inFocus));
        BiFunction<Type, List<PointRow>, Question> ask = (type, rows) -> new Question(type, kind, points, rows);
        boolean varies = points.stream().map(Sweep.Point::values).distinct().count() > 1;
        if (kind == Sweep.Kind.ADD_TARGETS) {
            boolean allFit = points.stream().allMatch(Sweep.Point::passed);
            return ask.apply(varies && allFit ? Type.DIFFERENCE : Type.FIT, whole);
        } else if (kind != Sweep.Kind.THREADS) {
            return ask.apply(varies ? Type.DIFFERENCE : Type.CAPACITY, whole);
        }
        Predicate<Row> wanted = inFocus.or(any -> focus.isEmpty());
        Predicate<Row> isVictim = row -> row.figures().containsKey(Rows.BASELINE_STEP);
        List<PointRow> victims = widest(PointRow.of(points, Sweep.Point::steps, isVictim.and(wanted)));
        List<PointRow> groups =
                PointRow.of(points, Sweep.Point::events, wanted.and(row -> row.scope() == Subject.Scope.GROUP));
        List<PointRow> events = PointRow.of(points, Sweep.Point::events, inFocus);
        if (!victims.isEmpty()) {
            return ask.apply(Type.VICTIM, victims);
        } else if (!groups.isEmpty() && groups.get(0).point().groups().size() > 1) {
            String last = groups.get(groups.size() - 1).row().event();
            Stream<PointRow> ofLast =
                    groups.stream().filter(item -> Objects.equals(item.row().event(), last));
            return ask.apply(Type.BALANCE, ofLast.toList());
        } else if (!PointRow.ofEvents(points).isEmpty()) {
            // The only target of a run has no rows of its own.
            return ask.apply(Type.EVENT, events.isEmpty() ? PointRow.ofEvents(points) : widest(events));
        }
        return ask.apply(hasSetRate(whole) ? Type.RATE : varies ? Type.DIFFERENCE : Type.CAPACITY, whole);
    }

    /** Of a run alone, if that has a victim, or groups and an event. Any other is spared the intervals of each of its targets. */
    public static Optional<Question> aboutParts(RunAnalysis run, Wording wording) {
        Result result = run.result();
        boolean hasSteps = result.targets().size() > 1
                && result.targets().stream().anyMatch(target -> !target.steps().isEmpty());
        if (result.figures().measuredSeconds() == 0
                || !(hasSteps || (result.groups().size() > 1 && !result.events().isEmpty()))) {
            return Optional.empty();
        }
        MeasuredPoint point = new MeasuredPoint(Map.of(), "", 0, false, Map.of("", run.summary()), false);
        return Optional.of(of(Sweep.Kind.THREADS, Points.of(Sweep.Kind.THREADS, List.of(point), wording), Map.of()))
                .filter(Question::isAboutParts);
    }

    /** The target or group that it is about; empty for all together. */
    public String focus() {
        return rows.isEmpty() ? "" : rows.get(0).row().name();
    }

    /** Empty for the only point, which needs no name. */
    public String label(PointRow item) {
        return points.size() > 1 ? item.point().label() : "";
    }

    /** At a set rate OPM is equal by design, and what is lost shows in the response time. */
    public Figure figure() {
        return hasSetRate(rows) ? Figure.MEAN : Figure.OPM;
    }

    /** Of an event or a victim: the change that is its cost or gain. */
    public Quantity change() {
        if (type == Type.BALANCE) {
            return figure() == Figure.OPM ? Quantity.OPM_AFTER_CHANGE : Quantity.MEAN_AFTER_CHANGE;
        }
        return figure() == Figure.OPM ? Quantity.OPM_CHANGE : Quantity.MEAN_CHANGE;
    }

    /** Whether it is about a part of the targets, for which the total would give a wrong answer. */
    boolean isAboutParts() {
        return type == Type.VICTIM || type == Type.BALANCE;
    }

    /** The targets with steps that carried a load in a victim's step. */
    public static List<String> neighbours(Row step) {
        return step.figures().get(Rows.NEIGHBOURS) instanceof List<?> names
                ? names.stream().map(String::valueOf).toList()
                : List.of();
    }

    static boolean missedRate(Row row) {
        return Objects.equals(row.figures().get(Rows.RATE_HELD), false);
    }

    private static boolean hasSetRate(List<PointRow> rows) {
        return !rows.isEmpty()
                && rows.stream().allMatch(item -> item.row().figures().containsKey(Rows.RATE_HELD));
    }

    private static List<Row> wholeRows(Sweep.Point point) {
        return Stream.of(Stream.<Row>ofNullable(point.total()), point.groups().stream(), point.byTarget().stream())
                .flatMap(rows -> rows)
                .toList();
    }

    /** A group stands for its targets. */
    private static List<PointRow> widest(List<PointRow> rows) {
        boolean grouped = rows.stream().anyMatch(item -> item.row().scope() == Subject.Scope.GROUP);
        return rows.stream()
                .filter(item -> !grouped || item.row().scope() == Subject.Scope.GROUP)
                .toList();
    }
}
