package dvdstore.cli;

import dvdstore.loader.Check;
import dvdstore.report.Json;
import dvdstore.report.view.Grid;
import dvdstore.store.Database;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Tests a database's consistency, before or after runs, and gives its fingerprint.",
        footer = {"  ds check --db jdbc:mysql://db1/ds3 --user bench", "  ds check --quick --json"})
final class CheckCommand implements Callable<Integer> {
    @Mixin
    DatabaseOptions database;

    @Option(names = "--quick", description = "Skips the checks that join large tables, and the fingerprint.")
    boolean quick;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Mixin
    ConnectionsOption connections;

    @Override
    public Integer call() {
        Check.Report report = check(
                database.database(), quick ? Check.Depth.QUICK : Check.Depth.WITH_FINGERPRINT, connections.threads);
        System.out.print(json ? Json.pretty(report) : text(report));
        return report.ok() ? Exit.DONE : Exit.CHECK_FAILED;
    }

    static Check.Report check(Database database, Check.Depth depth, int threads) {
        try (ConsoleProgress progress = new ConsoleProgress()) {
            return Check.run(database, depth, threads, progress);
        }
    }

    static String text(Check.Report report) {
        Grid checks = new Grid(
                3,
                List.of("check", "result", "meaning"),
                report.checks().stream()
                        .map(check -> List.of(
                                check.name(),
                                check.skipped() ? "skipped" : check.ok() ? "ok" : "FAILED",
                                check.meaning()
                                        + (check.ok() ? "" : " Not so: " + String.join(", ", check.details()) + ".")))
                        .toList());
        return checks.text()
                + System.lineSeparator()
                + (report.fingerprint() == null ? "" : "fingerprint " + report.fingerprint() + System.lineSeparator());
    }
}
