package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dvdstore.store.Workload;
import dvdstore.system.support.Ds;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import dvdstore.system.support.VsphereSimulator;
import dvdstore.system.support.Wait;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;

/** Whole commands against govmomi's simulator. Its vCenter's clock is 3 hours ahead, and its hosts' 47 minutes behind. */
class VsphereTest {
    private static Path config(VsphereSimulator lab, String rest) throws IOException {
        return Files.writeString(
                Scratch.path("vsphere.yaml"), lab.block() + "workload: ds2\nthreads: 1\nthink-time: 50ms\n" + rest);
    }

    private static JsonNode entry(JsonNode list, String... keysAndValues) {
        return list.valueStream()
                .filter(entry -> IntStream.range(0, keysAndValues.length / 2)
                        .allMatch(n ->
                                entry.path(keysAndValues[2 * n]).asString("").equals(keysAndValues[2 * n + 1])))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + List.of(keysAndValues) + " in " + list));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-esxi=false", "-esxi"})
    void aConsolidationStudyHasTheHostsFiguresWithoutAnImport(String server) throws IOException {
        Path out = Scratch.path("consolidation");
        try (VsphereSimulator lab = new VsphereSimulator(server)) {
            Path config = config(
                    lab,
                    "warmup: 2s\nduration: 3s\ntargets: [{name: one, vm: sql-1, url: '%1$s'}, {name: sql-2, url: '%1$s'}]"
                            .formatted(Servers.POSTGRESQL.fresh(Workload.DS2)));
            Ds.call("sweep", "--config", config, "--add-targets", "--out", out).expect(0);
            assertThat(lab.count("Logout")).isEqualTo(lab.count("Login"));
            assertThat(lab.count("DestroyCollector")).isEqualTo(lab.count("CreateCollectorForTasks"));
            assertThat(lab.calls())
                    .allMatch(
                            method -> method.matches(
                                    "Log(in|out)|CurrentTime|(Continue)?Retrieve.*|Query.*|ReadNextTasks|(Create|Destroy)(Container)?(View|Collector).*"));
        }
        List<Map<String, String>> points = new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(out.resolve("sweep.csv"))
                .readAll();
        assertThat(points).hasSize(2).allSatisfy(point -> {
            assertThat(point)
                    .containsEntry("host_cpu_percent", "42.5")
                    .containsEntry("disk_read_ms", "0.25")
                    .containsEntry("disk_write_ms", "1.5");
            assertThat(Double.parseDouble(point.get("opm_per_watt")))
                    .isCloseTo(Double.parseDouble(point.get("opm")) / 300, within(0.01));
            assertThat(point).containsEntry("cpu_percent", "42.5");
        });
        try (Stream<Path> runs = Files.list(out)) {
            JsonNode result =
                    Ds.result(runs.filter(run -> run.getFileName().toString().startsWith("02-"))
                            .findFirst()
                            .orElseThrow());
            assertThat(entry(result.get("resources"), "source", "vm sql-2")
                            .get("cpuPercent")
                            .asDouble())
                    .isEqualTo(25);
            assertThat(result.get("watts").asDouble()).isEqualTo(300);
            assertThat(result.get("cpuMillisPerOrder"))
                    .isEqualTo(entry(result.get("resources"), "source", "host esx1")
                            .get("cpuMillisPerOrder"));
            assertThat(result.at("/targets/1/cpuMillisPerOrder").asDouble())
                    .isPositive()
                    .isEqualTo(entry(result.get("resources"), "source", "vm sql-2")
                            .get("cpuMillisPerOrder")
                            .asDouble());
            assertThat(result.get("warnings").toString()).doesNotContain("covers only", "vSphere");
        }
    }

    @Test
    void tasksBecomeEventsWithTheirOwnTimes() throws Exception {
        Path out = Scratch.path("moved");
        List<Long> times = new ArrayList<>();
        Path done = Scratch.path("done");
        try (VsphereSimulator lab = new VsphereSimulator()) {
            Path config = config(lab, """
                    warmup: 2s
                    duration: 12s
                    event: 'move@1s=until [ -e %s ]; do sleep 0.1; done'
                    targets: [{vm: sql-1, url: '%s'}]
                    """.formatted(done, Servers.POSTGRESQL.fresh(Workload.DS2)));
            CompletableFuture<Program.Ended> run =
                    CompletableFuture.supplyAsync(() -> Ds.call("run", "--config", config, "--out", out));
            Wait.until("the command", () -> run.isDone() || Files.exists(out.resolve("events.jsonl")));
            for (String task : List.of(
                    "vm=sql-1&id=VirtualMachine.relocate&datastore=LocalDS_1",
                    "vm=sql-1&id=Drm.ExecuteVMotionLRO&host=esx2",
                    "vm=sql-2&id=VirtualMachine.migrate&host=esx3")) {
                Wait.millis(500);
                times.add(Long.valueOf(lab.ask("start?" + task)));
                Wait.millis(1_000);
                times.add(Long.valueOf(lab.ask("end")));
            }
            Files.createFile(done);
            run.get().expect(0);
        }
        JsonNode result = Ds.result(out);
        long start = Instant.parse(result.get("start").asString()).toEpochMilli();
        assertThat(result.get("events")
                        .valueStream()
                        .map(event -> event.get("name").asString()))
                .containsExactly("move", "DRS migration of sql-1");
        for (int n = 0; n < 2; n++) {
            JsonNode event = result.get("events").get(n);
            assertThat(event.get("start").asDouble()).isCloseTo((times.get(2 * n) - start) / 1e3, within(0.3));
            assertThat(event.get("durationSeconds").asDouble())
                    .isCloseTo((times.get(2 * n + 1) - times.get(2 * n)) / 1e3, within(0.1));
        }
        assertThat(result.at("/events/0/output").asString()).endsWith("esx1 [LocalDS_0] -> esx1 [LocalDS_1]");
        assertThat(result.at("/events/1/output").asString()).endsWith("esx1 -> esx2");
        assertThat(entry(result.get("resources"), "source", "host esx2")
                        .get("cpuPercent")
                        .asDouble())
                .isEqualTo(42.5);
        assertThat(out.resolve("monitors.json"))
                .content()
                .contains("host esx1", "host esx2")
                .doesNotContain("esx3");
        assertThat(out.resolve("test-bed.json"))
                .content()
                .contains("\"esx2\"", "\"cpuLimitMhz\" : 9000", "\"hardwareThreads\" : 16", "LocalDS_0");
        assertThat(out.resolve("report.html"))
                .content()
                .contains("Hosts and VMs", "OPM for each watt", "CPU ready", "esx1 -&gt; esx2");
    }

    @Test
    void aDryRunAndARunRefuseWhatTheUserMustMend() throws IOException {
        String url = Servers.POSTGRESQL.fresh(Workload.DS2);
        String target = "targets: [{name: db, url: '%s'%%s}]".formatted(url);
        try (VsphereSimulator lab = new VsphereSimulator()) {
            assertThat(Ds.call(
                                    "run",
                                    "--config",
                                    config(lab, target.formatted(", vm: sql1")),
                                    "--out",
                                    Scratch.path("none"))
                            .expect(2)
                            .err())
                    .contains("no VM called 'sql1'", "The nearest is 'sql-1'");
            Path later = config(
                    lab,
                    target.formatted(", vm: sql-1}, {name: b, url: 'URL', vm: sql-9")
                            .replace("URL", url));
            assertThat(Ds.call("sweep", "--add-targets", "--config", later, "--out", Scratch.path("none"))
                            .err())
                    .contains("no VM called 'sql-9'");
            Program.Ended lost =
                    Ds.call("sweep", "--dry-run", "--threads=1,2", "--config", config(lab, target.formatted("")));
            assertThat(lost.status()).isNotZero();
            assertThat(lost.out() + lost.err()).contains("no single running VM with the address or name");
            lab.ask("set?counter=cpu.ready.summation&value=-1");
            Program.Ended good = Ds.call(
                            "sweep",
                            "--dry-run",
                            "--threads=1,2",
                            "--config",
                            config(lab, target.formatted(", vm: sql-1")))
                    .expect(0);
            assertThat(good.out() + good.err()).contains("vSphere gives no values for cpu.ready.summation,");
            assertThat(lab.count("Logout")).isEqualTo(lab.count("Login"));
        }
    }

    @Test
    void aDryRunWaitsForAServerThatIsTooSlowForARunAndSaysSo() throws Exception {
        String targets = "targets: [{vm: sql-1, url: '%s'}]".formatted(Servers.POSTGRESQL.fresh(Workload.DS2));
        try (VsphereSimulator lab = new VsphereSimulator()) {
            Path config = config(lab, targets);
            lab.ask("fault?kind=frozen");
            FutureTask<Program.Ended> dryRun =
                    new FutureTask<>(() -> Ds.call("sweep", "--dry-run", "--threads=1,2", "--config", config));
            new Thread(dryRun).start();
            while (lab.calls().isEmpty() && !dryRun.isDone()) {
                Thread.sleep(100);
            }
            // A run waits ten seconds.
            Thread.sleep(12_000);
            lab.ask("fault");
            Program.Ended ended = dryRun.get().expect(0);
            assertThat(ended.out() + ended.err()).contains("it is too slow");
        }
    }

    @Test
    void theSelfTestWritesEveryRequestAndNoSecret() throws IOException {
        Path file = Scratch.path("selftest");
        try (VsphereSimulator lab = new VsphereSimulator()) {
            List<Object> command = List.of(
                    "selftest",
                    "--vsphere",
                    lab.url(),
                    "--vsphere-user=reader",
                    "--vsphere-thumbprint",
                    lab.thumbprint(),
                    "--vm=sql-2",
                    "--out");
            Function<Path, Program.Ended> selfTest =
                    to -> Ds.call(Stream.concat(command.stream(), Stream.of(to)).toArray());
            assertThat(selfTest.apply(file).expect(0).out())
                    .contains("host esx1, vm sql-2", "ok      virtualDisk.readLatencyUS.latest");
            assertThat(file)
                    .content()
                    .contains("<QueryPerf ", "<QueryPerfResponse", "<ReadNextTasks ", "vm sql-2  CPU ready 5 %");

            lab.ask("fault?kind=echo");
            Path echoed = Scratch.path("selftest");
            Program.Ended failed = selfTest.apply(echoed);
            assertThat(failed.out()).contains("FAILED  Read the newest samples", "Bad request of ***");
            assertThat(failed.out() + failed.err() + Files.readString(file) + Files.readString(echoed))
                    .doesNotContain(VsphereSimulator.PASSWORD.substring(0, 8))
                    .doesNotContain(lab.ask("cookies").split(" ", -1));
        }
    }

    /** Without our hooks: its samples come newest first and without zeros, and its hosts tell no time. */
    @Test
    void aCertificateThatJavaTrustsNeedsNoThumbprint() throws Exception {
        try (VsphereSimulator lab = new VsphereSimulator("-stock")) {
            KeyStore trusted = KeyStore.getInstance("JKS");
            trusted.load(null, null);
            trusted.setCertificateEntry(
                    "lab",
                    CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(lab.certificate())));
            Path store = Scratch.path("trusted");
            try (OutputStream out = Files.newOutputStream(store)) {
                trusted.store(out, "changeit".toCharArray());
            }
            Function<String, Program.Ended> selfTest = url -> new Program(
                            Map.of("JAVA_TOOL_OPTIONS", "-Djavax.net.ssl.trustStore=" + store),
                            Ds.command(
                                    "selftest",
                                    "--vsphere",
                                    url,
                                    "--vsphere-user=reader",
                                    "--out",
                                    Scratch.path("selftest")))
                    .await();
            assertThat(selfTest.apply(lab.url().replace("127.0.0.1", "localhost"))
                            .out())
                    .contains("not one that Java trusts for that name");
            assertThat(lab.calls()).isEmpty();
            assertThat(selfTest.apply(lab.url()).out()).contains("ok      cpu.utilization.average");
        }
    }
}
