package dvdstore.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ManifestTest {
    private final Manifest manifest =
            new Manifest(new Size(10), Workload.DS3, 2, 7, true, "", "a-load", Manifest.State.READY);
    private final Map<String, Object> entries = manifest.entries();

    @Test
    void unknownEntriesArePassedOver() {
        entries.put("addedLater", "anything");
        entries.put("rows.wishes", 12);
        assertThat(Manifest.of(entries)).isEqualTo(manifest);
    }

    @Test
    void theSchemaRevisionIsReadBackAndIsOneWhereItIsMissing() {
        entries.put("schema", "ds revision 12");
        assertThat(Manifest.of(entries).revision()).isEqualTo(12);
        assertThat(Manifest.of(entries).entries()).isEqualTo(entries);
        entries.remove("schema");
        assertThat(Manifest.of(entries).entries()).containsEntry("schema", "ds revision 1");
    }

    @Test
    void aLaterFormatIsNamedBeforeItsEntriesAreRead() {
        assertThatThrownBy(() -> Manifest.of(Map.of("format", Manifest.FORMAT + 1)))
                .hasMessageContainingAll("has format 2", "reads format 1");
    }

    @Test
    void aMissingEntryIsNamed() {
        entries.remove("seed");
        assertThatThrownBy(() -> Manifest.of(entries)).hasMessageContaining("it has no 'seed'");
    }
}
