package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dvdstore.store.Workload;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.LocalServer;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import dvdstore.system.support.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import tools.jackson.databind.JsonNode;

/** Freezes of a real database, timed by the shell that makes them. */
@Isolated
class FreezesTest {
    private static final int THREADS = 4;
    private static final int RATE = 2_400;

    /** No commit waits for the disk, whose own hiccups would be stalls too. */
    private static String withoutDisk(String url) {
        return url + "&options=-c%20synchronous_commit=off";
    }

    private static String freeze(LocalServer server, double seconds) {
        return "ids=\"" + server.processIds() + "\"; kill -STOP $ids; from=$(date +%s%N); sleep " + seconds
                + "; to=$(date +%s%N); kill -CONT $ids; echo $(((to - from) / 1000000))";
    }

    @Test
    void stallsAreFoundWithinATenthOfASecondAndRecoveryWaitsForTheBacklog() throws IOException {
        Path out = Scratch.path("run");
        try (LocalServer server = LocalServer.postgres("autovacuum=off")) {
            Ds.call("load", "--db", server.url(), "--size=1MB", "--workload=ds2")
                    .expect(0);
            // A pause in each purchase gives the users a known capacity, whatever the machine.
            InProcess.sql(
                    server.url(),
                    "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN IF current_setting(''application_name'') = ''paced'' THEN PERFORM pg_sleep(0.05); END IF; RETURN NULL; END'",
                    "CREATE TRIGGER slow BEFORE INSERT ON orders1 FOR EACH STATEMENT EXECUTE FUNCTION slow()");
            Path file = Files.writeString(Scratch.path("yaml"), """
                    warmup: 2s
                    duration: 21s
                    searches: 0
                    line-items: 1
                    targets:
                      - {url: '%s&ApplicationName=paced', name: paced, rate: %d, threads: %d}
                      - {url: '%s', name: closed, threads: 2, think-time: 10ms}
                      - {url: '%s', name: undisturbed, threads: 2, think-time: 10ms}
                    """.formatted(
                            withoutDisk(server.url()),
                            RATE,
                            THREADS,
                            withoutDisk(server.url()),
                            withoutDisk(Servers.POSTGRESQL.fresh(Workload.DS2))));
            try (Program run = Ds.start(
                    "run",
                    "--config",
                    file,
                    "--event",
                    "long@11s=" + freeze(server, 3),
                    "--event",
                    "short@4s=" + freeze(server, 0.3),
                    "--out",
                    out)) {
                Wait.until(
                        "the first second",
                        () -> !run.isAlive() || Ds.timeline(out).size() >= 3);
                double unmarked = Double.parseDouble(
                        Program.run("sh", "-c", freeze(server, 0.8)).out());
                assertThat(run.await().expect(0).out()).contains("outside any event");
                assertThat(Ds.result(out)
                                .get("stalls")
                                .valueStream()
                                .filter(stall -> stall.get("event").isNull()
                                        && stall.get("millis").asDouble() > 300))
                        .hasSize(2)
                        .allSatisfy(stall ->
                                assertThat(stall.get("millis").asDouble()).isCloseTo(unmarked, within(100.0)));
            }
        }
        JsonNode result = Ds.result(out);
        for (JsonNode event : result.get("events")) {
            double frozen = Double.parseDouble(event.get("output").asString());
            assertThat(event.at("/targets/0/longestStallMillis").asDouble()).isCloseTo(frozen, within(100.0));
            assertThat(event.at("/targets/1/longestStallMillis").asDouble()).isCloseTo(frozen, within(100.0));
        }
        assertThat(result.at("/targets/2/longestStallMillis").asDouble())
                .isPositive()
                .isLessThan(300);

        JsonNode paced = result.at("/events/1/targets/0");
        double capacity =
                THREADS * 60_000 / paced.at("/before/orderMillis/mean").asDouble();
        assertThat(paced.get("recoverySeconds").asDouble())
                .isCloseTo(3 * RATE / (capacity - RATE), withinPercentage(20));
        assertThat(paced.at("/during/orderMillis/p50").asDouble()).isGreaterThan(1_500);
        assertThat(paced.at("/after/orderMillis/p50").asDouble()).isLessThan(100);
    }
}
