package dvdstore.report.internal;

import dvdstore.report.Sweep;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A row of a sweep, with the point that it belongs to. */
public record PointRow(Sweep.Point point, Row row) {
    public static List<PointRow> of(
            Collection<Sweep.Point> points, Function<Sweep.Point, List<Row>> rows, Predicate<Row> wanted) {
        return points.stream()
                .flatMap(point -> rows.apply(point).stream().filter(wanted).map(row -> new PointRow(point, row)))
                .toList();
    }

    public double value(Quantity quantity) {
        return row.value(quantity);
    }

    public static boolean differ(List<PointRow> items, Function<Row, @Nullable Object> in) {
        return items.stream().map(item -> in.apply(item.row)).distinct().count() > 1;
    }

    /** What each event did to all targets together. */
    public static List<PointRow> ofEvents(Collection<Sweep.Point> points) {
        return of(points, Sweep.Point::events, row -> row.scope() == Subject.Scope.RUN);
    }
}
