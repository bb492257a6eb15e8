package dvdstore.report.internal;

import dvdstore.report.Sweep;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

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

    /** What each event did to all targets together. */
    public static List<PointRow> ofEvents(Collection<Sweep.Point> points) {
        return of(points, Sweep.Point::events, row -> row.scope() == Subject.Scope.RUN);
    }
}
