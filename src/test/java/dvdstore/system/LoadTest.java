package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dvdstore.loader.Check;
import dvdstore.loader.Loader;
import dvdstore.store.CartLine;
import dvdstore.store.PathUrls;
import dvdstore.store.Session;
import dvdstore.store.Shard;
import dvdstore.store.Store;
import dvdstore.store.Workload;
import dvdstore.store.internal.Stores;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.LocalServer;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import dvdstore.system.support.Wait;
import dvdstore.web.WebTier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** However a store is loaded, on whichever engine, it ends up the same. */
@Execution(ExecutionMode.CONCURRENT)
@Order(3)
class LoadTest {
    static String fingerprint(String url) {
        Check.Report report = Check.run(InProcess.database(url), Check.Depth.WITH_FINGERPRINT, 2, InProcess.QUIET);
        assertThat(report.checks()).allMatch(Check.Result::ok);
        return report.fingerprint();
    }

    private static Object[] loadCommand(Servers server, String url, Object... more) {
        Stream<Object> command =
                Stream.of("load", "--db", url, "--size", "1MB", server.hasFullText() ? "--seed=1" : "--no-full-text");
        return Stream.concat(command, Stream.of(more)).toArray();
    }

    private static Program load(Servers server, String url, Object... more) {
        return Ds.start(loadCommand(server, url, more));
    }

    private static Program.Ended callLoad(Servers server, String url, Object... more) {
        return Ds.call(loadCommand(server, url, more));
    }

    @ParameterizedTest
    @EnumSource(Servers.class)
    @ResourceLock(Servers.SHARED_STORE)
    void aRunAndAResetLeaveTheLoadedRowsAndCounters(Servers server) {
        String url = server.store();
        Path out = Scratch.path("run");
        try (WebTier tier = InProcess.tier(url);
                Program run = Ds.start(
                        "run",
                        "--target",
                        url,
                        "http://127.0.0.1:" + tier.port(),
                        "--db",
                        url,
                        "--threads=2",
                        "--warmup=0s",
                        "--duration=until-stopped",
                        "--new-members=50",
                        "--new-reviews=50",
                        "--new-ratings=50",
                        "--line-items=20",
                        "--out",
                        out)) {
            Wait.until(
                    "orders on both targets",
                    () -> !run.isAlive()
                            || Ds.timeline(out).stream()
                                            .filter(row -> Integer.parseInt(row[4]) > 3)
                                            .map(row -> row[2])
                                            .distinct()
                                            .count()
                                    == 2);
            run.signal("TERM").expect(143);
        }
        JsonNode result = Ds.result(out);
        assertThat(result.get("errors")).isEmpty();
        assertThat(result.at("/audit/lost").asLong(-1)).isZero();
        assertThat(InProcess.number(url, "SELECT COUNT(*) FROM orders1") - 1_200)
                .isPositive()
                .isEqualTo(result.at("/audit/acknowledged").asLong());
        assertThat(Check.run(InProcess.database(url), Check.Depth.ALL_CHECKS, 2, InProcess.QUIET)
                        .checks())
                .allMatch(Check.Result::ok);
        assertThat(callLoad(server, url).expect(1).err()).contains("runs have changed it", "ds reset");

        Ds.call("reset", "--db", url).expect(0);
        assertThat(fingerprint(url)).isEqualTo(Servers.FINGERPRINT);
        try (Session session = InProcess.database(url).open()) {
            Store store = Stores.recognise(session).open(session, 1);
            assertThat(store.purchase(1, List.of(new CartLine(1, 1)))
                            .orElseThrow()
                            .orderId())
                    .isEqualTo(1_201);
            assertThat(store.newReview(1, 1, 1, "a", "b")).isEqualTo(20_001);
        }
    }

    @ParameterizedTest
    @EnumSource(Servers.class)
    void threeShardsOfEightThreadsMakeTheSameStore(Servers server) {
        String url = server.dropped("shards");
        Function<Integer, CompletableFuture<Loader.Outcome>> shard = index -> CompletableFuture.supplyAsync(
                () -> new Loader(
                                InProcess.database(url),
                                server.design(Workload.DS3, 1),
                                new Loader.Options(8, new Shard(index, 3), false, Duration.ofSeconds(20)),
                                InProcess.QUIET)
                        .load(),
                work -> new Thread(work).start());
        assertThat(shard.apply(1).join()).isEqualTo(Loader.Outcome.SHARD_LOADED);
        assertThatThrownBy(() -> InProcess.tier(url))
                .hasMessageContainingAll("has not finished", "ds load --db URL --size 1MB");
        assertThat(List.of(shard.apply(0), shard.apply(2)))
                .extracting(CompletableFuture::join)
                .contains(Loader.Outcome.LOADED);
        assertThat(shard.apply(1).join()).isEqualTo(Loader.Outcome.ALREADY_LOADED);
        assertThat(fingerprint(url)).isEqualTo(Servers.FINGERPRINT);
    }

    @ParameterizedTest
    @EnumSource(Servers.class)
    void aLoadThatIsKilledAtRandomPointsCarriesOn(Servers server) {
        String url = server.dropped("killed");
        Random random = new Random(server.name().hashCode());
        for (String phase : List.of("Created the database", "rows \\(", "keys \\(2", "foreign keys")) {
            try (Program load = load(server, url)) {
                load.awaitOutput(phase + "|already holds|Loaded");
                Wait.millis(random.nextInt(phase.startsWith("rows") ? 1_200 : 400));
            }
        }
        callLoad(server, url).expect(0);
        assertThat(fingerprint(url)).isEqualTo(Servers.FINGERPRINT);
    }

    @Test
    void anOutageIsRiddenOutAndASecondLoaderIsNoticed() {
        try (LocalServer server = LocalServer.postgres();
                Program load = load(Servers.POSTGRESQL, server.url(), "--stores=2", "--threads=1")) {
            load.awaitOutput("rows \\(");
            Program.run("sh", "-c", "kill -STOP " + load.pid()).expect(0);
            assertThat(load(Servers.POSTGRESQL, server.url(), "--stores=2")
                            .await()
                            .expect(1)
                            .err())
                    .contains("Another loader");
            server.crash();
            Program.run("sh", "-c", "kill -CONT " + load.pid()).expect(0);
            load.awaitOutput("Trying again");
            server.start();
            load.awaitOutput("keys \\(2");
            assertThat(load.signal("INT").expect(130).err()).contains("carries on");
            assertThat(load(Servers.POSTGRESQL, server.url(), "--stores=2", "--replace")
                            .await()
                            .expect(0)
                            .err())
                    .contains("Resuming: 100%")
                    .doesNotContain("Dropping");
            assertThat(Ds.call("check", "--db", server.url(), "--quick", "--json")
                            .expect(0)
                            .json()
                            .get("ok")
                            .asBoolean())
                    .isTrue();
        }
    }

    @Test
    void aFullDiskIsAClearErrorAndTheLoadResumes() throws IOException {
        String url = PathUrls.withDatabase(Servers.POSTGRESQL.local().url(), "full");
        Path disk = Files.createDirectory(Scratch.path("disk"));
        assumeTrue(
                Program.find("mount").isPresent()
                        && Program.run("mount", "-t", "tmpfs", "-o", "size=20m,mode=700", "none", disk)
                                        .status()
                                == 0,
                "mounting a small disk needs root");
        try {
            assertThat(load(Servers.POSTGRESQL, url, "--place", "data=" + disk)
                            .await()
                            .expect(1)
                            .err())
                    .contains("disk is full", "carries on")
                    .doesNotContain("\tat ");
            Program.run("mount", "-o", "remount,size=200m", disk).expect(0);
            callLoad(Servers.POSTGRESQL, url, "--place", "data=" + disk).expect(0);
            assertThat(fingerprint(url)).isEqualTo(Servers.FINGERPRINT);
        } finally {
            InProcess.sql(Servers.POSTGRESQL.local().url(), "DROP DATABASE IF EXISTS \"full\"");
            Program.run("umount", "--lazy", disk);
        }
    }
}
