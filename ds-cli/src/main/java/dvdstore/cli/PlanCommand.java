package dvdstore.cli;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.loader.Design;
import dvdstore.loader.Dialect;
import dvdstore.loader.DiskUse;
import dvdstore.loader.internal.HotData;
import dvdstore.report.Json;
import dvdstore.report.Text;
import dvdstore.report.view.internal.Table;
import dvdstore.selftest.internal.LoadTrial;
import dvdstore.store.Database;
import dvdstore.store.Durations;
import dvdstore.store.Engine;
import dvdstore.store.Problem;
import dvdstore.store.Size;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "plan",
        description =
                "Shows a size's rows, disk space and hot data. Given a server, it also estimates the load's time.",
        modelTransformer = PlanCommand.MixOptions.class,
        footer = {
            "  ds plan --size 500GB",
            "  ds plan --size 10GB --stores 4 --engine sqlserver --json",
            "  ds plan --size 500GB --db jdbc:postgresql://db1/postgres --user bench --threads 16"
        })
final class PlanCommand implements Runnable {
    /** The settings of a run that its hot data depends on. */
    private static final List<Setting<?>> MIX = List.of(
            Setting.REVIEW_SEARCHES,
            Setting.NEW_CUSTOMERS,
            Setting.NEW_MEMBERS,
            Setting.NEW_REVIEWS,
            Setting.NEW_RATINGS);

    static final class MixOptions implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            return RunOptions.add(MIX, command);
        }
    }

    @Spec
    CommandSpec command;

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            required = true,
            description = "Such as 10MB or 500GB. It sets the row counts; the disk space differs.")
    Size size;

    @Option(names = "--engine", paramLabel = "NAME", description = "postgresql (default), mysql or sqlserver.")
    @Nullable
    Engine namedEngine;

    @Mixin
    DesignOptions options;

    @Option(
            names = "--db",
            paramLabel = "URL",
            description = "A server for a trial load, which needs about 5 GB. The database in the URL is not touched.")
    @Nullable
    String url;

    @Option(names = "--user", paramLabel = "NAME", description = DatabaseOptions.USER)
    @Nullable
    String user;

    @Option(
            names = "--scratch",
            paramLabel = "NAME",
            description = "The trial's database (default: ds_trial). It is created and dropped, or must be empty.")
    String scratch = "ds_trial";

    @Mixin
    ConnectionsOption connections;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Override
    public void run() {
        Design design = options.design(size, DesignOptions.USUAL_SEED);
        Optional<Database> server = server();
        Engine engine =
                server.map(Database::engine).orElse(namedEngine == null ? Engine.named("postgresql") : namedEngine);
        long hotBytes = hotData().bytes(Dialect.of(engine), design);
        Optional<Duration> loadTime = server.map(login -> trial(login, design));
        DiskUse disk = DiskUse.estimate(Dialect.of(engine), design);
        Map<String, Long> rows = new LinkedHashMap<>();
        design.workload().tables().forEach(table -> rows.put(table.toString(), table.rows(size)));
        if (json) {
            System.out.print(Json.pretty(new Plan(
                    size.toString(),
                    design.stores(),
                    design.workload().toString(),
                    engine.name(),
                    rows,
                    disk.bytes(),
                    disk.dataBytes(),
                    disk.indexBytes(),
                    disk.workingBytes(),
                    logBytes(engine, design, true),
                    logBytes(engine, design, false),
                    hotBytes,
                    loadTime.map(Duration::toSeconds).orElse(null))));
        } else {
            Table<String> tables = new Table<>("", rows.keySet())
                    .text("table", name -> name)
                    .count("rows in each store", name -> (double) rows.getOrDefault(name, 0L));
            System.out.println(tables.printed().text());
            System.out.println();
            System.out.println(summary(engine, design));
            System.out.println("The hot data is about " + bytes(hotBytes)
                    + ": once the database can cache that much, more memory adds little OPM.");
            loadTime.ifPresent(time -> System.out.println("With " + connections.threads
                    + " threads, the load should take about " + Durations.format(rounded(time))
                    + ". It takes longer if the server's disk cannot keep up the speed of the trial."));
        }
    }

    /** DS_DB does not count: only who asks for a trial expects a load. */
    private Optional<Database> server() {
        if (url == null) {
            for (String option : List.of("--user", "--scratch", "--threads")) {
                Problem.refuseIf(
                        command.commandLine().getParseResult().hasMatchedOption(option),
                        option + " is for a trial load.",
                        "Name its server with --db.");
            }
            return Optional.empty();
        }
        Problem.refuseIf(namedEngine != null, "--db and --engine both name the engine.", "Leave out --engine.");
        return Optional.of(new Logins().of(url.strip(), Optional.ofNullable(user)));
    }

    private HotData hotData() {
        Settings mix = RunOptions.flags(MIX, command);
        return new HotData(
                (100 - mix.get(Setting.NEW_CUSTOMERS)) / 100,
                mix.get(Setting.REVIEW_SEARCHES),
                mix.get(Setting.NEW_MEMBERS) / 100,
                mix.get(Setting.NEW_REVIEWS) / 100,
                mix.get(Setting.NEW_RATINGS) / 100);
    }

    private Duration trial(Database server, Design design) {
        return ConsoleProgress.quiet()
                .during(progress -> new LoadTrial(server, scratch, connections.threads, progress).estimate(design));
    }

    /** To what an estimate can support. */
    private static Duration rounded(Duration time) {
        Duration unit = time.toHours() >= 5
                ? Duration.ofHours(1)
                : time.toMinutes() >= 5 ? Duration.ofMinutes(1) : Duration.ofSeconds(1);
        return unit.multipliedBy(time.plus(unit.dividedBy(2)).dividedBy(unit));
    }

    /**
     * @param logBytesFullRecovery a part of the extra bytes; null where a database has no log of its own
     * @param loadSeconds null without a trial
     */
    record Plan(
            String size,
            int stores,
            String workload,
            String engine,
            Map<String, Long> rows,
            long diskBytes,
            long dataBytes,
            long indexBytes,
            long extraBytesWhileLoading,
            @Nullable Long logBytesFullRecovery,
            @Nullable Long logBytesSimpleRecovery,
            long hotBytes,
            @Nullable Long loadSeconds) {}

    private static @Nullable Long logBytes(Engine engine, Design design, boolean fullyLogged) {
        long bytes = Dialect.of(engine).logBytes(design, fullyLogged);
        return bytes == 0 ? null : bytes;
    }

    static String summary(Engine engine, Design design) {
        DiskUse disk = DiskUse.estimate(Dialect.of(engine), design);
        long rows = design.stores()
                * design.workload().tables().stream()
                        .mapToLong(table -> table.rows(design.size()))
                        .sum();
        return design.stores() + " x " + design.size() + " of " + design.workload() + " is " + Text.count(rows)
                + " rows. On " + engine + " that takes about " + bytes(disk.bytes()) + " of disk, and up to "
                + bytes(disk.workingBytes()) + " more while loading." + log(Dialect.of(engine), design);
    }

    private static String log(Dialect dialect, Design design) {
        long full = dialect.logBytes(design, true);
        return full == 0
                ? ""
                : " Of that, " + bytes(full) + " is the log under the FULL recovery model; under SIMPLE it takes "
                        + bytes(dialect.logBytes(design, false)) + ".";
    }

    private static String bytes(long bytes) {
        return bytes < 1e9
                ? Text.withUnit(bytes / 1e6, "MB")
                : bytes < 1e12 ? Text.withUnit(bytes / 1e9, "GB") : Text.withUnit(bytes / 1e12, "TB");
    }
}
