package dvdstore.driver.settings.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigReaderTest {
    @TempDir
    Path dir;

    private ConfigFile read(String yaml) throws IOException {
        return ConfigFile.read(Files.writeString(dir.resolve("run.yaml"), yaml));
    }

    @Test
    void aMergeKeyRepeatsSettingsThatTheMappingDoesNotHaveItself() throws IOException {
        ConfigFile file = read("""
                x-light: &light {threads: 2, searches: 5}
                targets:
                  - &first {url: 'http://a', threads: 8}
                  - {url: 'http://b', <<: *first}
                  - {<<: [*first, *light], url: 'http://c'}
                  - {threads: 3, <<: *light, url: 'http://d'}
                """);
        assertThat(file.targets())
                .extracting(target -> target.get(Setting.TARGET) + " " + target.get(Setting.THREADS) + " "
                        + target.has(Setting.SEARCHES))
                .containsExactly(
                        "http://a/ds3/ 8 false",
                        "http://b/ds3/ 8 false",
                        "http://c/ds3/ 8 true",
                        "http://d/ds3/ 3 true");
    }

    @Test
    void eachOfManyTargetsCanHaveOne() throws IOException {
        assertThat(read("x-all: &all {threads: 2}\ntargets:\n" + "  - {<<: *all, url: 'http://a'}\n".repeat(1_000))
                        .targets())
                .hasSize(1_000);
    }

    @ParameterizedTest
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @CsvSource(
            delimiter = '|',
            value = {
                "label: &a {x: 1, <<: *a} | &a is used inside itself",
                "monitors: &a [*a] | &a is used inside itself",
                "label: {<<: *a} | &NAME",
                "label: {<<: 5} | &NAME",
                "defaults: &a {threads: 2} | call it 'x-defaults'",
                "x-threads: 2 | there is no setting",
                "{<<: {warmup: 1s}, threads: 1, threads: 2} | a second time"
            })
    void aMistakeIsNamedWithItsLine(String yaml, String says) {
        assertThatThrownBy(() -> read(yaml)).hasMessageContainingAll("line 1", says);
    }
}
