package dvdstore.report.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of text.
 *
 * @param textColumns how many columns, from the left, hold words; the others hold figures
 * @param caption stands above the table on a page, and names its CSV file; may be empty
 * @param links for each column that has links, a path for each row
 */
public record Grid(
        int textColumns,
        List<String> header,
        List<List<String>> rows,
        String caption,
        Map<Integer, List<String>> links) {
    public Grid(int textColumns, List<String> header, List<List<String>> rows) {
        this(textColumns, header, rows, "", Map.of());
    }

    public Grid withCaption(String caption) {
        return new Grid(textColumns, header, rows, caption, links);
    }

    /**
     * Makes links of a column's cells.
     *
     * @param paths for each row, a file's path from the page's folder, with {@code /} between the names and nothing
     *     encoded; empty for no link
     */
    public Grid withLinks(int column, List<String> paths) {
        if (paths.size() != rows.size()) {
            throw new IllegalArgumentException(paths.size() + " links for " + rows.size() + " rows");
        }
        Map<Integer, List<String>> all = new HashMap<>(links);
        all.put(column, List.copyOf(paths));
        return new Grid(textColumns, header, rows, caption, Map.copyOf(all));
    }

    /** A cell's link as a relative URL, which no folder's name can turn into a scheme or a host. */
    public @Nullable String href(int row, int column) {
        List<String> paths = links.get(column);
        return paths == null || paths.get(row).isEmpty()
                ? null
                : Stream.of(paths.get(row).split("/"))
                        .map(name -> URLEncoder.encode(name, UTF_8).replace("+", "%20"))
                        .collect(joining("/", "./", ""));
    }

    /** Aligned for a terminal. */
    public String text() {
        List<List<String>> lines =
                Stream.concat(Stream.of(header), rows.stream()).toList();
        int[] widths = new int[header.size()];
        lines.forEach(line ->
                Arrays.setAll(widths, n -> Math.max(widths[n], line.get(n).length())));
        StringJoiner text = new StringJoiner(System.lineSeparator());
        for (List<String> line : lines) {
            StringJoiner cells = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - line.get(column).length());
                cells.add(column < textColumns ? line.get(column) + padding : padding + line.get(column));
            }
            text.add(cells.toString().stripTrailing());
        }
        return text.toString();
    }
}
