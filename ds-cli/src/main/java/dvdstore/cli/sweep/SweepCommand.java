package dvdstore.cli.sweep;

import dvdstore.cli.Exit;
import dvdstore.cli.Interrupts;
import dvdstore.cli.Logins;
import dvdstore.cli.RunConsole;
import dvdstore.cli.RunOptions;
import dvdstore.cli.Runs;
import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.Values;
import dvdstore.report.Json;
import dvdstore.report.QosLimit;
import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.view.SweepReport;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "sweep",
        description = "Makes a series of runs. The same command with the same --out resumes an interrupted one.",
        modelTransformer = RunOptions.class,
        footer = {
            "  ds sweep --target jdbc:postgresql://db1/ds3 --threads 4,16,64 --repeat 3 --reset",
            "  ds sweep --target http://web1:8080 --find-max --qos \"p95<500ms\"",
            "  ds sweep --config vms.yaml --add-targets --qos \"p95<500ms\""
        })
public final class SweepCommand implements Callable<Integer> {
    private static final int USUAL_START = 2;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    @Option(
            names = "--threads",
            paramLabel = "N",
            split = ",",
            description = "Users for each target: a run for each count. A search starts from a single one.")
    List<String> threadList = new ArrayList<>();

    @Option(
            names = "--find-max",
            description = "Searches for the highest OPM that meets --qos, or without limits for the knee.")
    boolean findMax;

    @Option(
            names = "--cpu",
            paramLabel = "PERCENT",
            description = "Searches for the threads that give this CPU use on the busiest --monitor.")
    @Nullable
    String cpu;

    @Option(names = "--add-targets", description = "Runs the first target, then the first two, and so on.")
    boolean addTargets;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            description = "Runs for each point, which give its median and spread (default: 1).")
    int repeat = 1;

    @Option(names = "--reset", description = "Resets the databases before each run.")
    boolean reset;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings flags = RunOptions.flags(command);
        ConfigFile file = RunOptions.file(command);
        List<Integer> threads =
                Settings.NONE.with(Setting.THREADS, "--threads", threadList).all(Setting.THREADS);
        boolean setsThreads = !threads.isEmpty() || findMax || cpu != null;
        // Made anew for each run, so that each gets a seed of its own unless one was given.
        Function<Series.Load, RunPlan> plans = load -> RunPlan.of(
                        setsThreads ? flags.with(Setting.THREADS, load.threads()) : flags, file, Logins.defaultDb())
                .withFirstTargets(load.targets());
        RunPlan plan = plans.apply(new Series.Load(
                threads.stream().max(Comparator.naturalOrder()).orElse(USUAL_START), Integer.MAX_VALUE, false));
        Series series = series(plan, threads);
        Map<String, Object> settings = describe(plan, flags.over(file.shared()).has(Setting.SEED));
        ResultFolder folder = folder(plan, settings);
        SweepRunner runner = new SweepRunner(series, plans, repeat, reset, settings);
        Sweep sweep;
        try (Interrupts.Scope scope = Interrupts.deferred()) {
            sweep = runner.run(folder);
        }
        System.out.println(SweepReport.points(sweep).text() + System.lineSeparator());
        RunConsole.printEnd(sweep.answer(), sweep.warnings(), folder.path());
        if (sweep.complete() && sweep.points().stream().allMatch(point -> Series.opm(point) == 0)) {
            throw Problem.failed("No run of the sweep completed an order.", "The runs' own reports have the errors.");
        }
        return runner.succeeded() ? Exit.DONE : Exit.CHECK_FAILED;
    }

    private Series series(RunPlan plan, List<Integer> threads) {
        boolean searches = findMax || cpu != null;
        Predicate<Setting<?>> isSet = setting ->
                plan.targets().stream().anyMatch(target -> target.settings().has(setting));
        Problem.refuseIf(
                Stream.of(findMax, cpu != null, addTargets, threads.size() > 1)
                                .filter(chosen -> chosen)
                                .count()
                        > 1,
                "A sweep varies one thing.",
                "Give just one of a list of --threads, --find-max, --cpu and --add-targets.");
        Problem.refuseIf(
                !searches && !addTargets && threads.isEmpty() && repeat == 1,
                "The sweep has nothing to vary.",
                "Give a list of --threads, or --find-max, --cpu, --add-targets or --repeat.");
        Problem.refuseIf(
                repeat < 1 || repeat > 1_000,
                "--repeat must be from 1 to 1,000, not " + repeat + ".",
                "Three is usual.");
        Problem.refuseIf(
                Set.copyOf(threads).size() < threads.size(),
                "A thread count is listed twice.",
                "Use --repeat to run each several times.");
        Problem.refuseIf(
                plan.seconds() == 0 || isSet.test(Setting.START_AT),
                "A sweep's runs start and end by themselves.",
                "Give a --duration, and no --start-at or --shard.");
        Problem.refuseIf(
                searches && isSet.test(Setting.RATE),
                "At a set rate, more threads are not more load.",
                "Leave out --rate.");
        Problem.refuseIf(
                findMax
                        && plan.targets().stream()
                                .flatMap(target -> target.settings().all(Setting.QOS).stream())
                                .anyMatch(QosLimit::isOnOpm),
                "--find-max looks for the highest OPM, so it takes no limit on OPM.",
                "Limit a response time or errors.");
        Problem.refuseIf(
                cpu != null && !isSet.test(Setting.MONITOR),
                "--cpu needs a machine to watch.",
                "Add --monitor local, or --monitor http://HOST:9100.");
        Problem.refuseIf(
                reset
                        && plan.targets().stream()
                                .anyMatch(target -> target.databaseUrl().isEmpty()),
                "--reset needs the database behind each web target.",
                "Add --db.");
        int targets = plan.targets().size();
        int start = plan.targets().get(0).threads();
        int most = RunPlan.MOST_THREADS / targets;
        if (findMax) {
            return new FindMax(start, most, targets, isSet.test(Setting.QOS));
        } else if (cpu != null) {
            return new FindCpu(Values.decimal(1, 100).apply(cpu.replace("%", "")), start, most, targets);
        }
        return addTargets
                ? new AddTargets(start, targets, isSet.test(Setting.QOS))
                : new ThreadList(threads.isEmpty() ? List.of(start) : threads, targets);
    }

    private Map<String, Object> describe(RunPlan plan, boolean seedGiven) {
        Map<String, Object> settings = new LinkedHashMap<>();
        command.commandLine().getParseResult().matchedOptionsSet().stream()
                .filter(option -> option.longestName().matches("--(threads|find-max|cpu|add-targets|repeat|reset)"))
                .sorted(Comparator.comparing(CommandLine.Model.OptionSpec::longestName))
                .forEach(option -> settings.put(
                        option.longestName().substring(2),
                        option.stringValues().isEmpty() ? "true" : String.join(",", option.stringValues())));
        Map<String, Object> shared = plan.settings()
                .describe(setting -> !setting.equals(Setting.OUT)
                        && !setting.equals(Setting.TARGET)
                        && (seedGiven || !setting.equals(Setting.SEED)));
        if (findMax || cpu != null) {
            shared.remove(Setting.THREADS.name());
        }
        shared.forEach(settings::putIfAbsent);
        settings.put(
                "target",
                plan.targets().stream()
                        .map(target -> {
                            Map<String, Object> own = target.settings()
                                    .describe(setting ->
                                            setting.scope() == Setting.Scope.TARGET && !setting.equals(Setting.TARGET));
                            own.entrySet()
                                    .removeAll(plan.settings()
                                            .describe(setting -> true)
                                            .entrySet());
                            return Secrets.redact(target.url()) + (own.isEmpty() ? "" : " " + own);
                        })
                        .toList());
        return settings;
    }

    private static ResultFolder folder(RunPlan plan, Map<String, Object> settings) throws IOException {
        Optional<ResultFolder> asked = plan.settings().find(Setting.OUT).map(ResultFolder::new);
        if (asked.isEmpty()
                || !Sweep.isIn(asked.get())
                || Sweep.read(asked.get()).complete()) {
            return new ResultFolder(Runs.folder(asked.map(ResultFolder::path), "sweep"));
        }
        Map<String, Object> before = Sweep.read(asked.get()).settings();
        List<String> changed = Stream.concat(before.keySet().stream(), settings.keySet().stream())
                .distinct()
                .filter(name -> !Json.compact(before.getOrDefault(name, ""))
                        .equals(Json.compact(settings.getOrDefault(name, ""))))
                .toList();
        Problem.refuseIf(
                !changed.isEmpty(),
                asked.get().path() + " holds an unfinished sweep with other settings: " + String.join(", ", changed)
                        + ".",
                "Give the same settings to resume it, or another --out.");
        return asked.get();
    }
}
