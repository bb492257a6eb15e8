package dvdstore.cli;

import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "postgres",
        description = "Runs the embedded PostgreSQL on loopback until it is stopped, and prints its JDBC URL.",
        footer = {"  ds postgres", "  ds postgres --dir /fast/pg --port 6000 --set shared_buffers=16GB"})
final class PostgresCommand implements Callable<Integer> {
    @Option(
            names = "--dir",
            paramLabel = "DIR",
            defaultValue = "ds-postgres",
            description = "Where its data is kept (default: ds-postgres).")
    Path directory;

    @Option(names = "--port", paramLabel = "N", description = "The port (default: 15432), or 0 for any free one.")
    int port = 15_432;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting of the server.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        settings.forEach((name, value) -> {
            // They pass through a shell on their way to the server.
            if (!(name + "=" + value).matches("[\\w.]+=[\\w.,:/-]*")) {
                throw Problem.usage(
                        "--set takes only letters, digits and . , : / - in '" + name + "'.",
                        "Put other values in data/postgresql.conf.");
            }
        });
        try (Interrupts.Scope scope = Interrupts.deferred();
                EmbeddedServer server = new EmbeddedServer(directory, false, directory, port, settings)) {
            System.out.println(server.url());
            System.err.println("PostgreSQL is running; stop it with Ctrl-C. Its log is " + server.log());
            while (!Interrupts.await(Duration.ofMillis(500))) {
                if (!server.isRunning()) {
                    throw Problem.failed("PostgreSQL has stopped.", "See " + server.log());
                }
            }
        }
        return Exit.DONE;
    }
}
