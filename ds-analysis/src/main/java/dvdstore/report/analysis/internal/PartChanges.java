package dvdstore.report.analysis.internal;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.PointRow;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What a victim lost in each phase, or each group gained after an event. */
public final class PartChanges {
    private static final int MOST_SAID = 6;

    private PartChanges() {}

    public static Finding of(Question question) {
        Quantity quantity = question.change();
        List<PointRow> rows = question.rows();
        String figure = question.figure().key();
        if (question.type() == Question.Type.BALANCE) {
            return Kind.GAIN_AFTER
                    .of(figure, byPoint(question, rows, true), leftOut(rows))
                    .about(Finding.Scope.EVENT, String.valueOf(rows.get(0).row().event()));
        }
        boolean several = PointRow.differ(rows, Row::name);
        Predicate<PointRow> changed = item -> item.row().changes().containsKey(quantity.key());
        Predicate<PointRow> isAlone = item -> Question.neighbours(item.row()).isEmpty();
        List<PointRow> crowded =
                rows.stream().filter(changed.and(isAlone.negate())).toList();
        boolean alone = rows.stream().allMatch(changed.or(isAlone));
        return Kind.VICTIM_LOSS
                .of(figure, byPoint(question, crowded, several), leftOut(crowded), alone)
                .about(Finding.Scope.TARGET, several ? "" : question.focus());
    }

    /** Of more items than a sentence holds, the lowest and the highest. */
    static <T> List<T> few(List<T> items, int most, ToDoubleFunction<T> figure) {
        List<T> sorted = items.stream()
                .filter(item -> Double.isFinite(figure.applyAsDouble(item)))
                .sorted(Comparator.comparingDouble(figure))
                .toList();
        if (items.size() <= most || sorted.size() < 2) {
            return items.size() <= most || sorted.isEmpty()
                    ? items.stream().limit(most).toList()
                    : sorted;
        }
        return List.of(sorted.get(0), sorted.get(sorted.size() - 1));
    }

    static Finding change(Change change) {
        String conclusion =
                Double.isFinite(change.changePercent()) ? change.conclusion().toString() : null;
        return Kind.PART_CHANGE.of(conclusion, change, null, null, null);
    }

    private static @Nullable Integer leftOut(List<PointRow> rows) {
        return rows.size() > MOST_SAID ? rows.size() : null;
    }

    private static List<Finding> byPoint(Question question, List<PointRow> rows, boolean named) {
        Map<String, List<Finding>> changes = new LinkedHashMap<>();
        for (PointRow item : few(rows, MOST_SAID, item -> item.value(question.change()))) {
            Row row = item.row();
            List<String> neighbours = Question.neighbours(row);
            // Steps that differ only in how hard the same neighbours work are told apart by their time.
            boolean ambiguous = rows.stream()
                    .anyMatch(other -> !Objects.equals(other.row().step(), row.step())
                            && Question.neighbours(other.row()).equals(neighbours));
            changes.computeIfAbsent(question.label(item), label -> new ArrayList<>())
                    .add(change(row.change(question.change()))
                            .with("name", named ? row.name() : null)
                            .with("neighbours", neighbours)
                            .with("step", ambiguous ? row.step() : null));
        }
        return changes.entrySet().stream()
                .map(point -> Kind.POINT_CHANGES.of(point.getValue()).about(Finding.Scope.POINT, point.getKey()))
                .toList();
    }
}
