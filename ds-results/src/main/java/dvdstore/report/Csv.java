package dvdstore.report;

import dvdstore.report.io.internal.WholeLines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.MappingIterator;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/** The CSV of the result files. */
public final class Csv {
    private static final CsvMapper MAPPER = CsvMapper.builder()
            .enable(CsvWriteFeature.STRICT_CHECK_FOR_QUOTING)
            .enable(CsvReadFeature.SKIP_EMPTY_LINES)
            .build();

    private Csv() {}

    public static String line(List<String> cells) {
        return MAPPER.writeValueAsString(cells.toArray(String[]::new));
    }

    /** Keeps a spreadsheet from running a user's text as a formula. */
    public static String text(String text) {
        return !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }

    /** @deprecated ds reads its files with {@code CsvRows}, which makes no map for each row */
    @Deprecated
    public static MappingIterator<Map<String, String>> rows(Path file) throws IOException {
        InputStream lines = WholeLines.open(file);
        return MAPPER.readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withUseHeader(lines.available() > 0))
                .readValues(lines);
    }

    /** @deprecated like {@link #rows} */
    @Deprecated
    public static String cell(Map<String, String> row, String column) {
        String cell = row.get(column);
        if (cell == null) {
            throw new IllegalArgumentException("it has no column " + column);
        }
        return cell.strip();
    }
}
