package dvdstore.report.view.internal;

import dvdstore.report.view.Grid;
import java.util.List;
import java.util.stream.Stream;

/** The classes of {@code report.css} that say where a table and its cells may break. */
public final class TableStyles {
    /** A table of up to this many rows is kept on one printed page. */
    private static final int FEW_ROWS = 12;

    /** Text up to this length stays on one line. */
    private static final int LONGEST_NAME = 24;

    /** A longer word, such as a URL, may break anywhere. */
    private static final int LONGEST_WORD = 44;

    /** A header such as "mean ms" stays on one line. */
    private static final int SHORT_HEADER = 9;

    private TableStyles() {}

    public static String of(Grid grid) {
        return "grid" + (grid.header().size() == 2 && grid.textColumns() == 2 ? " pairs" : "")
                + (grid.rows().size() <= FEW_ROWS ? " short" : "");
    }

    public static String ofHeader(Grid grid, int column) {
        String text = grid.header().get(column);
        String breaks = longestWord(text) > LONGEST_WORD
                ? "long-word"
                : text.length() > SHORT_HEADER && text.contains(" ") ? "" : "name";
        return column < grid.textColumns() ? breaks : ("figure " + breaks).strip();
    }

    public static String ofCell(Grid grid, int column, String text) {
        if (column >= grid.textColumns()) {
            return "figure";
        } else if (longestWord(text) > LONGEST_WORD) {
            return "long-word";
        }
        return text.length() <= LONGEST_NAME || !text.contains(" ") ? "name" : "prose";
    }

    /** The text, cut where a very long URL or path breaks best. */
    public static List<String> pieces(String text) {
        return longestWord(text) > LONGEST_WORD ? List.of(text.split("(?<=[/\\\\;?&])")) : List.of(text);
    }

    private static int longestWord(String text) {
        return Stream.of(text.split("\\s")).mapToInt(String::length).max().orElse(0);
    }
}
