package dvdstore.system.support;

import dvdstore.store.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A database server that a test started itself, and so may freeze or crash. */
public final class LocalServer implements AutoCloseable {
    private static final String NO_SYNC = "--innodb-flush-method=nosync";

    /** Two test runs on one machine start far apart. */
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(20_000 + (int) (ProcessHandle.current().pid() % 113) * 100);

    private final List<String> command;
    private final String url;
    private final Path pidFile;
    private Program program;

    /** Never the same twice, and below the ports that the system hands to connections, so it stays free. */
    public static int freePort() {
        while (true) {
            try (ServerSocket socket =
                    new ServerSocket(NEXT_PORT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException taken) {
                // The next one, then.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private LocalServer(List<String> command, String url, Path pidFile) {
        this.command = command;
        this.url = url;
        this.pidFile = pidFile;
        start();
    }

    public static LocalServer postgres(String... settings) {
        return postgres(Scratch.path("postgres"), settings);
    }

    /** A streaming standby of this PostgreSQL, from a copy that is taken in backup mode. */
    public LocalServer standby() throws IOException {
        Path dir = Scratch.path("standby");
        Path data = Files.createDirectories(dir).resolve("data");
        try (Session primary = InProcess.database(url).open()) {
            primary.execute("SELECT pg_backup_start('standby', true)");
            Program.run("cp", "-a", pidFile.getParent(), data).expect(0);
            Files.writeString(
                    data.resolve("backup_label"),
                    primary.strings("SELECT labelfile FROM pg_backup_stop(false)")
                            .get(0));
        }
        Files.delete(data.resolve("postmaster.pid"));
        Files.createFile(data.resolve("standby.signal"));
        Files.writeString(
                data.resolve("postgresql.auto.conf"),
                "primary_conninfo = 'host=127.0.0.1 user=postgres port=" + port() + "'\n");
        return postgres(dir);
    }

    public int port() {
        return URI.create(url.substring("jdbc:".length())).getPort();
    }

    private static LocalServer postgres(Path dir, String... settings) {
        int port = freePort();
        List<String> command = Ds.command("postgres", "--dir", dir, "--port", port, "--set", "shared_buffers=256MB");
        Stream.of(settings).forEach(setting -> command.add("--set=" + setting));
        return new LocalServer(
                command,
                "jdbc:postgresql://127.0.0.1:" + port + "/ds3?user=postgres",
                dir.resolve("data/postmaster.pid"));
    }

    /** Binary logging is on, as MySQL has it by default. No test cuts the power, so InnoDB need not wait for the disk. */
    static LocalServer mysql(Path server, boolean maria) {
        Path dir = Scratch.path("mysql");
        int port = freePort();
        String user = "--user=" + System.getProperty("user.name");
        if (maria) {
            Program.run(
                            Program.require("mariadb-install-db"),
                            "--no-defaults",
                            user,
                            "--datadir=" + dir,
                            "--auth-root-authentication-method=normal",
                            "--skip-test-db")
                    .expect(0);
        } else {
            Program.run(server, "--no-defaults", user, "--datadir=" + dir, NO_SYNC, "--initialize-insecure")
                    .expect(0);
        }
        List<String> command = new ArrayList<>(Program.words(
                server,
                "--no-defaults",
                user,
                "--datadir=" + dir,
                "--port=" + port,
                "--bind-address=127.0.0.1",
                "--socket=" + dir.resolve("socket"),
                "--pid-file=" + dir.resolve("pid"),
                "--local-infile=1",
                NO_SYNC,
                "--skip-innodb-doublewrite",
                // A thread that spins takes the core from the one that it waits for.
                "--innodb-sync-spin-loops=0",
                "--innodb-purge-threads=1",
                "--innodb-buffer-pool-size=512M"));
        command.addAll(
                maria
                        ? List.of()
                        : List.of(
                                "--mysqlx=0",
                                "--innodb-log-writer-threads=OFF",
                                "--innodb-ft-sort-pll-degree=1",
                                "--performance-schema=0",
                                "--innodb-redo-log-capacity=512M",
                                "--innodb-directories=" + disks(port)));
        return new LocalServer(
                command,
                "jdbc:" + (maria ? "mariadb" : "mysql") + "://127.0.0.1:" + port + "/ds3?user=root",
                dir.resolve("pid"));
    }

    /** Where this server may place files. MySQL scans it at its start, so no other server's files may be there. */
    public Path disks() {
        return disks(port());
    }

    private static Path disks(int port) {
        try {
            return Files.createDirectories(Scratch.ROOT.resolve("disks-" + port));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String url() {
        return url;
    }

    public void start() {
        program = new Program(Map.of(), command);
        program.awaitOutput("jdbc:postgresql|ready for connections");
    }

    /** A shell's words for the ids of all its processes. */
    public String processIds() {
        return process().pid() + " $(pgrep -P " + process().pid() + ")";
    }

    public void crash() {
        ProcessHandle server = process();
        List<ProcessHandle> all =
                Stream.concat(Stream.of(server), server.descendants()).toList();
        all.forEach(ProcessHandle::destroyForcibly);
        program.close();
        Wait.until("the server's end", () -> all.stream().noneMatch(ProcessHandle::isAlive));
    }

    @Override
    public void close() {
        if (program.isAlive()) {
            crash();
        }
    }

    private ProcessHandle process() {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).get(0)))
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
