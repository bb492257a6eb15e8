package dvdstore.cli;

import dvdstore.web.WebTier;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "web",
        description = "Serves the store's pages under /ds3/, until it is stopped.",
        footer = {
            "  ds web --db jdbc:postgresql://db1/ds3 --user bench",
            "  ds web --bind 0.0.0.0 --port 80 --pool-size 64"
        })
final class WebCommand implements Callable<Integer> {
    static final String READY = "The store is open at ";

    @Mixin
    DatabaseOptions database;

    @Option(names = "--port", paramLabel = "N", description = "The port (default: 8080), or 0 for any free one.")
    int port = 8080;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Where to listen (default: 127.0.0.1). Anyone who can reach it can act as any customer.")
    String bind = "127.0.0.1";

    @Option(names = "--pool-size", paramLabel = "N", description = "Connections to the database (default: 24).")
    int poolSize = 24;

    @Option(
            names = "--pool-wait",
            paramLabel = "TIME",
            description = "How long a page waits for a connection before it answers 503 (default: 3s).")
    Duration poolWait = Duration.ofSeconds(3);

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "How long a call waits for the database (default: 1m).")
    Duration timeout = Duration.ofMinutes(1);

    /** For the demo: its tier must outlast a Ctrl-C until the run is saved, and must not outlast the demo. */
    @Option(names = "--until-input-ends", hidden = true)
    boolean untilInputEnds;

    @Override
    public Integer call() throws IOException, InterruptedException {
        WebTier.Options options = new WebTier.Options(bind, port, poolSize, poolWait, timeout);
        try (WebTier tier = WebTier.start(database.database(), options);
                Interrupts.Scope scope = Interrupts.deferred()) {
            System.out.println(
                    READY + "http://" + (bind.contains(":") ? "[" + bind + "]" : bind) + ":" + tier.port() + "/ds3/");
            if (untilInputEnds) {
                System.in.transferTo(OutputStream.nullOutputStream());
            } else {
                Interrupts.await(Duration.ofDays(100_000));
            }
        }
        return Exit.DONE;
    }
}
