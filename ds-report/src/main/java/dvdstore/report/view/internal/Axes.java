package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dvdstore.report.Sweep;
import dvdstore.report.internal.SweepAnswer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What tells the points of a sweep apart: its varied factors, and its load if that changes too. */
final class Axes {
    private final Map<String, Function<Sweep.Point, String>> all = new LinkedHashMap<>();
    private final String x;

    Axes(Sweep.Kind kind, List<Sweep.Point> points) {
        for (String factor :
                points.isEmpty() ? Set.<String>of() : points.get(0).values().keySet()) {
            String name = SweepAnswer.factor(factor);
            all.put(
                    all.containsKey(name) ? factor : name,
                    point -> point.values().getOrDefault(factor, ""));
        }
        boolean loadVaries = points.stream().map(Sweep.Point::values).distinct().count() < points.size();
        if (loadVaries || all.isEmpty() || kind != Sweep.Kind.THREADS) {
            boolean targets = kind == Sweep.Kind.ADD_TARGETS;
            all.put(
                    targets ? "targets" : "threads",
                    point -> Integer.toString(targets ? point.targets() : point.threads()));
        }
        // The last factor of numbers makes lines; without one, the first makes groups of bars.
        x = all.keySet().stream()
                .filter(name -> points.stream().allMatch(point -> Plot.isNumber(value(name, point))))
                .reduce((earlier, later) -> later)
                .orElse(all.keySet().iterator().next());
    }

    /** A text column for each. */
    <T> Table<T> table(List<T> items, Function<T, Sweep.Point> point) {
        Table<T> table = new Table<>("", items);
        all.forEach((name, value) -> table.text(name, point.andThen(value)));
        return table;
    }

    String xLabel() {
        return x;
    }

    /** @param part what else tells its series from the others, such as a group; may be empty */
    Plot.Value plot(Sweep.Point point, String part, Cell y) {
        return Plot.Value.of(
                value(x, point), describe(point, all.keySet().stream().filter(name -> !name.equals(x)), part), y);
    }

    /** The point in full, for a chart that has something else along its x. */
    String describe(Sweep.Point point, String part) {
        return describe(point, all.keySet().stream(), part);
    }

    private String describe(Sweep.Point point, Stream<String> names, String part) {
        return Stream.concat(names.map(name -> name + "=" + value(name, point)), Stream.of(part))
                .filter(text -> !text.isEmpty())
                .collect(joining(", "));
    }

    private String value(String name, Sweep.Point point) {
        return requireNonNull(all.get(name)).apply(point);
    }
}
