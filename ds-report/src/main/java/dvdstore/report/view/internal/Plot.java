package dvdstore.report.view.internal;

import dvdstore.report.Json;
import dvdstore.report.Window;
import dvdstore.report.view.Chart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A chart, with error bars that may be lopsided.
 *
 * @param bars for each series, the values that give its bars; none for a chart without any
 * @param labelled whether each bar has its note written at it
 */
public record Plot(Chart chart, List<List<Value>> bars, boolean labelled) {
    /** @param series the name of its line, or of its bar in each group */
    public record Value(String x, String series, double y, double low, double high, String note, boolean failed) {
        static final Value NONE = of("", "", Cell.UNKNOWN);

        static Value of(String x, String series, Cell cell) {
            return new Value(x, series, cell.value(), cell.low(), cell.high(), cell.typeset(), false);
        }

        /** What is written at its bar in a labelled chart. */
        Value noted(Cell cell) {
            return new Value(x, series, y, low, high, cell.typeset(), failed);
        }

        Value failedIf(boolean hasFailed) {
            return new Value(x, series, y, low, high, note, hasFailed);
        }
    }

    public static Plot plain(Chart chart) {
        return new Plot(chart, List.of(), false);
    }

    /** As {@code drawing.js} reads it. */
    public String json() {
        JsonNode tree = JsonMapper.shared().readTree(chart.json());
        for (int n = 0; n < bars.size(); n++) {
            ObjectNode series = (ObjectNode) tree.path("series").path(n);
            List<Value> values = bars.get(n);
            series.set("lows", json(values, Value::low)).set("highs", json(values, Value::high));
            if (labelled) {
                series.set("notes", json(values, Value::note)).set("failed", json(values, Value::failed));
            }
        }
        return tree.toString();
    }

    private static JsonNode json(List<Value> values, Function<Value, ?> part) {
        return JsonMapper.shared()
                .readTree(Json.compact(values.stream().map(part).toList()));
    }

    /** Lines if every x is a number, and otherwise groups of bars. */
    static Plot of(String title, String xLabel, String unit, List<Value> values) {
        List<String> names =
                new ArrayList<>(values.stream().map(Value::x).distinct().toList());
        boolean numeric = names.size() > 1 && names.stream().allMatch(Plot::isNumber);
        if (numeric) {
            names.sort(Comparator.comparingDouble(Double::parseDouble));
        }
        Map<String, Map<String, Value>> bySeries = new LinkedHashMap<>();
        values.forEach(value ->
                bySeries.computeIfAbsent(value.series, name -> new HashMap<>()).put(value.x, value));
        String unnamed = bySeries.size() == 1 ? title : "all together";
        List<Chart.Series> series = new ArrayList<>();
        List<List<Value>> bars = new ArrayList<>();
        bySeries.forEach((name, own) -> {
            List<Value> inOrder =
                    names.stream().map(x -> own.getOrDefault(x, Value.NONE)).toList();
            series.add(series(name.isEmpty() ? unnamed : name, inOrder, Value::y));
            bars.add(inOrder);
        });
        Chart chart = numeric
                ? new Chart(title, xLabel, names.stream().map(Double::valueOf).toList(), names, series, List.of())
                : Plot.overNames(title, xLabel, names, series).withBars();
        return new Plot(chart.withYLabel(unit), bars, false);
    }

    /** Bars with their figures written at them, so that a picture of the chart is enough. */
    static Plot labelled(String title, String xLabel, String unit, List<Value> values) {
        String marked = title + (values.stream().anyMatch(Value::failed) ? " (✕ failed)" : "");
        Plot plot = of(title, xLabel, unit, values);
        return new Plot(plot.with(marked, plot.chart.series()).withBars(), plot.bars, true);
    }

    private Chart with(String title, List<Chart.Series> series) {
        return new Chart(
                title, chart.xLabel(), chart.x(), chart.xNames(), series, chart.bands(), chart.yLabel(), chart.style());
    }

    /** With a faint line, which has a value for each name along the x axis. */
    Plot withReference(String name, ToDoubleFunction<String> atName) {
        return with(faint(name, chart.xNames(), atName), List.of());
    }

    /** @param intervals for each x of the new series, or none */
    Plot with(Chart.Series added, List<Value> intervals) {
        List<Chart.Series> series = new ArrayList<>(chart.series());
        List<List<Value>> all =
                new ArrayList<>(bars.isEmpty() ? Collections.nCopies(series.size(), List.<Value>of()) : bars);
        series.add(added);
        all.add(intervals);
        return new Plot(with(chart.title(), series), all, labelled);
    }

    static boolean isNumber(String text) {
        return text.matches("\\d{1,12}(\\.\\d+)?");
    }

    static Chart overNames(String title, String xLabel, List<String> names, List<Chart.Series> series) {
        List<Double> places =
                IntStream.range(0, names.size()).asDoubleStream().boxed().toList();
        return new Chart(title, xLabel, places, names, series, List.of());
    }

    /** Along the time axis of a run. */
    public static Chart overTime(
            String title, String unit, List<Window> steps, List<Chart.Series> series, List<Chart.Band> bands) {
        List<Double> middles =
                steps.stream().map(step -> (step.from() + step.to()) / 2.0).toList();
        return new Chart(title, "time since the measurement started", middles, List.of(), series, bands)
                .withYLabel(unit);
    }

    public static <T> Chart.Series series(String name, List<T> points, ToDoubleFunction<T> y) {
        return new Chart.Series(name, points.stream().mapToDouble(y).boxed().toList(), false);
    }

    static <T> Chart.Series faint(String name, List<T> points, ToDoubleFunction<T> y) {
        return new Chart.Series(name, series(name, points, y).y(), true);
    }

    static boolean hasData(Chart chart) {
        return chart.series().stream().flatMap(line -> line.y().stream()).anyMatch(Double::isFinite);
    }
}
