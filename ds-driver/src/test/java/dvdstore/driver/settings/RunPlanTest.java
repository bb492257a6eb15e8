package dvdstore.driver.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunPlanTest {
    private static final String FILE = """
            # Läuft über Nacht
            preset: vmmark3
            searches: 7
            label: {host: Müller}
            targets:
              - url: http://heavy:8080
                threads: 40
                think-time: 85ms
              - jdbc:sqlserver://light\\one;databaseName=ds3;password=hunter2
            """;

    @TempDir
    Path dir;

    private RunPlan plan(Settings flags, byte[] file) throws IOException {
        return RunPlan.of(
                flags.with(Setting.SEED, 1),
                ConfigFile.read(Files.write(dir.resolve("run.yaml"), file)),
                Optional.empty());
    }

    private static String described(RunPlan plan) {
        return plan.targets().stream()
                .map(target -> target.name() + target.settings().describe(setting -> true))
                .collect(joining());
    }

    @Test
    void flagsWinOverTheFileAndTheFileOverAPreset() throws IOException {
        RunPlan plan = plan(Settings.NONE.with(Setting.THINK_TIME, 2), FILE.getBytes(UTF_8));
        assertThat(plan.targets())
                .extracting(target -> List.of(
                        target.name(),
                        target.threads(),
                        target.settings().get(Setting.THINK_TIME).toSeconds(),
                        target.settings().get(Setting.SEARCHES),
                        target.settings().get(Setting.SEARCH_BATCH)))
                .containsExactly(List.of("heavy:8080", 40, 2L, 7, 3), List.of("light\\one/ds3", 24, 2L, 7, 3));
        assertThat(described(plan))
                .contains("http://heavy:8080/ds3/", "password=***")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "windows-1252, false"})
    void aFileSavedByWindowsReadsLikeTheCleanOne(String charset, boolean mark) throws IOException {
        byte[] saved =
                ((mark ? "\uFEFF" : "") + FILE.strip().replace("\n", " \r\n")).getBytes(Charset.forName(charset));
        assertThat(described(plan(Settings.NONE, saved)))
                .isEqualTo(described(plan(Settings.NONE, FILE.getBytes(UTF_8))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "searches: 7 | serches: 7 | line 3: there is no setting 'serches' | nearest is 'searches'",
                "threads: 40 | thread: 40 | line 7 | 'threads'",
                "threads: 40 | threads: 0 | line 7, threads | from 1",
                "threads: 40 | warmup: 1m | line 7 | whole run",
                "searches: 7 | preset: vmmark3 | line 3 | second time",
                "searches: 7 | rate: 100 | both a rate and a think time | --think-time 0",
                "searches: 7 | ramp-rate: 0.5 | longer than the warm-up | --warmup",
                "searches: 7 | profile: tile | 3, 6, 9 | not 2",
                "searches: 7 | profile: burst:5s/5s | line 3 | shorter than the period",
                "searches: 7 | event: late@5m=true | after the run has ended | --duration",
                "searches: 7 | profile: steps:5s=10% | line 3 | start at 0s",
                "searches: 7 | profile: steps:0s=10%,1m | line 3 | TIME=PERCENT",
                "searches: 7 | profile: steps:0s=10%,1m=150% | line 3 | limit of 100",
                "searches: 7 | profile: steps:0s=10%,5m=50% | after the run has ended | --duration",
                "searches: 7 | shard: 0/2 | common start | --start-at",
                "searches: 7 | searches: [ | is not YAML | single quotes"
            })
    void aMistakeIsRefusedWithItsPlace(String right, String wrong, String what, String remedy) {
        assertThatThrownBy(() -> plan(Settings.NONE, FILE.replace(right, wrong).getBytes(UTF_8)))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll(what, remedy)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aTileGoesRoundItsTargets() {
        Settings six = Settings.NONE
                .with(Setting.PROFILE, "tile")
                .with(
                        Setting.TARGET,
                        "",
                        IntStream.range(0, 6).mapToObj(n -> "http://web" + n).toList());
        assertThat(RunPlan.of(six, ConfigFile.NONE, Optional.empty()).targets())
                .extracting(target -> target.profile().name())
                .containsExactly("steady", "burst3", "burst4", "steady", "burst3", "burst4");
    }
}
