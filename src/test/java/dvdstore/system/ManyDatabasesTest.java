package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ManyDatabasesTest {
    @Test
    void oneDatabaseThatFailsIsNamedAndDoesNotStopTheOthers() throws IOException {
        Servers server = Servers.POSTGRESQL;
        String first = server.dropped("many_first");
        String second = server.dropped("many_second");
        String taken = server.dropped("many_taken");
        try (var session = InProcess.database(taken).server().open()) {
            session.execute("CREATE DATABASE ds_test_many_taken");
        }
        InProcess.sql(taken, "CREATE TABLE orders1 (mine int)");
        Path file = Files.writeString(Scratch.path("study"), """
                size: 1MB
                workload: ds2
                targets:
                  - {url: '%s', name: taken}
                  - {url: '%s', name: first}
                  - {url: 'http://127.0.0.1:1', name: web, db: '%s', stores: 2}
                  - {url: 'http://127.0.0.1:2', name: again, db: '%2$s'}
                  - {url: 'http://127.0.0.1:3', name: bare}
                """.formatted(taken, first, second));

        String unrelated = server.dropped("many_unrelated");
        String loaded = new Program(Map.of("DS_DB", unrelated), Ds.command("load", "--config", file, "--parallel=2"))
                .await()
                .expect(1)
                .out();
        assertThat(loaded)
                .containsPattern("taken +FAILED .*orders1")
                .containsPattern("first and 1 more +ok +Loaded")
                .containsPattern("bare +FAILED .*has no 'db'")
                .contains("2 of 4 ok. Not ok: taken, bare.");
        assertThat(InProcess.number(first, "SELECT count(*) FROM pg_database WHERE datname = 'ds_test_many_unrelated'"))
                .isZero();
        assertThat(InProcess.number(second, "SELECT count(*) FROM customers2")).isPositive();

        InProcess.sql(
                first,
                "INSERT INTO orders1 (orderdate, customerid, netamount, tax, totalamount) VALUES (now(), 1, 1, 0, 1)");
        Files.write(
                file,
                Files.readAllLines(file).stream()
                        .filter(line -> !line.matches(".*name: (taken|bare).*"))
                        .toList());
        JsonNode checked =
                Ds.call("check", "--config", file, "--json").expect(3).json();
        assertThat(checked.get("databases").valueStream().map(each -> each.get("targets") + " " + each.get("ok")))
                .containsExactly("[\"first\",\"again\"] false", "[\"web\"] true");

        assertThat(Ds.call("reset", "--config", file).expect(0).out()).contains("1 order was undone", "2 of 2 ok.");
        assertThat(Ds.call("reset", "--config", file, "--db", first).expect(2).err())
                .contains("--db and --config");
    }
}
