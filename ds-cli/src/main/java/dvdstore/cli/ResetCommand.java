package dvdstore.cli;

import dvdstore.loader.Progress;
import dvdstore.loader.Reset;
import dvdstore.report.Text;
import dvdstore.store.Database;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExitCodeGenerator;
import picocli.CommandLine.Mixin;

@Command(
        name = "reset",
        description = "Deletes what runs have added, and restores the stock as it was loaded.",
        footer = {"  ds reset --db jdbc:postgresql://db1/ds3 --user bench", "  ds reset --config study.yaml"})
public final class ResetCommand implements Runnable, IExitCodeGenerator {
    @Mixin
    DatabaseOptions database;

    @Mixin
    ConfigOption config;

    @Mixin
    ConnectionsOption connections;

    private int status = Exit.DONE;

    @Override
    public void run() {
        status = config.report(database, connections, (login, progress) -> reset(login, connections.threads, progress));
    }

    @Override
    public int getExitCode() {
        return status;
    }

    public static String reset(Database database) {
        return ConsoleProgress.quiet().during(progress -> reset(database, ConnectionsOption.usual(), progress));
    }

    private static String reset(Database database, int threads, Progress progress) {
        long orders = Reset.run(database, threads, progress);
        return "Reset " + database + ": " + Text.count(orders) + (orders == 1 ? " order was" : " orders were")
                + " undone.";
    }
}
