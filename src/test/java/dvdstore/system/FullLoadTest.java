package dvdstore.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dvdstore.system.support.Browser;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import dvdstore.web.WebTier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import tools.jackson.databind.JsonNode;

/** Users who never pause. Little's law holds only if the driver gets the CPU when it wants it. */
@Isolated
class FullLoadTest {
    private final Path out = Scratch.path("run");

    @Test
    void aRunFollowsTheMixKeepsLittlesLawAndAddsExactlyWhatWasAcknowledged() {
        String url = Servers.POSTGRESQL.store();
        try (WebTier tier = InProcess.tier(url)) {
            driveAndCheck(url, "http://127.0.0.1:" + tier.port());
        }
    }

    private void driveAndCheck(String url, String web) {
        long before = InProcess.number(url, "SELECT COUNT(*) FROM orders1");
        Program.Ended run = Ds.run(
                        "run",
                        "--target",
                        web,
                        "--db",
                        url + "&sslpassword=hunter2",
                        "--threads=4",
                        "--warmup=2s",
                        "--duration=10s",
                        "--search-depth=20",
                        "--monitor=local",
                        "--label",
                        "note=<b>=1",
                        "--out",
                        out)
                .expect(0);
        JsonNode result = Ds.result(out);
        double orders = result.get("orders").asDouble();
        assertThat(result.get("errors")).isEmpty();
        assertThat(result.get("opm").asDouble()).isEqualTo(orders * 6);
        Map.of(
                        "login",
                        0.8,
                        "newCustomer",
                        0.2,
                        "browse",
                        3.0,
                        "searchReviews",
                        3.0,
                        "productReviews",
                        3.0,
                        "newReview",
                        0.05,
                        "rateReview",
                        0.1)
                .forEach((call, each) -> assertThat(
                                result.at("/calls/" + call + "/count").asDouble())
                        .as(call)
                        .isCloseTo(each * orders, within(5 * Math.sqrt(each * orders))));
        assertThat(result.at("/calls/purchase/count").asDouble()).isEqualTo(orders);
        assertThat(result.get("opm").asDouble() * result.at("/orderMillis/mean").asDouble() / 60_000)
                .isCloseTo(4, withinPercentage(10));
        assertThat(InProcess.number(url, "SELECT COUNT(*) FROM orders1") - before)
                .isEqualTo(result.at("/audit/acknowledged").asLong());
        assertThat(run.err()).containsPattern("measuring +10 s +[\\d,]+ OPM +p50 .* p99 .* errors 0");
        assertThat(run.out() + run.err()).doesNotContain("hunter2");
        assertThat(out).isDirectoryNotContaining(file -> content(file).contains("hunter2"));
        assertThat(Browser.readReport(out)).contains("orders a minute", "note: <b>=1", "searchReviews", "fsync");
        assertThat(Ds.call("run", "--target", web, "--out", out).expect(2).err())
                .contains("never overwritten");
    }

    private static String content(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
