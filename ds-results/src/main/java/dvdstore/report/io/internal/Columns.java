package dvdstore.report.io.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Csv;
import dvdstore.report.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table that is described column by column, so that a heading stands beside what fills it. Not thread-safe. */
public final class Columns<T> {
    private final List<T> items;
    private final List<String> header = new ArrayList<>();
    private final List<List<String>> columns = new ArrayList<>();

    /** A row for each item. */
    public Columns(Collection<T> items) {
        this.items = List.copyOf(items);
    }

    /** A value that is null leaves its cell empty. */
    public Columns<T> add(String heading, Function<T, ? extends @Nullable Object> cell) {
        header.add(heading);
        columns.add(items.stream()
                .map(item -> Objects.toString(cell.apply(item), ""))
                .toList());
        return this;
    }

    public Columns<T> figure(String heading, ToDoubleFunction<T> figure) {
        return add(heading, item -> Text.plain(figure.applyAsDouble(item)));
    }

    public List<String> header() {
        return List.copyOf(header);
    }

    public List<List<String>> rows() {
        return IntStream.range(0, items.size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
                .toList();
    }

    public String csv() {
        return Csv.line(header) + rows().stream().map(Csv::line).collect(joining());
    }
}
