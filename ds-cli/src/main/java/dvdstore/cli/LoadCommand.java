package dvdstore.cli;

import dvdstore.loader.Design;
import dvdstore.loader.Loader;
import dvdstore.store.Database;
import dvdstore.store.Durations;
import dvdstore.store.Shard;
import dvdstore.store.Size;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        description = "Builds the database. The same command again resumes an unfinished load.",
        footer = {
            "  ds load --db jdbc:postgresql://db1/ds3 --user bench --size 10GB",
            "  ds load --db \"jdbc:sqlserver://db2;databaseName=ds3\" --user sa --size 500GB --threads 16"
        })
final class LoadCommand implements Runnable {
    @Mixin
    DatabaseOptions database;

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            required = true,
            description = "Such as 10MB or 500GB: a name for row counts. ds plan gives the disk.")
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
            description = "Loads one of N shares, counted from 0. The last to finish builds the keys.")
    Shard shard = Shard.WHOLE;

    @Option(
            names = "--replace",
            description = "Drops the store that is there. An unfinished load with the same options is resumed instead.")
    boolean replace;

    @Option(names = "--patience", paramLabel = "TIME", description = "How long an outage is ridden out (default: 10m).")
    Duration patience = Duration.ofMinutes(10);

    @Override
    public void run() {
        Loader.Options how = new Loader.Options(connections.threads, shard, replace, patience);
        Design design = options.design(size, seed);
        load(database.database(), design, how);
    }

    static void load(Database database, Design design, Loader.Options options) {
        System.err.println(PlanCommand.summary(database.engine(), design));
        long start = System.nanoTime();
        Loader.Outcome outcome;
        try (ConsoleProgress progress = new ConsoleProgress();
                Interrupts.Scope scope = Interrupts.stopWith(Thread.currentThread()::interrupt)) {
            outcome = new Loader(database, design, options, progress).load();
        }
        String took = Durations.format(Duration.ofSeconds(Math.round((System.nanoTime() - start) / 1e9)));
        System.out.println(
                switch (outcome) {
                    case LOADED -> "Loaded " + database + " in " + took + ".";
                    case ALREADY_LOADED ->
                        database + " already holds this store, untouched by any run. Nothing was changed.";
                    case SHARD_LOADED ->
                        "Shard " + options.shard() + " is in after " + took
                                + ". The last shard to finish builds the keys.";
                });
    }
}
