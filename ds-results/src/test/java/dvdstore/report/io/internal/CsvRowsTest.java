package dvdstore.report.io.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvRowsTest {
    @TempDir
    Path dir;

    @Test
    void leavesOutAByteOrderMarkEmptyLinesAndATornLine() throws IOException {
        Path file = Files.writeString(dir.resolve("rows.csv"), "\ufeff\"a\", b\n\n1,x\"y\n \r\n2,\n3,4");

        assertThat(rows(file)).containsExactly(List.of("1", "x\"y"), List.of("2", ""));
        assertThat(rows(dir.resolve("missing.csv"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1",
                "1,",
                "1,2,3",
                "1,2x",
                "1,1.5",
                "1,2147483648",
                "1,18446744073709551617",
                "1,\"2",
                "1,\"2\"3"
            })
    void refusesAMalformedRow(String row) throws IOException {
        Path file = Files.writeString(dir.resolve("rows.csv"), "a,b\n" + row + "\n5,6\n");
        try (CsvRows rows = new CsvRows(file)) {
            assertThatIllegalArgumentException().isThrownBy(() -> {
                rows.next();
                rows.integer("b");
            });
        }
    }

    private static List<List<String>> rows(Path file) throws IOException {
        List<List<String>> all = new ArrayList<>();
        CsvRows.each(file, row -> all.add(List.of(row.cell("a"), row.cell("b"))));
        return all;
    }
}
