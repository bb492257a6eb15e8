package dvdstore.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.Text;
import dvdstore.report.view.internal.Spreadsheet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class GridTest {
    /** Cells are separated by a bar. */
    private static Grid grid(int textColumns, String header, String... rows) {
        return new Grid(
                textColumns,
                List.of(header.split("\\|", -1)),
                Stream.of(rows).map(row -> List.of(row.split("\\|", -1))).toList());
    }

    private static Stream<String> sheet(Grid grid) {
        return Spreadsheet.rows(grid).stream().map(row -> String.join("|", row));
    }

    @Test
    void unitsMoveToTheHeaderAndUnknownFiguresAreEmpty() {
        assertThat(sheet(grid(
                        1,
                        "when|OPM|change|mean ms|change|p99|stall",
                        "before|1,234,567|-|5.45|-|1,200|-",
                        "during|0|-13.6%|12.0|+2.5%||3.50 s")))
                .containsExactly(
                        "when|OPM|OPM change %|mean ms|mean change %|p99 ms|stall s",
                        "before|1234567||5.45||1200|", "during|0|-13.6|12.0|2.5||3.50");
    }

    @Test
    void marginsAndDifferingUnitsGetTheirOwnColumns() {
        assertThat(sheet(grid(
                        0,
                        "OPM|change|time|value",
                        "1,200 ± 3.0%|-5.0% +/- 1.2%|12 ± 3 ms|50.0%",
                        "900|-|14 ms|7.00 ms")))
                .containsExactly(
                        "OPM|OPM margin %|change %|change margin %|time ms|time margin ms|value|value unit",
                        "1200|3.0|-5.0|1.2|12|3|50.0|%", "900||||14||7.00|ms");
    }

    @Test
    void textIsNeverAFormulaOrANumberWithoutItsComma() {
        assertThat(sheet(grid(1, "=name|@figure", "=1+1|-1+1", " +x|1,2", "1,234|+cmd")))
                .containsExactly("'=name|'@figure", "'=1+1|'-1+1", "'+x|1,2", "1,234|'+cmd");
    }

    @Test
    void everyWayToWriteAFigureGivesItsNumber() {
        Random random = new Random(1);
        for (int n = 0; n < 500; n++) {
            double value = random.nextGaussian() * Math.pow(10, random.nextInt(12) - 2);
            List<String> cells = List.of(
                    Text.figure(value),
                    Text.count(value),
                    Text.percent(value),
                    Text.change(value),
                    Text.withUnit(value, "MB/s"));
            assertThat(Spreadsheet.rows(new Grid(0, List.of("a", "b", "c", "d", "e"), List.of(cells)))
                            .get(1))
                    .hasSameSizeAs(cells)
                    .allSatisfy(cell -> assertThat(Double.parseDouble(cell)).isCloseTo(value, Offset.offset(0.5)));
        }
    }

    @Test
    void aLinkIsRelativeWhateverTheFolderIsCalledAndStaysWithItsColumn() {
        Grid grid = grid(1, "name|unknown|runs", "a|-|1", "b|-|2", "c|-|3")
                .withLinks(2, List.of("../50% #1+é/report.html", "", "javascript:x"))
                .withoutEmptyColumns();
        assertThat(Stream.of(0, 1, 2).map(row -> grid.href(row, 1)))
                .containsExactly("./../50%25%20%231%2B%C3%A9/report.html", null, "./javascript%3Ax");
    }
}
