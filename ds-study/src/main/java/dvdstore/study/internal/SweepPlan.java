package dvdstore.study.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.PlannedEvent;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.driver.system.internal.ShellCommand;
import dvdstore.report.Text;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import dvdstore.store.internal.Urls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A sweep's settings, resolved and checked against each other, for every combination, before any run is made. */
public final class SweepPlan {
    static final int MOST_COMBINATIONS = 1_000;

    static final int FEWEST_AUTO_REPEATS = 3;
    private static final int USUAL_REPEAT_LIMIT = 10;
    private static final int USUAL_START = 2;

    /** @param largest the run with all targets, and with the most threads that were listed */
    record Part(Combination combination, Series series, RunPlan largest) {}

    private final Settings own;
    private final Settings flags;
    private final ConfigFile runs;
    private final Optional<String> defaultDb;
    private final Optional<Series.Option> kind;
    private final List<Integer> threads;
    private final List<Factor> factors;
    private final boolean seedGiven;
    private final List<Part> parts = new ArrayList<>();

    /** @param defaultDb the database behind web targets that name none */
    public SweepPlan(Settings flags, StudyFile file, Optional<String> defaultDb) {
        this.own = flags.over(file.own());
        this.flags = flags;
        this.runs = file.runs();
        this.defaultDb = defaultDb;
        threads = own.all(SweepSettings.THREADS);
        factors = factors(flags, file);
        seedGiven = flags.over(file.runs().shared()).has(Setting.SEED);
        List<Series.Option> asked = Series.options().stream()
                .filter(option -> SweepSettings.isOn(own, option.setting()))
                .toList();
        Problem.refuseIf(
                asked.size() + (threads.size() > 1 ? 1 : 0) > 1,
                "A sweep changes its load in one way.",
                "Give just one of a list of --threads, --find-max, --cpu and --add-targets; --vary goes with any.");
        kind = asked.stream().findFirst();
        check(flags, file.runs());
        for (Map<Factor, Factor.Level> levels : isRehearsal() ? Rehearsal.combinations(factors) : combinations()) {
            Combination combination =
                    new Combination(levels, flags, file.runs(), defaultDb, searches() || !threads.isEmpty(), own);
            try {
                parts.add(part(combination));
            } catch (Problem e) {
                throw levels.isEmpty()
                        ? e
                        : Problem.usage(
                                "With " + SweepAnswer.describe(combination.values()) + ": " + e.getMessage(), "");
            }
        }
    }

    /** A rehearsal leaves the folder that the file names to the study itself. */
    public Optional<Path> out() {
        return (isRehearsal() ? flags : parts.get(0).largest.settings()).find(Setting.OUT);
    }

    boolean isRehearsal() {
        return SweepSettings.isOn(own, SweepSettings.REHEARSE);
    }

    boolean keepsGoing() {
        return SweepSettings.isOn(own, SweepSettings.KEEP_GOING);
    }

    Path commandsIn() {
        return own.find(SweepSettings.COMMANDS_IN).orElse(Path.of("")).toAbsolutePath();
    }

    List<Factor> factors() {
        return factors;
    }

    /** Flags and file as one file, which gives the same plan wherever it is read. */
    StudyFile asFile() {
        Settings shared = flags.over(runs.shared());

        boolean namesDb = shared.has(Setting.DB)
                || factors.stream().anyMatch(factor -> factor.name().equals(Setting.DB.name()));
        List<Settings> targets = new ArrayList<>();
        for (Settings entry : ImpliedSettings.entries(shared, runs)) {
            Settings target = entry;
            for (Setting<?> setting : Setting.ALL) {
                target = flags.has(setting) && !setting.equals(Setting.TARGET) ? target.without(setting) : target;
            }
            boolean takesDefault = defaultDb.isPresent()
                    && !namesDb
                    && !target.has(Setting.DB)
                    && !Urls.isJdbc(target.get(Setting.TARGET));
            targets.add(takesDefault ? target.with(Setting.DB, defaultDb.get()) : target);
        }
        return new StudyFile(
                new ConfigFile(shared.without(Setting.TARGET).without(Setting.OUT), targets),
                factors.isEmpty() ? own : own.setAll(SweepSettings.VARY, factors));
    }

    /** The commands of the sweep and of its events. */
    List<String> commands(Part part) {
        List<String> commands = new ArrayList<>(own.all(SweepSettings.BEFORE));
        part.largest.settings().all(Setting.EVENT).forEach(event -> commands.add(event.command()));
        commands.addAll(own.all(SweepSettings.AFTER));
        return commands;
    }

    List<Part> parts() {
        return parts;
    }

    /** Whether the load is part of a point's name. It is not if only the factors change. */
    boolean namesLoads() {
        return factors.isEmpty() || (!isRehearsal() && (kind.isPresent() || threads.size() > 1));
    }

    /** The rounds that are certain to be made. */
    int repeat() {
        if (isRehearsal()) {
            return 1;
        }
        return hasAutoRepeat()
                ? FEWEST_AUTO_REPEATS
                : own.find(SweepSettings.REPEAT).map(Integer::parseInt).orElse(1);
    }

    int repeatLimit() {
        return hasAutoRepeat() ? own.find(SweepSettings.REPEAT_LIMIT).orElse(USUAL_REPEAT_LIMIT) : repeat();
    }

    boolean hasAutoRepeat() {
        return !isRehearsal() && own.all(SweepSettings.REPEAT).contains(SweepSettings.AUTO);
    }

    boolean resets() {
        return SweepSettings.isOn(own, SweepSettings.RESET);
    }

    /** @param when {@link SweepSettings#BEFORE} or {@link SweepSettings#AFTER} */
    Optional<String> command(Setting<String> when) {
        return own.find(when);
    }

    boolean hasCommands() {
        return own.has(SweepSettings.BEFORE) || own.has(SweepSettings.AFTER);
    }

    /** Whether the target's database may only be the default that its user did not think of. */
    boolean hasDefaultDb(TargetPlan target) {
        return target.databaseUrl().equals(defaultDb);
    }

    /** For {@code sweep.json}: {@link SettingChanges} says how a later sweep in the folder may differ. */
    Map<String, Object> describe() {
        Map<String, Object> settings = new TreeMap<>();
        for (Setting<?> setting : SweepSettings.all()) {
            boolean isKept = !setting.equals(SweepSettings.COMMANDS_IN)
                    && (isRehearsal() || !setting.equals(SweepSettings.REHEARSE));
            if (own.has(setting) && isKept) {
                Stream<String> values = own.all(setting).stream()
                        .map(value -> value instanceof Double number ? Text.plain(number) : value.toString());
                settings.put(setting.name(), Secrets.redact(values.collect(joining(",")), System.getenv()));
            }
        }
        settings.computeIfPresent(
                SweepSettings.VARY.name(),
                (name, text) -> factors.stream().map(Factor::toString).toList());
        RunPlan first = parts.get(0).largest;
        Map<String, Object> all = first.settings().describe(setting -> true);
        Map<String, Object> described = new LinkedHashMap<>(settings);
        Set<String> leftOut =
                new HashSet<>(List.of("out", "target", seedGiven ? "" : "seed", searches() ? "threads" : ""));
        factors.forEach(factor -> leftOut.add(factor.name()));
        all.forEach((name, value) -> {
            if (!leftOut.contains(name)) {
                described.putIfAbsent(name, value);
            }
        });
        List<Object> fixedLabels =
                new ArrayList<>(described.get("label") instanceof List<?> labels ? labels : List.of());
        fixedLabels.removeIf(
                label -> leftOut.contains("label." + label.toString().split("=", 2)[0]));
        described.compute("label", (name, labels) -> fixedLabels.isEmpty() ? null : fixedLabels);
        described.put(
                "target",
                first.targets().stream().map(target -> describe(target, all)).toList());
        return described;
    }

    private static String describe(TargetPlan target, Map<String, Object> shared) {
        Map<String, Object> own = target.settings()
                .describe(setting -> setting.scope() == Setting.Scope.TARGET && !setting.equals(Setting.TARGET));
        own.entrySet().removeAll(shared.entrySet());
        return Secrets.redact(target.url()) + (own.isEmpty() ? "" : " " + own);
    }

    private boolean searches() {
        return kind.filter(Series.Option::searches).isPresent();
    }

    /** A flag replaces the file's factor of the same name. */
    private static List<Factor> factors(Settings flags, StudyFile file) {
        Map<String, Factor> byName = new LinkedHashMap<>();
        for (List<Factor> source : List.of(file.own().all(SweepSettings.VARY), flags.all(SweepSettings.VARY))) {
            Problem.refuseIf(
                    source.stream().map(Factor::name).distinct().count() < source.size(),
                    "A factor is varied twice.",
                    "List all its values in one place.");
            source.forEach(factor -> byName.put(factor.name(), factor));
        }
        return List.copyOf(byName.values());
    }

    /** The first factor changes most slowly. */
    private List<Map<Factor, Factor.Level>> combinations() {
        List<Map<Factor, Factor.Level>> all = List.of(Map.of());
        for (Factor factor : factors) {
            all = all.stream()
                    .flatMap(earlier -> factor.levels().stream().map(level -> {
                        Map<Factor, Factor.Level> levels = new LinkedHashMap<>(earlier);
                        levels.put(factor, level);
                        return levels;
                    }))
                    .toList();
        }
        return all;
    }

    private void check(Settings flags, ConfigFile file) {
        Problem.refuseIf(
                kind.isEmpty() && threads.isEmpty() && factors.isEmpty() && repeat() == 1 && !isRehearsal(),
                "The sweep has nothing to vary.",
                "Give a list of --threads, or --vary, --find-max, --cpu, --add-targets or --repeat.");
        Problem.refuseIf(
                Set.copyOf(threads).size() < threads.size(),
                "A thread count is listed twice.",
                "Use --repeat to run each several times.");
        Problem.refuseIf(
                own.has(SweepSettings.STEP) && !kind.equals(Optional.of(AddTargets.OPTION)),
                "--step says how many targets to add at a time.",
                "Add --add-targets, or leave it out.");
        Problem.refuseIf(
                own.has(SweepSettings.REPEAT_LIMIT)
                        && !own.all(SweepSettings.REPEAT).contains(SweepSettings.AUTO),
                "--repeat-limit says when --repeat auto gives up.",
                "Add --repeat auto, or leave it out.");
        Problem.refuseIf(
                !Files.isDirectory(commandsIn()),
                "Commands are to start in " + commandsIn() + ", which is no folder.",
                "Correct 'commands-in', or leave it out.");
        double count =
                factors.stream().mapToDouble(factor -> factor.levels().size()).reduce(1, (a, b) -> a * b);
        Problem.refuseIf(
                count > MOST_COMBINATIONS,
                "The varied values make " + Text.count(count) + " combinations, above the limit of 1,000.",
                "Vary fewer factors or values, or split the study.");
        Problem.refuseIf(
                factors.stream().map(Factor::variable).distinct().count() < factors.size(),
                "Two factors would share one DS_VARY_ variable.",
                "Rename a label.");
        for (Setting<?> setting :
                factors.stream().flatMap(factor -> factor.setting().stream()).toList()) {
            boolean setElsewhere =
                    flags.has(setting) || (setting.equals(Setting.THREADS) && (searches() || !threads.isEmpty()));
            Problem.refuseIf(
                    setElsewhere,
                    setting.name() + " is varied, and also set by a flag, a list or a search.",
                    "Keep one of them.");
            Problem.refuseIf(
                    !flags.has(Setting.TARGET)
                            && !file.targets().isEmpty()
                            && file.targets().stream().allMatch(target -> target.has(setting)),
                    "Varying " + setting.name() + " would change nothing, since every target has its own.",
                    "Take it out of the targets that are to vary.");
        }
    }

    private void requirePassable(Combination combination, RunPlan run) {
        List<PlannedEvent> events = run.settings().all(Setting.EVENT);
        events.forEach(event -> ShellCommand.requirePassable("The event \"" + event.name() + "\"", event.command()));
        for (Setting<String> when : List.of(SweepSettings.BEFORE, SweepSettings.AFTER)) {
            command(when).ifPresent(text -> ShellCommand.requirePassable("'" + when.name() + "'", text));
        }
        if (hasCommands() || !events.isEmpty()) {
            combination.environment().forEach(ShellCommand::requirePassable);
            Path out = run.settings().find(Setting.OUT).orElse(Path.of(""));
            ShellCommand.requirePassable(
                    "The result's folder", out.toAbsolutePath().toString());
        }
    }

    private Part part(Combination combination) {
        RunPlan largest = combination.plan(new Series.Load(
                threads.stream().max(Comparator.naturalOrder()).orElse(USUAL_START), Integer.MAX_VALUE, false));
        Problem.refuseIf(
                largest.seconds() == 0 || Series.isSet(largest, Setting.START_AT),
                "A sweep's runs start and end by themselves.",
                "Give a --duration, and no --start-at or --shard.");
        Problem.refuseIf(
                searches() && Series.isSet(largest, Setting.RATE),
                "At a set rate, more threads are not more load.",
                "Leave out --rate.");
        Problem.refuseIf(
                resets()
                        && largest.targets().stream()
                                .anyMatch(target -> target.databaseUrl().isEmpty()),
                "--reset needs the database behind each web target.",
                "Add --db.");
        requirePassable(combination, largest);
        List<Integer> counts =
                threads.isEmpty() ? List.of(largest.targets().get(0).threads()) : threads;
        int targets = largest.targets().size();
        Series series = kind.map(option -> option.series().apply(own, largest)).orElse(new ThreadList(counts, targets));
        Series rehearsed = new ThreadList(List.of(Collections.max(counts)), targets);
        return new Part(combination, isRehearsal() ? rehearsed : series, largest);
    }
}
