package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.store.PathUrls;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Files that format 1 wrote. Every later release must open them whole, so they are never made again. */
class FormatOneTest {
    private static final Path FIXTURES = Path.of("resources", "format-1").toAbsolutePath();

    private static void assertKeeps(JsonNode old, JsonNode now, String path) {
        if (old.isObject()) {
            old.properties()
                    .forEach(key -> assertKeeps(key.getValue(), now.path(key.getKey()), path + "/" + key.getKey()));
        } else if (old.isArray() && !path.equals("/warnings")) {
            IntStream.range(0, old.size())
                    .forEach(index -> assertKeeps(old.get(index), now.path(index), path + "/" + index));
        } else if (!old.isArray()) {
            assertThat(now).as(path).isEqualTo(old);
        }
    }

    @Test
    void aResultFolderGivesEveryFigureItHad() throws IOException {
        Path copy = Files.createDirectory(Scratch.path("result"));
        try (Stream<Path> files = Files.list(FIXTURES.resolve("result"))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        Ds.run("report", copy).expect(0);
        assertKeeps(Ds.result(FIXTURES.resolve("result")), Ds.result(copy), "");
        Ds.run("merge", copy, "--out", Scratch.path("merged")).expect(0);
    }

    /** A dump of a 1MB ds2 store after a short run. */
    @Test
    void aDatabaseIsCheckedDrivenAndReset() throws IOException {
        String url = PathUrls.withDatabase(Servers.POSTGRESQL.local().url(), "format1");
        InProcess.sql(Servers.POSTGRESQL.local().url(), "CREATE DATABASE format1");
        Path dump = Scratch.path("dump");
        try (InputStream packed = new GZIPInputStream(Files.newInputStream(FIXTURES.resolve("postgresql.sql.gz")))) {
            Files.copy(packed, dump);
        }
        Program.run(Program.require("psql"), "-v", "ON_ERROR_STOP=1", "-f", dump, url.substring("jdbc:".length()))
                .expect(0);
        assertThat(Ds.run("check", "--db", url, "--json")
                        .expect(0)
                        .json()
                        .get("fingerprint")
                        .asString())
                .isEqualTo("1ff1ee3f0c1187ce");
        Ds.run("run", "--target", url, "--warmup=1s", "--duration=3s", "--out", Scratch.path("run"))
                .expect(0);
        Ds.run("reset", "--db", url).expect(0);
        assertThat(Ds.run("check", "--db", url, "--json")
                        .expect(0)
                        .json()
                        .get("fingerprint")
                        .asString())
                .isEqualTo("a25a8970199c9432");
    }
}
