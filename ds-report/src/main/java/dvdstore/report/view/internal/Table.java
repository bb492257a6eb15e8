package dvdstore.report.view.internal;

import static java.util.Comparator.naturalOrder;

import dvdstore.report.Csv;
import dvdstore.report.io.internal.Columns;
import dvdstore.report.view.Grid;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table of typed cells, described column by column. The page, the console and a spreadsheet each print it. Not thread-safe.
 *
 * @param <T> what each row is of
 */
public final class Table<T> {
    /**
     * @param key its heading in a CSV file, which scripts may rely on
     * @param links a path for each row, or none
     */
    private record Column(String key, String heading, List<Cell> cells, boolean isText, List<String> links) {}

    private final String caption;
    private final List<T> items;
    private final List<Column> columns = new ArrayList<>();
    private Predicate<T> marked = item -> false;

    /** @param caption stands above the table on a page, and names its CSV file; may be empty */
    public Table(String caption, Collection<T> items) {
        this.caption = caption;
        this.items = List.copyOf(items);
    }

    /** The columns of words on the left. They come first. */
    public Table<T> text(String key, Function<T, ?> words) {
        return add(key, item -> Cell.of(words.apply(item)), true);
    }

    public Table<T> cells(String key, Function<T, Cell> cell) {
        return add(key, cell, false);
    }

    public Table<T> number(String key, Cell.Format format, ToDoubleFunction<T> value) {
        return cells(key, item -> Cell.of(format, value.applyAsDouble(item)));
    }

    public Table<T> figure(String key, ToDoubleFunction<T> value) {
        return number(key, Cell.Format.FIGURE, value);
    }

    public Table<T> count(String key, ToDoubleFunction<T> value) {
        return number(key, Cell.Format.COUNT, value);
    }

    public Table<T> percent(String key, ToDoubleFunction<T> value) {
        return number(key, Cell.Format.PERCENT, value);
    }

    /** Gives the last column a heading other than its key. */
    public Table<T> shownAs(String heading) {
        Column last = columns.remove(columns.size() - 1);
        columns.add(new Column(last.key, heading, last.cells, last.isText, last.links));
        return this;
    }

    /** Makes links of the last column's cells; see {@link Grid#withLinks}. */
    public Table<T> linkedTo(Function<T, String> path) {
        Column last = columns.remove(columns.size() - 1);
        List<String> links = items.stream().map(path).toList();
        columns.add(new Column(last.key, last.heading, last.cells, last.isText, links));
        return this;
    }

    /** Leaves out the figure columns in which nothing is known. */
    public Table<T> withoutEmptyColumns() {
        columns.removeIf(column ->
                !column.isText && column.cells.stream().noneMatch(cell -> cell.isNumber() || cell.format() == null));
        return this;
    }

    /** Makes rows stand out on a page. Their cells must say why, since a console shows no mark. */
    public Table<T> marking(Predicate<T> wanted) {
        marked = wanted;
        return this;
    }

    public boolean isMarked(int row) {
        return marked.test(items.get(row));
    }

    public boolean isEmpty() {
        return items.isEmpty();
    }

    public Cell cell(int row, int column) {
        return columns.get(column).cells.get(row);
    }

    public Grid printed() {
        return printed(Cell::text);
    }

    public Grid typeset() {
        return printed(Cell::typeset);
    }

    private Grid printed(Function<Cell, String> print) {
        Map<Integer, List<String>> links = new HashMap<>();
        Columns<Integer> texts = byRow();
        for (Column column : columns) {
            if (!column.links.isEmpty()) {
                links.put(texts.header().size(), column.links);
            }
            texts.add(column.heading, print.compose(column.cells::get));
        }
        return new Grid(
                (int) columns.stream().filter(Column::isText).count(), texts.header(), texts.rows(), caption, links);
    }

    /** As a spreadsheet needs it: the header first, bare numbers, columns for each interval, and text that is never a formula. */
    public List<List<String>> spreadsheet() {
        Columns<Integer> sheet = byRow();
        for (Column column : columns) {
            String unit =
                    column.cells.stream().map(Cell::unit).max(naturalOrder()).orElse("");
            BiConsumer<String, Function<Cell, String>> add = (key, print) -> sheet.add(
                    Csv.text(column.key + key + (unit.isEmpty() ? "" : " " + unit)), print.compose(column.cells::get));
            add.accept("", cell -> cell.format() == null ? Csv.text(cell.words().strip()) : cell.bare(cell.value()));
            if (column.cells.stream().anyMatch(Cell::hasMargin)) {
                add.accept(" margin", cell -> cell.bare((cell.high() - cell.low()) / 2));
                add.accept(" low", cell -> cell.bare(cell.low()));
                add.accept(" high", cell -> cell.bare(cell.high()));
            }
        }
        return Stream.concat(Stream.of(sheet.header()), sheet.rows().stream()).toList();
    }

    private Table<T> add(String key, Function<T, Cell> cell, boolean isText) {
        columns.add(new Column(key, key, items.stream().map(cell).toList(), isText, List.of()));
        return this;
    }

    private Columns<Integer> byRow() {
        return new Columns<>(IntStream.range(0, items.size()).boxed().toList());
    }
}
