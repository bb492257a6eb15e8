package dvdstore.report.io.internal;

import dvdstore.report.ResultException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MappingIterator;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;

/** A cursor over the complete rows of a long CSV file. What is malformed gives an {@link IllegalArgumentException}. */
public final class CsvRows implements Closeable {
    private static final CsvMapper MAPPER = CsvMapper.builder()
            .enable(CsvReadFeature.WRAP_AS_ARRAY, CsvReadFeature.SKIP_EMPTY_LINES)
            .build();

    private final MappingIterator<String[]> lines;
    private final Map<String, Integer> columns = new HashMap<>();
    private final List<String> header;
    private String[] cells = {};

    public CsvRows(Path file) throws IOException {
        lines = MAPPER.readerFor(String[].class).readValues(WholeLines.open(file));
        advance();
        header = Stream.of(cells).map(String::strip).toList();
        header.forEach(name -> columns.put(name, header.indexOf(name)));
    }

    /** Stops at each row. A missing file has none, and a malformed one is refused by its name. */
    public static void each(Path file, Consumer<CsvRows> row) throws IOException {
        each(file, header -> {}, row);
    }

    /** @param header is told the columns first, which an empty file lacks */
    public static void each(Path file, Consumer<List<String>> header, Consumer<CsvRows> row) throws IOException {
        try (CsvRows rows = new CsvRows(file)) {
            header.accept(rows.header);
            while (rows.next()) {
                row.accept(rows);
            }
        } catch (IllegalArgumentException e) {
            throw new ResultException(file, e);
        }
    }

    /** Moves to the next row; false at the end. */
    public boolean next() {
        boolean found = advance();
        if (found && cells.length != header.size()) {
            throw new IllegalArgumentException("a row has " + cells.length + " cells, not " + header.size());
        }
        return found;
    }

    public boolean has(String column) {
        return columns.containsKey(column);
    }

    /** With any blanks around it. */
    public String cell(String column) {
        Integer index = columns.get(column);
        if (index == null) {
            throw new IllegalArgumentException("it has no column " + column);
        }
        return cells[index];
    }

    public String text(String column) {
        return cell(column).strip();
    }

    public int integer(String column) {
        return Integer.parseInt(text(column));
    }

    public double figure(String column) {
        return Double.parseDouble(text(column));
    }

    @Override
    public void close() {
        lines.close();
    }

    private boolean advance() {
        try {
            boolean found = lines.hasNextValue();
            cells = found ? lines.nextValue() : cells;
            return found;
        } catch (JacksonException e) {
            lines.close();
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }
}
