package dvdstore.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.driver.order.Mix;
import dvdstore.driver.settings.Settings;
import dvdstore.loader.Design;
import dvdstore.loader.Dialect;
import dvdstore.report.ResultFolder;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.view.internal.Analyses;
import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Secrets;
import dvdstore.store.Session;
import dvdstore.store.StoreInfo;
import dvdstore.store.Workload;
import dvdstore.store.internal.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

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

    record Server(Process process, String address) {}

    final String url;
    final int settle;
    final int seconds;
    final int rounds;
    private final Path home;
    private final Path scratch;
    private final List<Process> servers = new ArrayList<>();

    Lab(Path home, String url, int settle, int seconds, int rounds) throws IOException {
        this.rounds = rounds;
        this.home = home;
        this.url = url;
        this.settle = settle;
        this.seconds = seconds;
        scratch = Files.createTempDirectory(home.resolve("ds-bench/target"), "scratch");
    }

    Database database() {
        return Database.at(url, null, null);
    }

    /** The URL as PostgreSQL's own programs take it. */
    String libpqUrl() {
        return url.substring("jdbc:".length());
    }

    Mix mix(Workload workload) {
        try (Session session = database().open()) {
            StoreInfo store = Stores.recognise(session).describe(session);
            return Mix.of(Settings.NONE, workload, Manifest.of(store.manifest()).size(), store.words());
        }
    }

    Path file(String name) {
        return scratch.resolve(name);
    }

    private Path launcherFile(String name) {
        return home.resolve("ds-cli/src/main/bin").resolve(name);
    }

    ProcessBuilder ds(Object... arguments) {
        ProcessBuilder builder = program(Stream.concat(Stream.of("sh", launcherFile("ds")), Stream.of(arguments))
                .toArray());
        builder.environment().put("DS_LIB", home.resolve("ds-cli/target/lib").toString());
        return builder;
    }

    /** In a Java of its own, with the options that ds has. */
    ProcessBuilder java(Class<?> main, Object... arguments) {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        ProcessBuilder builder = program(
                java, "@" + launcherFile("java.options"), "-cp", System.getProperty("java.class.path"), main.getName());
        Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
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

    /** A run of this many users against the target, in a new folder. */
    ProcessBuilder runOf(String target, int users, int warmup, int measured, Path out, String... options) {
        ProcessBuilder run = ds("run", "--target=" + target, "--threads=" + users, "--out=" + out);
        run.command().addAll(List.of("--warmup=" + warmup + "s", "--duration=" + measured + "s"));
        run.command().addAll(List.of(options));
        return run;
    }

    /** Makes such a run, and analyses it. */
    RunAnalysis measure(String target, int users, int warmup, int measured, String... options)
            throws IOException, InterruptedException {
        Path out = Files.createTempDirectory(scratch, "run");
        run(runOf(target, users, warmup, measured, out, options));
        return Analyses.ofRun(new ResultFolder(out));
    }

    /** A program that serves pages. It runs until {@link #endServers}. */
    Server serve(ProcessBuilder program) throws IOException {
        Process process = program.start();
        servers.add(process);
        Stream<String> lines = process.inputReader().lines().filter(line -> line.contains("open at http://"));
        return new Server(process, lines.findFirst().orElseThrow().replaceFirst(".*open at ", ""));
    }

    Server webTier() throws IOException {
        return serve(ds("web", "--db", url, "--port=0"));
    }

    /** So that the next part has the machine to itself. They are killed, because a sampler may be suspended. */
    void endServers() {
        servers.forEach(Process::destroyForcibly);
        servers.clear();
    }

    static void signal(Process process, String name) throws IOException, InterruptedException {
        run(program("kill", "-" + name, process.pid()));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static void say(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }

    void recreate(Design design) {
        String name = database().name().orElseThrow();
        try (Session server = database().server().open()) {
            server.execute("DROP DATABASE IF EXISTS " + name);
            Dialect.of(server.engine()).createDatabase(server, name, design);
            server.execute(isPostgres() ? "CHECKPOINT" : "FLUSH TABLES");
        }
    }

    boolean isPostgres() {
        return database().engine().name().equals("postgresql");
    }

    void reset() throws IOException, InterruptedException {
        run(ds("reset", "--db", url));
    }

    static double cpuMicros(Process process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e3;
    }

    @Override
    public void close() throws IOException {
        endServers();
        FileSystemUtils.deleteRecursively(scratch);
    }
}
