package dvdstore.report.view;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Text;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table of text.
 *
 * @param textColumns how many columns, from the left, hold words; the others hold figures
 */
public record Grid(int textColumns, List<String> header, List<List<String>> rows) {
    /** Leaves out the figure columns in which nothing is known. */
    Grid withoutEmptyColumns() {
        int[] kept = IntStream.range(0, header.size())
                .filter(column -> column < textColumns
                        || rows.stream().anyMatch(row -> !row.get(column).equals(Text.UNKNOWN)))
                .toArray();
        UnaryOperator<List<String>> keep =
                row -> IntStream.of(kept).mapToObj(row::get).toList();
        return new Grid(textColumns, keep.apply(header), rows.stream().map(keep).toList());
    }

    /** Aligned for a terminal. */
    public String text() {
        List<List<String>> lines =
                Stream.concat(Stream.of(header), rows.stream()).toList();
        int[] widths = IntStream.range(0, header.size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return lines.stream()
                .map(line -> IntStream.range(0, widths.length)
                        .mapToObj(column -> {
                            String padding =
                                    " ".repeat(widths[column] - line.get(column).length());
                            return column < textColumns ? line.get(column) + padding : padding + line.get(column);
                        })
                        .collect(joining("  "))
                        .stripTrailing())
                .collect(joining(System.lineSeparator()));
    }
}
