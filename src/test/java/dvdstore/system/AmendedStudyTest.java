package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.store.Secrets;
import dvdstore.store.Workload;
import dvdstore.system.support.Browser;
import dvdstore.system.support.Ds;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Studies that are amended, rehearsed and repeated, on a real database. */
class AmendedStudyTest {
    private static final Path FIXTURES = Ds.PROJECT.resolve("src/test/resources");

    private final Path out = Scratch.path("amended");

    private static JsonNode sweep(Path folder) {
        return new JsonMapper().readTree(folder.resolve("sweep.json"));
    }

    private static List<String> runs(Path folder) {
        return sweep(folder)
                .get("points")
                .valueStream()
                .flatMap(point -> point.get("runs").valueStream())
                .map(JsonNode::asString)
                .toList();
    }

    private static List<String> actions(Path folder) {
        return sweep(folder)
                .at("/history/amendments")
                .valueStream()
                .map(made -> made.get("action").asString())
                .toList();
    }

    private Path fixture(String name) throws IOException {
        FileSystemUtils.copyRecursively(FIXTURES.resolve(name), out);
        return out;
    }

    @Test
    void aStudyOfTheSecondReleaseLosesARunAndIsJudgedByAnotherLimit() throws IOException {
        fixture("format-1-c31ec90/study");
        String spoiled = "01-storage-hdd-run-1";
        double other = Ds.result(out.resolve("01-storage-hdd-run-2")).get("opm").asDouble();
        assertThat(Ds.call("report", out, "--exclude", spoiled).expect(2).err()).contains("--why");
        assertThat(Ds.call("report", out, "--exclude", "01-storage-hd-run-1", "--why=x")
                        .expect(2)
                        .err())
                .contains("nearest is " + spoiled);
        assertThat(Ds.call("report", out, "--exclude", out.resolve(spoiled), "--why=a <b> backup")
                        .expect(0)
                        .out())
                .contains(spoiled + " was excluded");
        assertThat(sweep(out).at("/points/0/opm/median").asDouble()).isEqualTo(other);
        assertThat(out.resolve("targets.csv")).content().doesNotContain(spoiled);

        Path away = Scratch.path("away");
        Files.move(out.resolve("02-storage-ssd-run-2"), away);
        Ds.call("report", out, "--include", spoiled).expect(0);
        assertThat(runs(out)).containsExactly(spoiled, "01-storage-hdd-run-2", "02-storage-ssd-run-1");
        assertThat(out.resolve("report.html"))
                .content()
                .contains("3 runs", "a &lt;b&gt; backup", "was found to be gone");
        Files.move(away, out.resolve("02-storage-ssd-run-2"));

        Path stricter = Scratch.path("stricter");
        String before = Files.readString(out.resolve("sweep.json"));
        Ds.call("report", out, "--qos=p95<0.001ms", "--out", stricter).expect(0);
        assertThat(out.resolve("sweep.json")).hasContent(before);
        assertThat(runs(stricter)).hasSize(4);
        assertThat(sweep(stricter).get("points").findValuesAsString("passed")).containsExactly("false", "false");
        assertThat(actions(stricter)).containsExactly("excluded", "deleted", "included", "judged", "restored");

        Path run = Scratch.path("run");
        assertThat(Ds.call("report", out.resolve(spoiled), "--qos=p95<0.001ms", "--out", run)
                        .expect(3)
                        .out())
                .contains("which had p95<10s");
        assertThat(Ds.result(run).at("/targets/0/qos").findValuesAsString("limit"))
                .containsExactly("p95<0.001ms", "errors<=1%");
    }

    @Test
    void aSweepOfTheFirstReleaseGetsAValueInFrontAndARunForAnExcludedOne() throws IOException {
        String url = Servers.POSTGRESQL.fresh(Workload.DS2);
        Path state = fixture("format-1/sweep").resolve("sweep.json");
        Files.writeString(
                state,
                Files.readString(state)
                        .replace("jdbc:postgresql://127.0.0.1:15777/fixture?user=postgres", Secrets.redact(url)));
        Ds.call("report", out, "--exclude=02-2-threads-run-1", "--why=a backup").expect(0);
        Function<String, Program.Ended> sweep = threads -> Ds.call(
                "sweep",
                "--target=" + url,
                threads,
                "--repeat=2",
                "--reset",
                "--qos=p95<10s",
                "--think-time=50ms",
                "--warmup=0s",
                "--duration=2s",
                "--out",
                out);
        assertThat(sweep.apply("--threads=3,1").expect(2).err()).contains("lack: 2 threads");
        sweep.apply("--threads=3,1,2").expect(0);
        assertThat(runs(out))
                .containsExactly(
                        "03-3-threads-run-1",
                        "03-3-threads-run-2",
                        "01-1-thread-run-1",
                        "01-1-thread-run-2",
                        "02-2-threads-run-2",
                        "02-2-threads-run-3");
        for (String run : List.of("01-1-thread-run-1", "02-2-threads-run-1")) {
            assertThat(out.resolve(run + "/timeline.csv"))
                    .hasSameBinaryContentAs(FIXTURES.resolve("format-1/sweep/" + run + "/timeline.csv"));
        }
        assertThat(Browser.readReport(out))
                .containsSubsequence(
                        "Amendments",
                        "02-2-threads-run-1 was excluded: a backup",
                        "threads was changed from 1,2 to 3,1,2",
                        "Runs of a later date",
                        "03-3-threads-run-1",
                        "02-2-threads-run-3");
    }

    @Test
    void aStudyKeepsGoingIsFilledLaterAndIsRepeatedFromItsFolderAlone() throws IOException {
        Path lab = Files.createDirectory(Scratch.path("lab"));
        Path script = Files.writeString(lab.resolve("place.sh"), "[ $DS_VARY_DISK = ssd ]");
        Path file = Files.writeString(
                lab.resolve("own.yaml"), """
                warmup: 0s
                duration: 1s
                think-time: 20ms
                threads: 1
                keep-going: true
                vary: {label.disk: [hdd, ssd]}
                before: sh %s
                target: %s
                """.formatted(script, Servers.POSTGRESQL.fresh(Workload.DS2)));
        assertThat(Ds.call("sweep", "--config", file, "--out", out).expect(3).out())
                .contains("1 run failed, and left a gap: 01-disk-hdd.");
        assertThat(runs(out)).containsExactly("02-disk-ssd");
        assertThat(out.resolve("01-disk-hdd-failed-2/before-failed.log")).exists();

        Files.writeString(script, "echo placed");
        Ds.call("sweep", "--config", file, "--out", out).expect(0);
        assertThat(runs(out)).containsExactly("01-disk-hdd-run-2", "02-disk-ssd");
        assertThat(actions(out)).containsExactly("retried", "script-changed");

        FileSystemUtils.deleteRecursively(lab);
        Path copy = out.resolve("study.yaml");
        assertThat(Ds.call("sweep", "--config", copy, "--out", out).expect(2).err())
                .contains("already holds all runs");
        Path again = Scratch.path("again");
        Ds.call("sweep", "--config", copy, "--vary=label.disk=hdd", "--out", again)
                .expect(0);
        assertThat(again.resolve("01-disk-hdd/before.log")).content().contains("placed");
    }

    @Test
    void aRehearsalLearnsHowAnEventEndsAndIsNoStudy() {
        Object[] study = {
            "sweep",
            "--target=" + Servers.POSTGRESQL.fresh(Workload.DS2),
            "--threads=1",
            "--think-time=50ms",
            "--duration=1h",
            "--repeat=5",
            "--event=move@0m=sleep 6",
            "--event=back@50m=exit 7",
            "--out",
            out
        };
        assertThat(Ds.call(Stream.concat(Stream.of(study), Stream.of("--rehearse"))
                                .toArray())
                        .expect(3)
                        .out())
                .contains("This was a rehearsal", "It FAILED in 01-1-thread.");
        assertThat(sweep(out).get("rehearsal").asBoolean()).isTrue();
        assertThat(Ds.result(out.resolve("01-1-thread")).get("events").findValuesAsString("status"))
                .containsExactly("0", "7");
        assertThat(Ds.call(study).expect(2).err()).contains("holds a rehearsal");
        assertThat(Ds.call("compare", out, out, "--out", Scratch.path("compare"))
                        .expect(2)
                        .err())
                .contains("holds a rehearsal");
    }

    @Test
    void aStudyWithoutItsRunsKeepsItsAnswerAndSaysThatTheyAreGone() throws IOException {
        Path study = Scratch.path("handed-on");
        PathUtils.copyDirectory(Path.of("resources", "format-1-c31ec90", "study"), study);
        Ds.call("report", study).expect(0);
        String whole = Files.readString(study.resolve("report.html"));
        String answer = whole.lines()
                .filter(line -> line.contains("<p class=\"answer\">"))
                .findFirst()
                .orElseThrow();
        for (String run : runs(study)) {
            PathUtils.deleteDirectory(study.resolve(run));
        }

        assertThat(Ds.call("report", study).expect(0).out()).contains("None of the runs' folders is here");
        assertThat(study.resolve("report.html")).content().contains(answer);
    }
}
