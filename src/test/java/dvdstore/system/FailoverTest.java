package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.Events;
import dvdstore.report.ResultFolder;
import dvdstore.store.PathUrls;
import dvdstore.store.Session;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.LocalServer;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import dvdstore.system.support.Wait;
import dvdstore.web.WebTier;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import tools.jackson.databind.JsonNode;

/** A primary that stays alive but stops writing, which no driver or pool notices by itself. */
@Order(3)
class FailoverTest {
    private static final String ORDERS = "SELECT COUNT(*) FROM orders1";
    private static final long OUTAGE_MILLIS = 2_000;

    private final Path out = Scratch.path("run");

    @Test
    void theDriverAndTheWebTierFollowAPromotedStandbyAndTheAuditCountsWhatItLacked() throws IOException {
        try (LocalServer primary = LocalServer.postgres("autovacuum=off")) {
            Ds.call("load", "--db", primary.url(), "--size=1MB", "--workload=ds2")
                    .expect(0);
            try (LocalServer standby = primary.standby()) {
                String both = primary.url().replace("/ds3", ",127.0.0.1:" + standby.port() + "/ds3");
                long lost;
                try (WebTier tier = InProcess.tier(both);
                        Program run = start(both, tier)) {
                    awaitBothTargets(run);
                    reconfigure(standby, "primary_conninfo = ''");
                    awaitBothTargets(run);
                    Instant demoted = Instant.now();
                    reconfigure(primary, "default_transaction_read_only = on");
                    Wait.millis(OUTAGE_MILLIS);
                    lost = InProcess.number(primary.url(), ORDERS) - InProcess.number(standby.url(), ORDERS);
                    InProcess.sql(standby.url(), "SELECT pg_promote()");
                    finish(run, demoted);
                }
                assertThat(lost).isPositive();
                assertThat(Ds.result(out).at("/audit/lost").asLong()).isEqualTo(lost);
                Ds.call("check", "--db", both).expect(0);
            }
        }
    }

    @Test
    @ResourceLock(Servers.SPARE_SERVER)
    void aLoadAndARunOutlastAMysqlThatIsReadOnlyForATime() throws Exception {
        String url = PathUrls.withDatabase(Servers.MYSQL.spare().url(), "ds_test_failover");
        try (Session admin = InProcess.database(url).server().open()) {
            try (Program load = Ds.start("load", "--db", url, "--size=1MB", "--workload=ds2")) {
                load.awaitOutput("rows \\(1/4\\)");
                admin.execute("SET GLOBAL super_read_only = ON");
                load.awaitOutput("read.only.*Trying again");
                admin.execute("SET GLOBAL read_only = OFF");
                load.await().expect(0);
            }
            try (WebTier tier = InProcess.tier(url);
                    Program run = start(url, tier)) {
                awaitBothTargets(run);
                Instant demoted = Instant.now();
                admin.execute("SET GLOBAL super_read_only = ON");
                Wait.millis(OUTAGE_MILLIS);
                admin.execute("SET GLOBAL read_only = OFF");
                finish(run, demoted);
            } finally {
                admin.execute("SET GLOBAL read_only = OFF");
            }
        }
        assertThat(Ds.result(out).at("/audit/lost").asLong(-1)).isZero();
        Ds.call("check", "--db", url).expect(0);
    }

    private Program start(String url, WebTier tier) {
        return Ds.start(
                "run",
                "--target",
                url,
                "http://127.0.0.1:" + tier.port(),
                "--db",
                url,
                "--threads=3",
                "--think-time=100ms",
                "--warmup=0s",
                "--duration=until-stopped",
                "--out",
                out);
    }

    private void finish(Program run, Instant demoted) throws IOException {
        ResultFolder folder = new ResultFolder(out);
        Events.start(folder, "failover", demoted, "");
        Events.end(folder, "failover", Instant.now(), null, "");
        awaitBothTargets(run);
        run.signal("TERM");
        JsonNode result = Ds.result(out);
        assertThat(result.get("errors")
                        .valueStream()
                        .map(error -> error.get("kind").asString()))
                .contains("read only");
        assertThat(result.at("/events/0/targets"))
                .hasSize(2)
                .allSatisfy(target ->
                        assertThat(target.get("longestStallMillis").asLong()).isGreaterThan(OUTAGE_MILLIS / 2));
    }

    private void awaitBothTargets(Program run) {
        int written = Ds.timeline(out).size();
        Wait.until(
                "orders on both targets",
                () -> !run.isAlive()
                        || Ds.timeline(out).stream()
                                        .skip(written + 2L)
                                        .filter(row -> !row[4].equals("0"))
                                        .map(row -> row[2])
                                        .distinct()
                                        .count()
                                == 2);
        assertThat(run.isAlive()).as(run.output().replace("%", "%%")).isTrue();
    }

    private static void reconfigure(LocalServer server, String setting) {
        InProcess.sql(server.url(), "ALTER SYSTEM SET " + setting, "SELECT pg_reload_conf()");
    }
}
