package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.store.Workload;
import dvdstore.system.support.Browser;
import dvdstore.system.support.Ds;
import dvdstore.system.support.LocalServer;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import dvdstore.system.support.Wait;
import dvdstore.system.support.Web;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Runs through freezes and crashes, of servers that these tests own. */
@Order(3)
class FaultsTest {
    private static LocalServer server;

    private final Path out = Scratch.path("run");

    @BeforeAll
    static void start() {
        // The writer waits so long that a commit which does not wait for it is certain to be lost in a crash.
        server = LocalServer.postgres(
                "wal_writer_delay=10s", "wal_writer_flush_after=1GB", "wal_buffers=64MB", "autovacuum=off");
        Ds.call("load", "--db", server.url(), "--size=10MB", "--workload=ds2").expect(0);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aFreezeIsAStallOfItsTargetAlone() {
        String healthy = Servers.POSTGRESQL.fresh(Workload.DS2);
        String freeze =
                "ids=\"" + server.processIds() + "\"; kill -STOP $ids; sleep 5; kill -CONT $ids; echo '<b>thawed</b>'";
        Ds.run(
                        "run",
                        "--target",
                        server.url(),
                        healthy,
                        "--workload=ds2",
                        "--rate=1200",
                        "--warmup=2s",
                        "--duration=14s",
                        "--event",
                        "freeze@4s=" + freeze,
                        "--out",
                        out)
                .expect(0);
        JsonNode result = Ds.result(out);
        assertThat(result.at("/events/0/longestStallSeconds").asInt()).isBetween(4, 6);
        assertThat(result.at("/targets/0/orderMillis/p99").asDouble()).isGreaterThan(4_500);
        assertThat(result.at("/targets/0/orderMillis/p95").asDouble())
                .as("the backlog is timed from when it was due")
                .isGreaterThan(4_000);
        assertThat(result.get("failedOrders").asLong()).isZero();
        String other = result.at("/targets/1/name").asString();
        assertThat(Ds.timeline(out).stream().filter(row -> row[2].equals(other)).map(row -> row[4]))
                .hasSize(14)
                .doesNotContain("0");
        assertThat(Browser.readReport(out)).contains("Event: freeze", "<b>thawed</b>", "longest stall");
    }

    @Test
    void aRunLivesThroughCrashesOfTheDatabaseAndOfTheWebTier() {
        int port = LocalServer.freePort();
        String base = "http://127.0.0.1:" + port;
        Supplier<Program> startTier = () -> {
            Program tier = Ds.start("web", "--db", server.url(), "--port", port, "--pool-size=4");
            tier.awaitOutput("store is open");
            return tier;
        };
        Program tier = startTier.get();
        try (Program run = Ds.start(
                "run",
                "--target",
                base,
                server.url(),
                "--db",
                server.url(),
                "--threads=3",
                "--think-time=100ms",
                "--warmup=0s",
                "--duration=until-stopped",
                "--out",
                out)) {
            Ds.awaitOrders(run, out);
            server.crash();
            Wait.until(
                    "readiness to follow",
                    () -> Web.get(base + "/actuator/health/readiness").statusCode() == 503);
            assertThat(Web.get(base + "/ds3/dslogin.php?username=user1&password=password")
                            .statusCode())
                    .isEqualTo(503);
            assertThat(Web.get(base + "/actuator/health/liveness").statusCode()).isEqualTo(200);
            server.start();
            Wait.until(
                    "health to follow", () -> Web.get(base + "/actuator/health").statusCode() == 200);
            awaitBothTargets();
            tier.close();
            tier = startTier.get();
            awaitBothTargets();
            run.signal("TERM").expect(143);
            tier.signal("TERM").expect(143);
        } finally {
            tier.close();
        }
        JsonNode result = Ds.result(out);
        assertThat(result.at("/audit/lost").asLong(-1)).isZero();
        assertThat(result.get("errors")
                        .valueStream()
                        .map(error -> error.get("kind").asString()))
                .contains("connection", "HTTP 503");
        assertThat(Ds.timeline(out)).anyMatch(row -> row[4].equals("0") && !row[6].equals("0"));
        Ds.call("check", "--db", server.url()).expect(0);
    }

    private void awaitBothTargets() {
        int written = Ds.timeline(out).size();
        Wait.until(
                "orders on both targets",
                () -> Ds.timeline(out).stream()
                                .skip(written + 2L)
                                .filter(row -> !row[4].equals("0"))
                                .map(row -> row[2])
                                .distinct()
                                .count()
                        == 2);
    }

    @Test
    void theAuditFindsCommitsThatACrashLost() {
        String careless = server.url() + "&options=-c%20synchronous_commit=off";
        try (Program run = Ds.start(
                "run",
                "--target",
                careless,
                "--threads=2",
                "--think-time=20ms",
                "--warmup=0s",
                "--duration=6s",
                "--out",
                out)) {
            Ds.awaitOrders(run, out);
            server.crash();
            server.start();
            assertThat(run.await().expect(3).out())
                    .contains("acknowledged orders were lost", "Commits are not durable (synchronous_commit is off)");
        }
        assertThat(Ds.result(out).at("/audit/lost").asLong()).isPositive();
    }
}
