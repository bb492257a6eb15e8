package dvdstore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.cli.internal.ServerGuard;
import dvdstore.store.Database;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.internal.Daemons;
import dvdstore.web.Ports;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** A real PostgreSQL on loopback, with durable commits. It trusts every connection from this machine. */
final class EmbeddedServer implements AutoCloseable {
    private static final long MB = 1 << 20;
    private static final Duration LONGEST_START = Duration.ofMinutes(5);

    private final Path directory;
    private final Path log;
    private final EmbeddedPostgres server;
    private final ServerGuard guard;

    /**
     * @param port 0 for any free one
     * @param scratch whether the directory is deleted if ds is killed
     */
    EmbeddedServer(Path directory, boolean scratch, Path logFolder, int port, Map<String, String> settings)
            throws IOException {
        int free = Ports.requireFree("127.0.0.1", port);
        this.directory = directory.toAbsolutePath();
        this.log = logFolder.toAbsolutePath().resolve("postgres.log");
        Files.createDirectories(this.directory);
        process().ifPresent(running -> {
            throw Problem.failed(
                    "A PostgreSQL is already running in " + directory + " (process " + running.pid() + ").",
                    "Stop it, or choose another --dir.");
        });
        EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder()
                .setOverrideWorkingDirectory(programs().toFile())
                .setDataDirectory(this.directory.resolve("data"))
                .setCleanDataDirectory(false)
                .setRegisterShutdownHook(false)
                .setPort(free)
                .setLocaleConfig("locale", "C")
                .setPGStartupWait(LONGEST_START)
                .setOutputRedirector(ProcessBuilder.Redirect.appendTo(log().toFile()))
                .setErrorRedirector(ProcessBuilder.Redirect.appendTo(log().toFile()));
        defaults().forEach(builder::setServerConfig);
        settings.forEach(builder::setServerConfig);
        guard = new ServerGuard(pidFile(), scratch ? Optional.of(this.directory) : Optional.empty());
        server = start(builder);
    }

    /** Creates the database if it is missing. */
    String url() {
        String url = "jdbc:postgresql://127.0.0.1:" + server.getPort() + "/ds3?user=postgres";
        try (Session session = Database.at(url, null, null).server().open()) {
            if (session.number("SELECT count(*) FROM pg_database WHERE datname = 'ds3'") == 0) {
                session.execute("CREATE DATABASE ds3");
            }
        }
        return url;
    }

    boolean isRunning() {
        return process().isPresent();
    }

    Path log() {
        return log;
    }

    @Override
    public void close() throws IOException {
        // An interrupted thread could neither read the server's id nor wait for its end.
        boolean interrupted = Thread.interrupted();
        Optional<ProcessHandle> running = process();
        server.close();
        // The library waits five seconds, and a last checkpoint can take longer.
        running.ifPresent(EmbeddedServer::awaitStop);
        guard.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** The library waits out its whole time for a server that has already given up, so the log is watched meanwhile. */
    private EmbeddedPostgres start(EmbeddedPostgres.Builder builder) throws IOException {
        long logged = Files.exists(log()) ? Files.size(log()) : 0;
        FutureTask<EmbeddedPostgres> starting = new FutureTask<>(builder::start);
        Thread thread = Daemons.start("postgres", starting);
        try {
            while (!starting.isDone() && !logSince(logged).contains("could not start server")) {
                thread.join(100);
            }
            starting.cancel(true);
            return starting.get();
        } catch (ExecutionException | CancellationException | InterruptedException e) {
            process().ifPresent(ProcessHandle::destroy);
            guard.close();
            String reason = logSince(logged)
                    .lines()
                    .filter(line -> line.matches(".*(FATAL|error|unshare|denied).*"))
                    .findFirst()
                    .orElse(String.valueOf(e.getCause()));
            throw Problem.failed(
                    "The embedded PostgreSQL did not start: " + reason,
                    "See " + log() + "." + likelyCause(System.getProperty("os.name"), System.getProperty("user.name")),
                    e);
        }
    }

    static String likelyCause(String system, String user) {
        if (system.startsWith("Windows")) {
            return " On Windows the usual cause is a missing or old Visual C++ runtime: install the latest"
                    + " Microsoft Visual C++ Redistributable for x64 (vc_redist.x64.exe).";
        }
        return system.equals("Linux") && user.equals("root")
                ? " As root it needs user namespaces (unshare -U); where those are off, run ds as another user."
                : "";
    }

    private String logSince(long start) throws IOException {
        if (!Files.exists(log())) {
            return "";
        }
        try (InputStream in = Files.newInputStream(log())) {
            in.skipNBytes(start);
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static void awaitStop(ProcessHandle process) {
        for (long deadline = System.nanoTime() + LONGEST_START.toNanos();
                process.info().command().isPresent() && System.nanoTime() < deadline; ) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    private Optional<ProcessHandle> process() {
        return ServerGuard.server(pidFile());
    }

    private Path pidFile() {
        return directory.resolve("data").resolve("postmaster.pid");
    }

    private static Map<String, String> defaults() {
        long memory = ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                .getTotalMemorySize();
        return Map.of(
                // The library turns both off, which would make every figure fiction.
                "fsync", "on",
                "synchronous_commit", "on",
                "listen_addresses", "127.0.0.1",
                "unix_socket_directories", "",
                "shared_buffers", Math.min(4_096, memory / 4 / MB) + "MB",
                "max_wal_size", "8GB",
                "checkpoint_timeout", "15min");
    }

    /** Where the server's programs are unpacked: a folder that no other user can write to. */
    private static Path programs() throws IOException {
        Path home = Path.of(System.getProperty("user.home"));
        return Files.isDirectory(home) && Files.isWritable(home)
                ? Files.createDirectories(home.resolve(".cache").resolve("dvdstore"))
                : Files.createTempDirectory("ds-programs");
    }
}
