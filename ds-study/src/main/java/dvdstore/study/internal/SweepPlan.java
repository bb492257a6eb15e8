package dvdstore.study.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.Text;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A sweep's settings, resolved and checked against each other. */
public final class SweepPlan {
    private static final int USUAL_START = 2;

    private final Settings flags;
    private final ConfigFile file;
    private final Optional<String> defaultDb;
    private final Optional<Series.Option> kind;
    private final List<Integer> threads;
    private final RunPlan largest;
    private final Series series;

    /** @param defaultDb the database behind web targets that name none */
    public SweepPlan(Settings flags, ConfigFile file, Optional<String> defaultDb) {
        this.flags = flags;
        this.file = file;
        this.defaultDb = defaultDb;
        threads = flags.all(SweepSettings.THREADS);
        List<Series.Option> asked = Series.options().stream()
                .filter(option -> SweepSettings.isOn(flags, option.setting()))
                .toList();
        Problem.refuseIf(
                asked.size() + (threads.size() > 1 ? 1 : 0) > 1,
                "A sweep varies one thing.",
                "Give just one of a list of --threads, --find-max, --cpu and --add-targets.");
        kind = asked.stream().findFirst();
        largest = run(new Series.Load(
                threads.stream().max(Comparator.naturalOrder()).orElse(USUAL_START), Integer.MAX_VALUE, false));
        check();
        List<Integer> counts =
                threads.isEmpty() ? List.of(largest.targets().get(0).threads()) : threads;
        series = kind.map(option -> option.series().apply(flags, largest))
                .orElse(new ThreadList(counts, largest.targets().size()));
    }

    public Optional<Path> out() {
        return largest.settings().find(Setting.OUT);
    }

    /** Made anew for each run, so that each gets a seed of its own unless one was given. */
    RunPlan run(Series.Load load) {
        return RunPlan.of(
                        searches() || !threads.isEmpty() ? flags.set(Setting.THREADS, load.threads()) : flags,
                        file,
                        defaultDb)
                .withFirstTargets(load.targets());
    }

    Series series() {
        return series;
    }

    int repeat() {
        return flags.find(SweepSettings.REPEAT).orElse(1);
    }

    boolean resets() {
        return SweepSettings.isOn(flags, SweepSettings.RESET);
    }

    /** Whether the target's database may only be the default that its user did not think of. */
    boolean hasDefaultDb(TargetPlan target) {
        return target.databaseUrl().equals(defaultDb);
    }

    /** For {@code sweep.json}: an interrupted sweep resumes only with the same. */
    Map<String, Object> describe() {
        Map<String, Object> settings = new LinkedHashMap<>();
        SweepSettings.all().stream()
                .filter(flags::has)
                .sorted(Comparator.comparing(Setting::name))
                .forEach(own -> settings.put(
                        own.name(),
                        flags.all(own).stream()
                                .map(value -> value instanceof Double number ? Text.plain(number) : value.toString())
                                .collect(joining(","))));
        Map<String, Object> all = largest.settings().describe(setting -> true);
        Map<String, Object> shared = new LinkedHashMap<>(all);
        shared.keySet()
                .removeAll(List.of(
                        "out",
                        "target",
                        flags.over(file.shared()).has(Setting.SEED) ? "" : "seed",
                        searches() ? "threads" : ""));
        shared.forEach(settings::putIfAbsent);
        List<String> targets = new ArrayList<>();
        for (TargetPlan target : largest.targets()) {
            Map<String, Object> own = target.settings()
                    .describe(setting -> setting.scope() == Setting.Scope.TARGET && !setting.equals(Setting.TARGET));
            own.entrySet().removeAll(all.entrySet());
            targets.add(Secrets.redact(target.url()) + (own.isEmpty() ? "" : " " + own));
        }
        settings.put("target", targets);
        return settings;
    }

    private boolean searches() {
        return kind.filter(Series.Option::searches).isPresent();
    }

    private void check() {
        Problem.refuseIf(
                kind.isEmpty() && threads.isEmpty() && repeat() == 1,
                "The sweep has nothing to vary.",
                "Give a list of --threads, or --find-max, --cpu, --add-targets or --repeat.");
        Problem.refuseIf(
                Set.copyOf(threads).size() < threads.size(),
                "A thread count is listed twice.",
                "Use --repeat to run each several times.");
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
    }
}
