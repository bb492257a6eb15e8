package dvdstore.cli;

import static java.util.Objects.requireNonNullElse;

import dvdstore.cli.internal.ResultEnding;
import dvdstore.cli.internal.SweepConsole;
import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.loader.Check;
import dvdstore.loader.Design;
import dvdstore.loader.Loader;
import dvdstore.loader.Placement;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.view.internal.ResultFile;
import dvdstore.report.view.internal.ResultTables;
import dvdstore.store.Database;
import dvdstore.store.Shard;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import dvdstore.study.internal.StudyFile;
import dvdstore.study.internal.SweepPlan;
import dvdstore.study.internal.SweepSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Starts an embedded PostgreSQL, loads it, runs through the web tier, and writes a report.",
        footer = {"  ds demo", "  ds demo --size 1GB --duration 2m --out first", "  ds demo --study"})
final class DemoCommand implements Callable<Integer> {
    private static final String RATE = "2400";
    private static final int LONGEST_WARMUP_SECONDS = 600;

    /** Without these a run advises turning them on, which the demo's user cannot do. */
    private static final Map<String, String> TIMED_FILES = Map.of("track_io_timing", "on", "track_wal_io_timing", "on");

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            defaultValue = "10MB",
            description = "The size to load (default: 10MB, which takes 0.6 GB of disk).")
    Size size;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description = "The measured time (default: 25s, or 5s for each run of the study).")
    @Nullable
    String duration;

    @Option(
            names = "--study",
            description = "Makes a small study instead of one run: two workloads at three loads, twice.")
    boolean study;

    @Option(names = "--out", paramLabel = "DIR", description = "The result folder (default: a new one in results).")
    @Nullable
    Path out;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Settings.NONE
                .with(Setting.DURATION, requireNonNullElse(duration, study ? "5s" : "25s"))
                .with(Setting.LABEL, "demo=database, web tier and driver on one machine")
                .with(Setting.MONITOR, "local");
        Path folder = Runs.folder(Optional.ofNullable(out), "demo");
        // Beside the result and not in the temporary folder, which is often memory and would make commits free.
        Path data = Files.createTempDirectory(Files.createDirectories(folder), "postgres");
        try (Interrupts.Scope scope = Interrupts.deferred()) {
            try {
                return demo(settings, data, folder);
            } finally {
                FileSystemUtils.deleteRecursively(data);
            }
        }
    }

    /**
     * A machine that is driven flat out stays unsteady for minutes: Java's compilers take turns with the load, and a small
     * store soon doubles. A rate that leaves two cores mostly idle has neither trouble. The warm-up is fixed, so the time is too.
     */
    private static Settings lightLoad(Settings settings) {
        long seconds = settings.get(Setting.DURATION).toSeconds();
        return settings.with(Setting.RATE, RATE)
                .set(Setting.WARMUP, Duration.ofSeconds(Math.min(LONGEST_WARMUP_SECONDS, seconds * 6 / 5)));
    }

    private static void print(Result result, Check.@Nullable Report check, Path folder) throws IOException {
        System.out.println(System.lineSeparator()
                + ResultTables.callsInBrief(result).printed().text()
                + System.lineSeparator());
        if (check != null) {
            System.out.println(check.ok() ? "The database passed every check." : CheckCommand.text(check));
        }
        ResultFile.Summary saved = ResultFile.Summary.read(new ResultFolder(folder));
        String steady = Objects.equals(result.steady().verdict(), true) ? " The load was steady." : "";
        ResultEnding.print(saved.answer() + steady, saved.folded(), folder);
    }

    private static int study(Settings settings, String url, Path folder) throws IOException, InterruptedException {
        Settings flags = settings.set(Setting.WARMUP, Duration.ofSeconds(2))
                .with(Setting.TARGET, url)
                .set(Setting.LABEL, Map.entry("demo", "database and driver on one machine"))
                .with(SweepSettings.VARY, "--vary", List.of("workload=ds2,ds3", "threads=1,2,8"))
                .set(SweepSettings.REPEAT, "2")
                .set(SweepSettings.RESET, true);
        return SweepConsole.run(new SweepPlan(flags, StudyFile.NONE, Optional.empty()), folder);
    }

    private int demo(Settings settings, Path data, Path folder) throws IOException, InterruptedException {
        System.err.println("Starting PostgreSQL.");
        try (EmbeddedServer server = new EmbeddedServer(data, true, folder, 0, TIMED_FILES)) {
            String url = server.url();
            Database database = Database.at(url, null, null);
            LoadCommand.load(
                    database,
                    new Design(size, Workload.DS3, 1, DesignOptions.USUAL_SEED, true, Placement.DEFAULT),
                    new Loader.Options(ConnectionsOption.usual(), Shard.WHOLE, false, Duration.ZERO));
            if (study) {
                return study(settings, url, folder);
            }
            System.err.println("Starting the web tier.");
            Result result;
            try (WebProcess web = new WebProcess(url)) {
                RunPlan plan = RunPlan.of(
                        lightLoad(settings).with(Setting.TARGET, web.url()).with(Setting.DB, url),
                        ConfigFile.NONE,
                        Optional.empty());
                result = Runs.execute(plan, folder, new Logins(), new RunConsole());
            }
            Check.Report check = Interrupts.happened()
                    ? null
                    : CheckCommand.check(database, Check.Depth.ALL_CHECKS, ConnectionsOption.usual());
            print(result, check, folder);
            int status = Runs.status(result);
            return check == null || check.ok() ? status : Exit.CHECK_FAILED;
        }
    }
}
