package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.store.Workload;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Program;
import dvdstore.system.support.Servers;
import dvdstore.system.support.SmallDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;

/** The disk of the driver's machine. */
@Execution(ExecutionMode.CONCURRENT)
@Order(3)
class FullDiskTest {
    @Test
    void aRunMeasuresThroughAFullDiskAndAReportThatCannotBeWrittenKeepsTheOldOne() throws IOException {
        String url = Servers.POSTGRESQL.fresh(Workload.DS2);
        try (SmallDisk disk = new SmallDisk()) {
            Path out = disk.resolve("night");
            assertThat(Ds.call("run", "--target", url, "--duration=8h", "--out", out)
                            .expect(1)
                            .err())
                    .contains("The results need about", "MB free", "Make room");
            assertThat(out).doesNotExist();

            try (Program run = Ds.start(
                    "run",
                    "--target",
                    url,
                    "--threads=2",
                    "--think-time=20ms",
                    "--warmup=0s",
                    "--duration=9s",
                    "--event=unseen@6s=echo moved",
                    "--out",
                    out)) {
                Ds.awaitOrders(run, out);
                disk.fill();
                run.awaitOutput("The disk is full, so \\S+night\\S+ could not be written. The run goes on");
                run.awaitOutput("waiting for room");
                disk.makeRoom();
                run.await().expect(0);
            }
            JsonNode result = Ds.result(out);
            assertThat(Ds.timeline(out))
                    .extracting(row -> row[1])
                    .containsExactly("0", "1", "2", "3", "4", "5", "6", "7", "8");
            assertThat(result.get("warnings").toString()).contains("The disk is full", "everything was written");
            assertThat(result.at("/audit/lost").asLong(-1)).isZero();
            assertThat(result.at("/audit/acknowledged").asLong())
                    .isEqualTo(InProcess.number(url, "SELECT count(*) - 1200 FROM orders1"));
            assertThat(result.at("/events/0/output").asString()).contains("moved");

            String report = Files.readString(out.resolve("report.html"));
            disk.fill();
            assertThat(Ds.call("report", out).expect(1).err())
                    .contains("The disk is full", out.toString(), "Make room");
            assertThat(out.resolve("report.html")).hasContent(report);
            assertThat(out).isDirectoryNotContaining("glob:**.tmp");
            disk.makeRoom();
            Ds.call("report", out).expect(0);
            assertThat(Ds.result(out)).isEqualTo(result);
        }
    }

    @Test
    void aSweepWaitsForRoomAndOneThatIsStoppedMeanwhileResumes() throws IOException {
        try (SmallDisk disk = new SmallDisk()) {
            Path out = disk.resolve("sweep");
            Object[] command = {
                "sweep",
                "--target",
                Servers.POSTGRESQL.fresh(Workload.DS2),
                "--threads=1,2,3",
                "--think-time=20ms",
                "--warmup=0s",
                "--duration=2s",
                "--out",
                out
            };
            try (Program sweep = Ds.start(command)) {
                sweep.awaitOutput("Driving");
                disk.fill();
                sweep.awaitOutput("(?i)waiting for room");
                disk.makeRoom();
                sweep.awaitOutput("(?s)Run 2 of 3.*Driving");
                disk.fill();
                sweep.awaitOutput("(?si)Run 2 of 3.*waiting for room");
                assertThat(sweep.signal("INT").err()).contains("The disk is full", "resumes the sweep");
            }
            disk.makeRoom();
            assertThat(Ds.call(command).expect(0).err()).contains("Keeping 01-1-thread");
            assertThat(Files.readAllLines(out.resolve("sweep.csv"))).hasSize(4);
        }
    }
}
