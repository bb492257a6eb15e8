package dvdstore.report;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourceUseTest {
    private static final Resources.Sample BUSY = new Resources.Sample(0, "db1", Resources.HOST, 50, 1_000, 0, 0, 0, 0);

    @TempDir
    Path dir;

    @Test
    void aMachineWithoutReadingsLeavesTheTotalsUnknownAlsoInACopy() throws IOException {
        ResultFolder run = new MadeUpRun(s -> 100).write(dir.resolve("run"), 5);
        Resources.append(
                run, MadeUpRun.START, List.of(BUSY, Resources.Sample.withoutFigures(-6, "db2", Resources.HOST)));
        ResultFolder copy = new MadeUpRun(s -> 100).write(dir.resolve("copy"), 5);
        Resources.copy(List.of(run), new Window(0, 5), 0, copy, MadeUpRun.START);
        for (ResultFolder folder : List.of(run, copy)) {
            Result result = new Analysis(folder).result();
            assertThat(result.resources())
                    .extracting(Resources.Use::cpuMillisPerOrder)
                    .containsExactly(10.0, NaN);
            assertThat(List.of(result.cpuPercent(), result.cpuMillisPerOrder())).containsOnly(NaN);
            assertThat(result.warnings()).anyMatch(warning -> warning.contains("db2 covers only 0 of"));
        }
    }

    @Test
    void aCounterThatStoodStillIsNotZeroCpu() throws IOException {
        ResultFolder run = new MadeUpRun(s -> 100).write(dir, 1);
        Resources.append(
                run,
                MadeUpRun.START,
                List.of(BUSY, new Resources.Sample(0, "db2", Resources.HOST, NaN, 0, 0, 0, 0, 0)));
        Result result = new Analysis(run).result();
        assertThat(result.resources().get(1).cpuMillisPerOrder()).isNaN();
        assertThat(result.cpuMillisPerOrder()).isNaN();
    }
}
