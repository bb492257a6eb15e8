package dvdstore.report;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.analysis.internal.ResourceUse;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.internal.MonitorInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
            assertThat(Found.warnings(folder))
                    .contains(Kind.MONITOR_GAP
                            .of(0, result.figures().measuredSeconds())
                            .about(Finding.Scope.SOURCE, "db2"));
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

    /** Target a makes 100 orders a second, and b 300. */
    private ResourceUse machines(String... nameRoleTargetsAndCpuMillis) throws IOException {
        MadeUpRun two = new MadeUpRun(s -> 100);
        two.targets.put("b", s -> 300);
        ResultFolder run = two.write(Files.createTempDirectory(dir, "run"), 1);
        List<MonitorInfo> monitors = new ArrayList<>();
        for (String machine : nameRoleTargetsAndCpuMillis) {
            String[] part = machine.split(";", -1);
            List<String> targets = part[2].isEmpty() ? List.of() : List.of(part[2].split(","));
            monitors.add(new MonitorInfo(
                    part[0], Resources.HOST, part[1], targets, List.of(), List.of(), Map.of(), List.of(), 1));
            Resources.append(
                    run,
                    MadeUpRun.START,
                    List.of(new Resources.Sample(
                            0, part[0], Resources.HOST, 50, Double.parseDouble(part[3]), 0, 0, 0, 0)));
        }
        MonitorInfo.FILE.save(run, monitors);
        return new ResourceUse(RawRun.read(run));
    }

    @Test
    void aHostAndItsGuestsAreNeverAddedAndAGuestHasItsOwnOrders() throws IOException {
        Window all = new Window(0, 1);
        ResourceUse use = machines("esx;host;;2400", "vm1;database;a;1000", "vm2;;b;600", "pc;driver;;999");
        assertThat(use.cpuMillisPerOrder(all)).isEqualTo(6);
        assertThat(use.cpuMillisPerOrder(List.of(0), all)).isEqualTo(10);
        assertThat(use.cpuMillisPerOrder(List.of(1), all)).isEqualTo(2);
        assertThat(use.in(all).subList(0, 3))
                .extracting(Resources.Use::cpuMillisPerOrder)
                .containsExactly(6.0, 10.0, 2.0);
        assertThat(machines("vm1;database;a;1000", "vm2;;b;600").cpuMillisPerOrder(all))
                .isEqualTo(4);
        assertThat(machines("esx;host;a;1400", "vm1;;a;1000", "vm2;;b;600").cpuMillisPerOrder(all))
                .isEqualTo(5);
    }

    @Test
    void aMachineIsNotDividedByTheOrdersOfOthers() throws IOException {
        Window all = new Window(0, 1);
        ResourceUse use = machines("vm1;database;a;1000", "vm9;database;not in this run;500");
        assertThat(use.cpuMillisPerOrder(all)).isEqualTo(10);
        assertThat(use.cpuMillisPerOrder(List.of(1), all)).isNaN();
        assertThat(machines("shared;;;1000").cpuMillisPerOrder(List.of(0), all)).isNaN();
    }
}
