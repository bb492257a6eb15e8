package dvdstore.report.view.internal;

import dvdstore.report.view.Chart;
import java.util.List;

/**
 * A part of a {@link Page}.
 *
 * @param verbatim text that is shown exactly, such as a command's output
 * @param tablesFirst whether the tables stand before the charts
 * @param collapsed whether only the title shows until it is clicked; print shows all
 */
public record Section(
        String title,
        String text,
        List<Plot> charts,
        List<Table<?>> tables,
        String verbatim,
        boolean tablesFirst,
        boolean collapsed) {
    public static Section of(String title, String text, Table<?>... tables) {
        return new Section(title, text, List.of(), List.of(tables), "", false, false);
    }

    /** Puts them in front of its tables. One without any value is left out. */
    public Section withCharts(List<Chart> more) {
        return withPlots(more.stream().map(Plot::plain).toList());
    }

    /** Like {@link #withCharts}. */
    public Section withPlots(List<Plot> plots) {
        List<Plot> drawn =
                plots.stream().filter(plot -> Plot.hasData(plot.chart())).toList();
        return new Section(title, text, drawn, tables, verbatim, tablesFirst, collapsed);
    }

    public Section withVerbatim(String output) {
        return new Section(title, text, charts, tables, output, tablesFirst, collapsed);
    }

    public Section withTablesFirst() {
        return new Section(title, text, charts, tables, verbatim, true, collapsed);
    }

    public Section withCollapsed() {
        return new Section(title, text, charts, tables, verbatim, tablesFirst, true);
    }
}
