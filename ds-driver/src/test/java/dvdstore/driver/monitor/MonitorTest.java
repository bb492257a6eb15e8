package dvdstore.driver.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.driver.order.RunClock;
import dvdstore.report.Resources;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class MonitorTest {
    private static Counters cpu(double millis, double capacity) {
        return new Counters().add(Counters.CPU, millis).add(Counters.CPU_CAPACITY, capacity);
    }

    @Test
    void readsNodeExporterWithoutCountingLayeredDisksTwice() throws IOException {
        assertThat(ExporterSource.parse("""
                node_cpu_seconds_total{cpu="0",mode="idle"} 5
                node_cpu_seconds_total{cpu="0",mode="iowait"} 1
                node_cpu_seconds_total{cpu="0",mode="user"} 3
                node_cpu_seconds_total{cpu="1",mode="system"} 1e+00
                node_disk_reads_completed_total{device="sda"} 7
                node_disk_reads_completed_total{device="dm-0"} 7
                node_disk_writes_completed_total{device="sda"} 2
                """))
                .isEqualTo(cpu(4_000, 10_000).add(Counters.READS, 7).add(Counters.WRITES, 2));
    }

    @Test
    void readsWindowsExporterWithoutCountingInterruptsTwice() throws IOException {
        assertThat(ExporterSource.parse("""
                windows_cpu_time_total{core="0,0",mode="idle"} 6
                windows_cpu_time_total{core="0,0",mode="interrupt"} 1
                windows_cpu_time_total{core="0,0",mode="privileged"} 2
                windows_cpu_time_total{core="0,0",mode="user"} 2
                windows_logical_disk_reads_total{volume="C:"} 9
                """)).isEqualTo(cpu(4_000, 10_000).add(Counters.READS, 9));
    }

    @Test
    void aFailureOrARestartLeavesAGap() {
        AtomicLong now = new AtomicLong();
        RunClock clock = new RunClock(now::get, 0, 10);
        clock.startIn(Duration.ZERO);
        Iterator<Integer> busy = List.of(0, 500, -1, 1_500, 1_750, 10, 110).iterator();
        List<Resources.Sample> samples = new ArrayList<>();
        Monitor monitor = new Monitor(
                "db1",
                Resources.HOST,
                () -> {
                    int millis = busy.next();
                    if (millis < 0) {
                        throw new IOException("refused");
                    }
                    return cpu(millis, now.get() / 1e6);
                },
                samples::add);
        for (; busy.hasNext(); now.addAndGet(RunClock.SECOND)) {
            monitor.read(clock);
        }
        assertThat(samples)
                .extracting(sample -> sample.elapsed() + ":" + sample.cpuPercent())
                .containsExactly("0:50.0", "3:25.0", "5:10.0");
        assertThat(monitor.warning()).get().asString().contains("db1", "refused");
    }

    @Test
    void aPageThatStandsStillIsNoReadingAndACachedOneIsSpread() {
        AtomicLong now = new AtomicLong();
        RunClock clock = new RunClock(now::get, 0, 10);
        clock.startIn(Duration.ZERO);
        List<Resources.Sample> samples = new ArrayList<>();
        Monitor frozen = new Monitor("frozen", Resources.HOST, () -> cpu(5, 10), samples::add);
        Monitor cached = new Monitor(
                "cached",
                Resources.HOST,
                () -> {
                    long fresh = now.get() / RunClock.SECOND / 3 * 3;
                    return cpu(fresh * 400.0, fresh * 1_000.0);
                },
                samples::add);
        for (int second = 0; second <= 3; second++, now.addAndGet(RunClock.SECOND)) {
            frozen.read(clock);
            cached.read(clock);
        }
        assertThat(samples)
                .extracting(sample -> sample.source() + sample.elapsed() + ":" + sample.cpuMillis())
                .containsExactly("cached0:400.0", "cached1:400.0", "cached2:400.0");
        assertThat(frozen.warning()).get().asString().contains("no readings", "stood still");
        assertThat(cached.warning()).isEmpty();
    }

    @Test
    void noMonitorIsDroppedInSilence() {
        List<String> warnings = new ArrayList<>();
        List<String> urls = List.of(
                "local", "http://p:9100/a", "http://p:9100/a?vm=2", "local", "http://q:9100/a", "http://driver/a");
        assertThat(MonitorNames.of(urls, warnings::add).values())
                .containsExactly("local", "http://p:9100/a", "http://p:9100/a?vm=2", "q:9100", "http://driver/a");
        assertThat(warnings)
                .satisfiesExactly(
                        twice -> assertThat(twice).contains("local is given more than once"),
                        shared -> assertThat(shared).contains("Several monitors are at p:9100"));
    }
}
