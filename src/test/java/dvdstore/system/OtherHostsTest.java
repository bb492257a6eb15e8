package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.store.Workload;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import dvdstore.system.support.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Runs that are not made, or not finished, by the ds command. */
class OtherHostsTest {
    private final Path out = Scratch.path("run");
    private final String url = Servers.POSTGRESQL.fresh(Workload.DS2);

    @Test
    void gatlingsOwnLauncherRunsTheSimulation() throws IOException {
        Path config = Files.writeString(
                Scratch.path("yaml"),
                "target: " + url + "\nthreads: 2\nthink-time: 20ms\nwarmup: 0s\nduration: 2s\nout: " + out);
        // With an empty hosts file Java resolves no name, so Gatling's check for a newer version reaches no one.
        Program.Ended gatling = Program.run(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-XX:TieredStopAtLevel=1",
                        "-Djdk.net.hosts.file=" + Files.createFile(Scratch.path("hosts")),
                        "-Dds.config=" + config,
                        "-cp",
                        Ds.PROJECT.resolve("ds-cli/target/lib") + "/*",
                        "io.gatling.app.Gatling",
                        "-s",
                        "dvdstore.driver.gatling.OrderSimulation",
                        "-nr")
                .expect(0);
        assertThat(gatling.out()).contains("orders a minute over 2 s");
        assertThat(Ds.result(out).at("/audit/acknowledged").asLong())
                .isPositive()
                .isEqualTo(InProcess.number(url, "SELECT COUNT(*) FROM orders1") - 1_200);
    }

    @Test
    void aRunThatIsKilledInItsAuditIsStillReported() {
        // Only the audit reads the orders with BETWEEN, so only it waits for this rule's sleep.
        InProcess.sql(
                url,
                "ALTER TABLE orders1 RENAME TO orders1_kept",
                "CREATE VIEW orders1 AS SELECT * FROM orders1_kept WHERE current_query() NOT LIKE '%BETWEEN%' OR pg_sleep(20) IS NULL");
        try (Program run = Ds.start(
                "run",
                "--target",
                url,
                "--threads=1",
                "--think-time=20ms",
                "--warmup=0s",
                "--duration=2s",
                "--out",
                out)) {
            Wait.until("the audit", () -> !run.isAlive() || Files.exists(out.resolve("acknowledged.bin")));
            assertThat(run.isAlive()).isTrue();
        }
        assertThat(out.resolve("result.json")).doesNotExist();
        assertThat(Ds.call("report", out).expect(0).out()).contains("its first 2 measured seconds, without an audit");
        assertThat(Ds.result(out).get("orders").asLong()).isPositive();
    }
}
