package dvdstore.cli;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.store.Database;
import dvdstore.store.Problem;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Makes a command work on all the databases of a file, instead of on one. */
final class ConfigOption {
    /** Each has --threads connections, and a load keeps as many threads of this machine busy. */
    private static final int USUAL_AT_ONCE = 4;

    private static final int MOST_AT_ONCE = 100;

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--config",
            paramLabel = "FILE.yaml",
            description = "Instead of --db: every database of a run's or a study's file, side by side.")
    @Nullable
    Path file;

    @Option(
            names = "--parallel",
            paramLabel = "N",
            description =
                    "With --config: databases at once, each with its own --threads (default: " + USUAL_AT_ONCE + ").")
    int atOnce = USUAL_AT_ONCE;

    /** Empty without {@code --config}. As in a run, {@code --user} wins over the file. */
    Optional<ManyDatabases> databases(DatabaseOptions one, ConnectionsOption connections) {
        if (file == null) {
            Problem.refuseIf(isGiven("--parallel"), "--parallel is for --config.", "For one database, set --threads.");
            return Optional.empty();
        }
        Problem.refuseIf(
                one.url != null,
                "--db and --config both name the databases.",
                "Give --db for one database, or --config for all of a file's.");
        Problem.refuseIf(
                atOnce < 1 || atOnce > MOST_AT_ONCE,
                "--parallel must be from 1 to " + MOST_AT_ONCE + ", not " + atOnce + ".",
                "It counts the databases that are worked on at once.");
        // Once, rather than as the failure of each database.
        Problem.refuseIf(
                connections.threads < 1,
                "--threads must be at least 1.",
                "It counts the connections to each database.");
        Settings flags = one.user == null ? Settings.NONE : Settings.NONE.with(Setting.USER, one.user);
        return Optional.of(new ManyDatabases(ConfiguredDatabase.allIn(file, flags), atOnce, isGiven("--debug")));
    }

    /** Does a job that gives a sentence on the one database, or on each of the file's, and gives the exit status. */
    int report(DatabaseOptions one, ConnectionsOption connections, ManyDatabases.Job<String> job) {
        Optional<ManyDatabases> many = databases(one, connections);
        if (many.isPresent()) {
            return many.get().report(each -> job);
        }
        Database login = one.database();
        String outcome = new ConsoleProgress().during(progress -> job.apply(login, progress));
        System.out.println(outcome);
        return Exit.DONE;
    }

    boolean isGiven(String option) {
        return command.commandLine().getParseResult().hasMatchedOption(option);
    }
}
