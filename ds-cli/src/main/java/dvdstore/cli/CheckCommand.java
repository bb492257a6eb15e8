package dvdstore.cli;

import static java.util.stream.Collectors.joining;

import dvdstore.driver.settings.TargetPlan;
import dvdstore.loader.Check;
import dvdstore.report.Json;
import dvdstore.report.view.internal.Table;
import dvdstore.store.Database;
import dvdstore.store.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Tests a database's consistency, before or after runs, and gives its fingerprint.",
        footer = {
            "  ds check --db jdbc:mysql://db1/ds3 --user bench",
            "  ds check --quick --json",
            "  ds check --config study.yaml --quick"
        })
final class CheckCommand implements Callable<Integer> {
    /** The JSON with {@code --config}. */
    record Summary(boolean ok, List<Checked> databases) {}

    /** @param error why it could not be checked, or null */
    record Checked(
            String name,
            @Nullable String url,
            List<String> targets,
            boolean ok,
            @Nullable String error,
            List<Check.Result> checks,
            @Nullable String fingerprint) {
        static Checked of(ManyDatabases.Outcome<Check.Report> outcome) {
            Check.Report report = Optional.ofNullable(outcome.value()).orElse(new Check.Report(false, List.of(), null));
            ConfiguredDatabase database = outcome.database();
            return new Checked(
                    database.name(),
                    database.url().map(Secrets::redact).orElse(null),
                    database.targets().stream().map(TargetPlan::name).toList(),
                    report.ok(),
                    outcome.error(),
                    report.checks(),
                    report.fingerprint());
        }
    }

    @Mixin
    DatabaseOptions database;

    @Mixin
    ConfigOption config;

    @Option(names = "--quick", description = "Checks only the schema, the row counts and the stock.")
    boolean quick;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Mixin
    ConnectionsOption connections;

    @Override
    public Integer call() {
        Check.Depth depth = quick ? Check.Depth.QUICK : Check.Depth.WITH_FINGERPRINT;
        Optional<ManyDatabases> many = config.databases(database, connections);
        if (many.isPresent()) {
            ManyDatabases.Job<Check.Report> job =
                    (login, progress) -> Check.run(login, depth, connections.threads, progress);
            return many.get().run(each -> job, this::report);
        }
        Check.Report report = check(database.database(), depth, connections.threads);
        System.out.print(json ? Json.pretty(report) : text(report));
        return report.ok() ? Exit.DONE : Exit.CHECK_FAILED;
    }

    private int report(List<ManyDatabases.Outcome<Check.Report>> outcomes) {
        List<Checked> checked = outcomes.stream().map(Checked::of).toList();
        boolean ok = checked.stream().allMatch(Checked::ok);
        System.out.print(
                json
                        ? Json.pretty(new Summary(ok, checked))
                        : ManyDatabases.summary(outcomes, CheckCommand::sentence, Check.Report::ok));
        return ManyDatabases.anyError(outcomes) ? Exit.FAILED : ok ? Exit.DONE : Exit.CHECK_FAILED;
    }

    private static String sentence(Check.Report report) {
        if (!report.ok()) {
            return report.checks().stream()
                    .filter(check -> !check.ok())
                    .map(check -> check.name() + ": " + details(check))
                    .collect(joining(" "));
        }
        long skipped = report.checks().stream().filter(Check.Result::skipped).count();
        return report.checks().size() - skipped + " checks passed" + (skipped == 0 ? "" : ", " + skipped + " skipped")
                + (report.fingerprint() == null ? "" : ", fingerprint " + report.fingerprint());
    }

    static Check.Report check(Database database, Check.Depth depth, int threads) {
        return new ConsoleProgress().during(progress -> Check.run(database, depth, threads, progress));
    }

    static String text(Check.Report report) {
        Table<?> checks = new Table<>("", report.checks())
                .text("check", Check.Result::name)
                .text("result", check -> check.skipped() ? "skipped" : check.ok() ? "ok" : "FAILED")
                .text("meaning", check -> check.meaning() + (check.ok() ? "" : " Not so: " + details(check)));
        return checks.printed().text()
                + System.lineSeparator()
                + (report.fingerprint() == null ? "" : "fingerprint " + report.fingerprint() + System.lineSeparator());
    }

    private static String details(Check.Result check) {
        return String.join(", ", check.details()) + ".";
    }
}
