package dvdstore.cli;

import dvdstore.loader.Reset;
import dvdstore.report.Text;
import dvdstore.store.Database;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "reset",
        description = "Undoes all runs, back to the loaded state.",
        footer = "  ds reset --db jdbc:postgresql://db1/ds3 --user bench")
public final class ResetCommand implements Runnable {
    @Mixin
    DatabaseOptions database;

    @Mixin
    ConnectionsOption connections;

    @Override
    public void run() {
        System.out.println(reset(database.database(), connections.threads));
    }

    public static String reset(Database database) {
        return reset(database, ConnectionsOption.usual());
    }

    private static String reset(Database database, int threads) {
        try (ConsoleProgress progress = new ConsoleProgress()) {
            return "Reset " + database + ": " + Text.count(Reset.run(database, threads, progress))
                    + " orders were undone.";
        }
    }
}
