package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Csv;
import dvdstore.report.Text;
import dvdstore.report.view.Grid;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table as a spreadsheet needs it: bare numbers, units in the header, and text that is never a formula. */
public final class Spreadsheet {
    private static final String NUMBER = "(?:\\d{1,3}(?:,\\d{3})+|\\d+)(?:\\.\\d+)?";
    private static final String UNIT = "(%| [\\p{L}/]+)?";
    private static final Pattern FIGURE = Pattern.compile(
            "(?:\\+|± ?|\\+/- ?)?(-?" + NUMBER + ")" + UNIT + "(?: (?:±|\\+/-) ?(" + NUMBER + ")" + UNIT + ")?");

    /** Headers that leave their unit to an earlier column, such as "mean ms". */
    private static final Pattern PERCENTILE = Pattern.compile("p[\\d.]+|max");

    /** @param text a bare number, or else the cell as text */
    private record Cell(String text, boolean isNumber, String unit) {
        static final Cell EMPTY = new Cell("", false, "");

        static Cell ofText(String text) {
            return text.equals(Text.UNKNOWN) ? EMPTY : new Cell(Csv.text(text.strip()), false, "");
        }

        static Cell ofNumber(String number, String unit) {
            return new Cell(number.replace(",", ""), true, unit.strip());
        }
    }

    private record Figure(Cell value, Cell margin) {
        static Figure of(String text) {
            Matcher parts = FIGURE.matcher(text);
            if (!parts.matches()) {
                return new Figure(Cell.ofText(text), Cell.EMPTY);
            }
            String unit = requireNonNullElse(parts.group(2), "");
            String marginUnit = requireNonNullElse(parts.group(4), unit);
            // "12 ± 3 ms" has one unit for both, but "1,200 ± 3%" has a relative margin.
            return new Figure(
                    Cell.ofNumber(parts.group(1), unit.isEmpty() && !marginUnit.equals("%") ? marginUnit : unit),
                    parts.group(3) == null ? Cell.EMPTY : Cell.ofNumber(parts.group(3), marginUnit));
        }
    }

    private final List<List<String>> columns = new ArrayList<>();

    private Spreadsheet() {}

    /** The header, then the rows. A margin gets a column of its own, and so do units that differ from row to row. */
    public static List<List<String>> rows(Grid grid) {
        Spreadsheet sheet = new Spreadsheet();
        for (int column = 0; column < grid.header().size(); column++) {
            int at = column;
            List<String> cells = grid.rows().stream().map(row -> row.get(at)).toList();
            if (column < grid.textColumns()) {
                sheet.add(grid.header().get(column), cells, text -> Cell.ofText(text).text);
            } else {
                sheet.addFigures(
                        name(grid, column), cells.stream().map(Figure::of).toList());
            }
        }
        return IntStream.rangeClosed(0, grid.rows().size())
                .mapToObj(row ->
                        sheet.columns.stream().map(column -> column.get(row)).toList())
                .toList();
    }

    /** A column's header, with what a reader of the page takes from the columns to its left. */
    private static String name(Grid grid, int column) {
        List<String> header = grid.header();
        String name = header.get(column);
        if (column > grid.textColumns() && Collections.frequency(header, name) > 1) {
            return name(grid, column - 1).replaceFirst(" ms$", "") + " " + name;
        }
        return PERCENTILE.matcher(name).matches()
                        && header.subList(0, column).stream().anyMatch(earlier -> earlier.endsWith(" ms"))
                ? name + " ms"
                : name;
    }

    private void addFigures(String name, List<Figure> figures) {
        addNumbers(name, figures.stream().map(Figure::value).toList());
        if (figures.stream().anyMatch(figure -> figure.margin.isNumber)) {
            addNumbers(name + " margin", figures.stream().map(Figure::margin).toList());
        }
    }

    private void addNumbers(String name, List<Cell> cells) {
        List<String> units =
                cells.stream().filter(Cell::isNumber).map(Cell::unit).distinct().toList();
        String unit = units.size() == 1 ? units.get(0) : "";
        add(unit.isEmpty() || name.endsWith(" " + unit) ? name : name + " " + unit, cells, Cell::text);
        if (units.size() > 1) {
            add(name + " unit", cells, Cell::unit);
        }
    }

    private <T> void add(String name, List<T> cells, Function<T, String> text) {
        columns.add(
                Stream.concat(Stream.of(Csv.text(name.strip())), cells.stream().map(text))
                        .toList());
    }
}
