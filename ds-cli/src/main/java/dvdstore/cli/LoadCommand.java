package dvdstore.cli;

import dvdstore.driver.settings.Setting;
import dvdstore.loader.Design;
import dvdstore.loader.Loader;
import dvdstore.loader.Progress;
import dvdstore.store.Database;
import dvdstore.store.Durations;
import dvdstore.store.Problem;
import dvdstore.store.Shard;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        description = "Builds the database. The same command again resumes an unfinished load.",
        footer = {
            "  ds load --db jdbc:postgresql://db1/ds3 --user bench --size 10GB",
            "  ds load --db \"jdbc:sqlserver://db2;databaseName=ds3\" --user sa --size 500GB --threads 16",
            "  ds load --config study.yaml --size 10GB"
        })
final class LoadCommand implements Callable<Integer> {
    @Mixin
    DatabaseOptions database;

    @Mixin
    ConfigOption config;

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            description =
                    "Such as 10MB or 500GB. It sets the row counts; ds plan gives the disk space. Required, unless the --config file has it.")
    @Nullable
    Size size;

    @Mixin
    DesignOptions options;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The same seed gives the same rows on every engine (default: 1).")
    long seed = DesignOptions.USUAL_SEED;

    @Mixin
    ConnectionsOption connections;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description =
                    "Loads part I of N, counted from 0, so that N machines can share a load. The last to finish builds the indexes.")
    Shard shard = Shard.WHOLE;

    @Option(
            names = "--replace",
            description = "Drops the store that is there. An unfinished load with the same options is resumed instead.")
    boolean replace;

    @Option(
            names = "--patience",
            paramLabel = "TIME",
            description = "How long to keep reconnecting while the database is down (default: 10m).")
    Duration patience = Duration.ofMinutes(10);

    @Override
    public Integer call() {
        Loader.Options how = new Loader.Options(connections.threads, shard, replace, patience);
        Optional<ManyDatabases> many = config.databases(database, connections);
        if (many.isPresent()) {
            return many.get().report(each -> {
                Design design = design(each);
                return (login, progress) -> {
                    progress.note(PlanCommand.summary(login.engine(), design));
                    return load(login, design, how, progress);
                };
            });
        }
        if (size == null) {
            throw Problem.usage(
                    "The option --size is required.", "Give one such as --size 10GB. ds plan gives the disk.");
        }
        Design design = options.design(size, seed);
        load(database.database(), design, how);
        return Exit.DONE;
    }

    /** Flags win over the file. Its seed is that of the run's calls, not of the rows. */
    private Design design(ConfiguredDatabase each) {
        Size given = Optional.ofNullable(size)
                .or(() -> each.find(Setting.SIZE))
                .orElseThrow(() -> Problem.usage(
                        "No size was given for " + each.name() + ".",
                        "Give --size, or put a line such as 'size: 10GB' in the file."));
        Design flags = options.design(given, seed);
        Workload workload = config.isGiven("--workload")
                ? flags.workload()
                : each.find(Setting.WORKLOAD).orElse(flags.workload());
        int stores = config.isGiven("--stores")
                ? flags.stores()
                : each.find(Setting.STORES).orElse(flags.stores());
        return new Design(given, workload, stores, seed, flags.fullText(), flags.placement());
    }

    static void load(Database database, Design design, Loader.Options options) {
        System.err.println(PlanCommand.summary(database.engine(), design));
        String outcome = new ConsoleProgress().during(progress -> load(database, design, options, progress));
        System.out.println(outcome);
    }

    private static String load(Database database, Design design, Loader.Options options, Progress progress) {
        long start = System.nanoTime();
        Loader.Outcome outcome = new Loader(database, design, options, progress).load();
        String took = Durations.format(Duration.ofSeconds(Math.round((System.nanoTime() - start) / 1e9)));
        return switch (outcome) {
            case LOADED -> "Loaded " + database + " in " + took + ".";
            case ALREADY_LOADED -> database + " already holds this store, untouched by any run. Nothing was changed.";
            case SHARD_LOADED ->
                "Shard " + options.shard() + " was loaded in " + took
                        + ". The last shard to finish builds the indexes.";
        };
    }
}
