package dvdstore.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.store.Session;
import dvdstore.store.Workload;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.LookAlike;
import dvdstore.system.support.Scratch;
import dvdstore.web.WebTier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;

/** Databases with the interface of those that DVD Store built. */
@Execution(ExecutionMode.CONCURRENT)
@Order(2)
class OriginalDatabasesTest {
    private record Built(String url, String orders, String schema, int calls) {}

    @Test
    void eachVersionIsRecognisedDrivenAndAuditedAndNothingIsCreatedInIt() throws IOException {
        List<Built> all = List.of(
                new Built(LookAlike.onPostgresql(Workload.DS3, "1"), "orders1", "DVD Store 3.5", 9),
                new Built(LookAlike.onPostgresql(Workload.DS3, ""), "orders", "DVD Store 3", 9),
                new Built(LookAlike.onPostgresql(Workload.DS2, ""), "orders", "DVD Store 2.1", 4),
                new Built(LookAlike.onMariadb(), "ORDERS1", "DVD Store 3.5", 9));
        List<Set<String>> objects =
                all.stream().map(built -> objects(built.url)).toList();
        Path out = Scratch.path("run");
        try (WebTier tier = InProcess.tier(all.get(0).url)) {
            Path config = Files.writeString(
                    Scratch.path("run.yaml"),
                    all.stream()
                                    .map(built -> "  - {url: '" + built.url + "'}\n")
                                    .collect(joining("", "targets:\n", "")) + "  - {url: 'http://127.0.0.1:"
                            + tier.port() + "', db: '" + all.get(0).url + "'}\n");
            Ds.call(
                            "run",
                            "--config",
                            config,
                            "--threads=1",
                            "--think-time=20ms",
                            "--warmup=0s",
                            "--duration=5s",
                            "--new-customers=50",
                            "--new-members=50",
                            "--new-reviews=50",
                            "--new-ratings=50",
                            "--out",
                            out)
                    .expect(0);
        }
        JsonNode result = Ds.result(out);
        assertThat(result.get("errors")).isEmpty();
        assertThat(result.at("/audit/lost").asLong(-1)).isZero();
        assertThat(result.at("/audit/acknowledged").asLong())
                .isEqualTo(all.stream()
                        .mapToLong(built -> InProcess.number(built.url, "SELECT COUNT(*) - 1200 FROM " + built.orders))
                        .sum());
        for (int i = 0; i < all.size(); i++) {
            JsonNode target = result.at("/targets/" + i);
            assertThat(target.at("/manifest/schema").asString()).isEqualTo(all.get(i).schema);
            assertThat(target.at("/manifest/size").asString()).isEqualTo("1MB");
            assertThat(target.get("calls")
                            .valueStream()
                            .filter(call -> call.get("count").asLong() > 0))
                    .hasSize(all.get(i).calls);
            assertThat(objects(all.get(i).url)).isEqualTo(objects.get(i));
        }
        assertThat(result.at("/targets/4/manifest/schema").asString()).isEqualTo("DVD Store 3.5");
        assertThat(Ds.call(
                                "compare",
                                Ds.PROJECT.resolve("src/test/resources/format-1/result"),
                                out,
                                "--out",
                                Scratch.path("compared"))
                        .expect(0)
                        .out())
                .containsPattern("schema.*DVD Store 3.5");
    }

    @Test
    void whatWouldChangeItOrCannotWorkIsRefusedWithTheReason() {
        String url = LookAlike.onPostgresql(Workload.DS3, "1");
        assertThat(Ds.call("check", "--db", url).expect(0).out())
                .containsPattern("no_orphans +ok")
                .containsPattern("skipped +DVD Store 3.5 does not keep this");
        assertThat(Ds.call("reset", "--db", url).expect(2).err()).contains("cannot be reset", "snapshot");
        assertThat(Ds.call("sweep", "--target", url, "--threads=1,2", "--reset", "--out", Scratch.path("sweep"))
                        .expect(2)
                        .err())
                .contains("DVD Store 3.5", "snapshot");
        assertThat(Ds.call("run", "--target", url, "--size=2MB", "--out", Scratch.path("run"))
                        .expect(2)
                        .err())
                .contains("2MB", "1MB")
                .doesNotContain("--replace");
        assertThat(Ds.call("load", "--db", url, "--size=1MB").expect(1).err())
                .contains("DVD Store 3.5 seems to have built", "ds run can use its tables as they are")
                .containsPattern("--replace would drop these tables with their .*\\d.* rows");

        InProcess.sql(
                url,
                "DROP FUNCTION browse_by_actor1, new_member1",
                "CREATE FUNCTION new_member1(customerid_in text, tier int) RETURNS int LANGUAGE sql AS 'SELECT 1'");
        String[] faults = {
            "browse_by_actor1 is missing",
            "new_member1 lacks membershiplevel_in",
            "takes customerid_in as text",
            "unknown parameter tier"
        };
        assertThat(Ds.call("run", "--target", url, "--out", Scratch.path("run"))
                        .expect(1)
                        .err())
                .contains(faults);
        assertThat(Ds.call("check", "--db", url).expect(3).out()).contains(faults);
        assertThat(InProcess.number(url, "SELECT COUNT(*) FROM orders1")).isEqualTo(1_200);

        Ds.call("load", "--db", url, "--size=1MB", "--workload=ds2", "--replace")
                .expect(0);
        Ds.call("check", "--db", url).expect(0);
    }

    @Test
    void missingReviewsAreNamedWithoutAdviceToLoadAgain() {
        String url = LookAlike.onPostgresql(Workload.DS3, "1");
        InProcess.sql(
                url,
                "DELETE FROM reviews_helpfulness1 WHERE review_id > 10",
                "DELETE FROM reviews1 WHERE review_id > 10");
        assertThat(Ds.call("run", "--target", url, "--workload=ds3", "--out", Scratch.path("run"))
                        .expect(2)
                        .err())
                .contains("lacks some or all of the reviews", "--workload ds2")
                .doesNotContain("load it again");
    }

    private static Set<String> objects(String url) {
        try (Session session = InProcess.database(url).open()) {
            return session.objects();
        }
    }
}
