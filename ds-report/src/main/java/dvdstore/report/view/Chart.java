package dvdstore.report.view;

import dvdstore.report.Json;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A line chart, as {@code charts.js} draws it.
 *
 * @param xNames what to write at each x; empty for a time axis in seconds
 */
public record Chart(
        String title, String xLabel, List<Double> x, List<String> xNames, List<Series> series, List<Band> bands) {
    public record Series(String name, List<Double> y, boolean faint) {}

    /** A shaded stretch. Its kind is {@code warmup}, {@code idle} or {@code event}. */
    public record Band(String kind, String name, double from, double to) {}

    static Chart overNames(String title, String xLabel, List<String> names, List<Series> series) {
        return new Chart(
                title,
                xLabel,
                IntStream.range(0, names.size()).asDoubleStream().boxed().toList(),
                names,
                series,
                List.of());
    }

    static <T> Series series(String name, List<T> points, ToDoubleFunction<T> y) {
        return new Series(name, points.stream().mapToDouble(y).boxed().toList(), false);
    }

    static <T> Series faint(String name, List<T> points, ToDoubleFunction<T> y) {
        return new Series(name, series(name, points, y).y, true);
    }

    boolean hasData() {
        return series.stream().flatMap(line -> line.y.stream()).anyMatch(Double::isFinite);
    }

    public String json() {
        return Json.compact(this);
    }
}
