package dvdstore.report.view;

import dvdstore.report.Text;
import dvdstore.report.view.internal.Cell;
import dvdstore.report.view.internal.LikeWarnings;
import dvdstore.report.view.internal.Opening;
import dvdstore.report.view.internal.Page;
import dvdstore.report.view.internal.Plot;
import dvdstore.report.view.internal.Table;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** @deprecated a report of plain text, which forwards to {@link Page} */
@Deprecated
public record Document(
        String title, String subtitle, String answer, List<Fact> facts, List<String> warnings, List<Section> sections) {

    public record Fact(String label, String value) {}

    public record Section(
            String title,
            String text,
            List<Chart> charts,
            List<Grid> grids,
            String verbatim,
            boolean tablesFirst,
            boolean collapsed) {
        public Section(String title, String text, List<Chart> charts, List<Grid> grids, String verbatim) {
            this(title, text, charts, grids, verbatim, false, false);
        }

        public Section withTablesFirst() {
            return new Section(title, text, charts, grids, verbatim, true, collapsed);
        }

        public Section withCollapsed() {
            return new Section(title, text, charts, grids, verbatim, tablesFirst, true);
        }

        private dvdstore.report.view.internal.Section typed() {
            List<Plot> plots = charts.stream().map(Plot::plain).toList();
            List<Table<?>> tables =
                    grids.stream().<Table<?>>map(Document::table).toList();
            return new dvdstore.report.view.internal.Section(
                    title, text, plots, tables, verbatim, tablesFirst, collapsed);
        }
    }

    public Document {
        facts = facts.stream().filter(fact -> !fact.value.equals(Text.UNKNOWN)).toList();
    }

    public String html() {
        List<Page.Fact> tiles = facts.stream()
                .map(fact -> new Page.Fact(fact.label, fact.value))
                .toList();
        var parts = sections.stream().map(Section::typed).toList();
        return new Page(title, subtitle, answer, tiles, LikeWarnings.ofSaved(warnings), parts, Opening.NONE).html();
    }

    public static String styles() {
        return Page.styles();
    }

    public static String scripts() {
        return Page.scripts();
    }

    /** A figure that arrives as text is read here, once, so that it can be sorted and saved as a number. */
    private static Cell cell(String text) {
        if (!text.matches("[-+]?(\\d{1,3}(,\\d{3})+|\\d+)(\\.\\d+)?%?")) {
            return text.equals(Text.UNKNOWN) ? Cell.UNKNOWN : Cell.of(text);
        }
        Cell.Format format = text.endsWith("%") ? Cell.Format.PERCENT : Cell.Format.PLAIN;
        return new Cell(text, format, Double.parseDouble(text.replaceAll("[,%]", "")), Double.NaN, Double.NaN);
    }

    private static Table<Integer> table(Grid grid) {
        Table<Integer> table = new Table<>(
                grid.caption(), IntStream.range(0, grid.rows().size()).boxed().toList());
        IntStream.range(0, grid.header().size()).forEach(column -> {
            Function<Integer, String> text = row -> grid.rows().get(row).get(column);
            String key = grid.header().get(column);
            (column < grid.textColumns() ? table.text(key, text) : table.cells(key, text.andThen(Document::cell)))
                    .linkedTo(row -> grid.links().containsKey(column)
                            ? grid.links().get(column).get(row)
                            : "");
        });
        return table;
    }
}
