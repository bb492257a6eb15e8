package dvdstore.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.driver.order.Mix;
import dvdstore.driver.settings.Settings;
import dvdstore.report.Analysis;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Secrets;
import dvdstore.store.Session;
import dvdstore.store.StoreInfo;
import dvdstore.store.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The programs and scratch files of a benchmark. */
final class Lab implements AutoCloseable {
    static final int USERS = 8;

    /** @param cpuSeconds of the program and its children */
    record Ran(String output, double seconds, double cpuSeconds) {
        double number(String regex) {
            return Double.parseDouble(Pattern.compile(regex)
                    .matcher(output)
                    .results()
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException(output))
                    .group(1));
        }
    }

    /** A measured run of ds. */
    record Measured(double opm, double callsPerSecond, double driverMicrosPerCall) {}

    final String url;
    final int settle;
    final int seconds;
    private final Path home;
    private final Path scratch;

    Lab(Path home, String url, int settle, int seconds) throws IOException {
        this.home = home;
        this.url = url;
        this.settle = settle;
        this.seconds = seconds;
        scratch = Files.createTempDirectory(home.resolve("ds-bench/target"), "scratch");
    }

    static void print(String what, double ours, String baselineName, double baseline, String unit) {
        System.out.printf(
                Locale.ROOT,
                "%-36s ds %s, %s %s: %.2f x%n",
                what,
                Text.withUnit(ours, unit),
                baselineName,
                Text.withUnit(baseline, unit),
                ours / baseline);
    }

    Database database() {
        return Database.at(url, null, null);
    }

    /** The URL as PostgreSQL's own programs take it. */
    String libpqUrl() {
        return url.substring("jdbc:".length());
    }

    Mix mix() {
        try (Session session = database().open()) {
            return Mix.of(
                    Settings.NONE,
                    Workload.DS2,
                    Manifest.ready(session).size(),
                    StoreInfo.read(session).words());
        }
    }

    Path file(String name) {
        return scratch.resolve(name);
    }

    ProcessBuilder ds(Object... arguments) {
        ProcessBuilder builder =
                program(Stream.concat(Stream.of("sh", home.resolve("ds-cli/src/main/bin/ds")), Stream.of(arguments))
                        .toArray());
        builder.environment().put("DS_LIB", home.resolve("ds-cli/target/lib").toString());
        return builder;
    }

    static ProcessBuilder program(Object... words) {
        return new ProcessBuilder(
                        Stream.of(words).map(Object::toString).collect(Collectors.toCollection(ArrayList::new)))
                .redirectErrorStream(true);
    }

    /** Fails unless the program succeeds. */
    static Ran run(ProcessBuilder program) throws IOException, InterruptedException {
        program.command()
                .addAll(0, List.of("bash", "-c", "TIMEFORMAT='cpu %3U %3S'; LC_NUMERIC=C; time \"$@\"", "bash"));
        long start = System.nanoTime();
        Process process = program.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(Secrets.redact(program.command() + " failed:\n" + output));
        }
        Ran timed = new Ran(output, (System.nanoTime() - start) / 1e9, 0);
        return new Ran(output, timed.seconds, timed.number("(?m)^cpu (\\S+)") + timed.number("(?m)^cpu \\S+ (\\S+)"));
    }

    void reset() throws IOException, InterruptedException {
        run(ds("reset", "--db", url));
    }

    /** Drives the ds2 mix, and calls {@code edge} as the measurement starts and as it ends. */
    Measured drive(String target, Runnable edge) throws IOException, InterruptedException {
        Path out = Files.createTempDirectory(scratch, "run");
        Instant start = Instant.now().plusSeconds(10).truncatedTo(ChronoUnit.SECONDS);
        for (int second : new int[] {settle, settle + seconds}) {
            CompletableFuture.delayedExecutor(
                            Duration.between(Instant.now(), start.plusSeconds(second))
                                    .toMillis(),
                            TimeUnit.MILLISECONDS)
                    .execute(edge);
        }
        run(ds(
                "run",
                "--target",
                target,
                "--workload=ds2",
                "--threads",
                USERS,
                "--warmup",
                settle + "s",
                "--duration",
                seconds + "s",
                "--start-at",
                start,
                "--out",
                out));
        Result result = new Analysis(new ResultFolder(out)).result();
        if (result.figures().failedOrders() > 0) {
            throw new IllegalStateException("Orders failed: " + result.errors());
        }
        double calls = (double) result.figures().calls().values().stream()
                .mapToLong(Result.Call::count)
                .sum();
        double millisPerOrder = result.resources().stream()
                .filter(use -> use.kind().equals(Resources.DRIVER))
                .mapToDouble(Resources.Use::cpuMillisPerOrder)
                .sum();
        return new Measured(
                result.figures().opm(),
                calls / seconds,
                1_000 * millisPerOrder * result.figures().orders() / calls);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
