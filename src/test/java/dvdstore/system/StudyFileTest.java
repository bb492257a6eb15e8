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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A study from one file, on a real database. */
class StudyFileTest {
    private static final String HOSTILE = "$(touch pwned) 'a' \"b\" <i>";

    private final Path out = Scratch.path("study");
    private final Path calls = Scratch.path("calls");

    private Path file(String before) throws IOException {
        return Files.writeString(Scratch.path("yaml"), """
                warmup: 0s
                duration: 1s
                think-time: 20ms
                threads: 1
                repeat: 2
                vary:
                  label.storage: [hdd, '%s']
                before: %s
                event: look@0s=printf %%s "$DS_VARY_STORAGE"
                after: echo "$DS_ROUND $DS_VARY_STORAGE" > "$DS_OUT/seen.txt"
                target: %s
                """.formatted(
                        HOSTILE.replace("'", "''"), before, Servers.POSTGRESQL.fresh(Workload.DS2)));
    }

    private List<String> runs() {
        return new JsonMapper()
                .readTree(out.resolve("sweep.json"))
                .get("points")
                .valueStream()
                .flatMap(point -> point.get("runs").valueStream())
                .map(JsonNode::asString)
                .toList();
    }

    @Test
    void aStudyThatIsKilledOrWhoseCommandFailsResumesToTheRunsThatItsDryRunListed() throws IOException {
        Path broken = Files.createFile(Scratch.path("broken"));
        // Its second call is slow, so that a kill lands in it; in the second round it fails while that file exists.
        Path file = file("echo x >> " + calls + "; [ $(wc -l < " + calls
                + ") != 2 ] || sleep 2; [ $DS_ROUND = 1 ] || ! ls " + broken);
        Object[] command = {"sweep", "--config", file, "--out", out};
        Program.Ended dry = Ds.call("sweep", "--config", file, "--dry-run").expect(0);
        assertThat(dry.out()).contains("4 runs will take about 4s", "Checked: target");
        assertThat(calls).doesNotExist();

        try (Program sweep = Ds.start(command)) {
            sweep.awaitOutput("(?s)Run 2 of 4: .* left.*'before'");
            Wait.until("the slow command", () -> calls.toFile().length() == 4);
            assertThat(Ds.call(command).expect(2).err()).contains("still running");
            Program.run("kill", "-9", sweep.pid());
        }
        assertThat(Ds.call(command).expect(1).err())
                .contains("Keeping 01-storage-hdd-run-1", "ended with status 1", "resumes the sweep");
        assertThat(runs()).hasSize(2);
        Files.delete(broken);
        Ds.call(command).expect(0);

        assertThat(runs())
                .containsExactlyInAnyOrderElementsOf(dry.out().lines().limit(4).toList());
        Path last = out.resolve(runs().get(3));
        assertThat(last.resolve("seen.txt")).hasContent("2 " + HOSTILE);
        assertThat(Ds.result(last).at("/events/0/output").asString()).isEqualTo(HOSTILE);
        assertThat(Ds.result(last).at("/labels/storage").asString()).isEqualTo(HOSTILE);
        assertThat(out.resolve("targets.csv")).content().hasLineCount(5);
        assertThat(Browser.readReport(out)).containsSubsequence("Events", HOSTILE, "Points");
    }

    @Test
    void aDryRunNamesAllThatIsWrongAtOnce() throws IOException {
        String closed = "127.0.0.1:" + LocalServer.freePort();
        Program.Ended dry = Ds.call(
                        "sweep",
                        "--config",
                        file("./no-such-script.sh"),
                        "--dry-run",
                        "--target",
                        "http://" + closed,
                        "--monitor",
                        "http://" + closed,
                        "--out",
                        out)
                .expect(1);
        assertThat(dry.err())
                .contains("3 problems", "Cannot reach", "did not answer", "./no-such-script.sh, which is not found");
        assertThat(out).doesNotExist();
    }
}
