package dvdstore.driver.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
    /** Each of these is misread in some encoding by a detector that goes by statistics. */
    private static final List<String> TEXTS =
            List.of("label: site=größe\n", "label: site=\u00a71\n", "label: a=ü", "label: site=ÄÖÜ\n", """
            # This is the file that we use for the test of the storage in the lab, and it is to be run in the night.
            label: site=Müller
            """);

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void aFewAccentsAreReadAsTheyWereSaved(String encoding, @TempDir Path folder) throws IOException {
        for (String text : TEXTS) {
            Path file = Files.writeString(folder.resolve("run.yaml"), text, Charset.forName(encoding));
            assertThat(TextFile.read(file)).isEqualTo(text);
        }
    }

    @Test
    void utf16WithoutItsMarkIsNamedAsTheCause(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("run.yaml"), "threads: 8", Charset.forName("UTF-16LE"));
        assertThatThrownBy(() -> TextFile.read(file)).hasMessageContaining("UTF-16 without a byte-order mark");
    }
}
