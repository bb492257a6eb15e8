package dvdstore.driver.settings;

import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.driver.settings.internal.MonitorPlan;
import dvdstore.driver.settings.internal.VspherePlan;
import dvdstore.report.Text;
import dvdstore.store.Call;
import dvdstore.store.Problem;
import dvdstore.store.Shard;
import dvdstore.store.internal.Urls;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A run's settings, resolved and checked against each other. Flags win over the file, and the file over a preset. */
public record RunPlan(Settings settings, List<TargetPlan> targets) {
    public static final List<String> CALLS =
            Call.ALL.stream().map(Call::toString).toList();

    public static final int MOST_THREADS = 100_000;
    private static final int MOST_TARGETS = 1_000;
    private static final int USUAL_RAMP_RATE = 10;
    private static final Duration USUAL_WARMUP_LIMIT = Duration.ofMinutes(10);
    private static final long SEEDS = 1_000_000_000;

    /** @param defaultDb the database behind web targets that name none */
    public static RunPlan of(Settings flags, ConfigFile file, Optional<String> defaultDb) {
        Settings shared = flags.over(file.shared());
        if (!shared.has(Setting.SEED)) {
            // Shards share their start, and so agree on the seed.
            Optional<Long> seed = shared.find(Setting.START_AT).map(Instant::getEpochSecond);
            shared = shared.set(Setting.SEED, seed.orElseGet(() -> new SecureRandom().nextLong(SEEDS)));
        }

        List<Settings> resolved = new ArrayList<>();
        for (Settings entry : ImpliedSettings.entries(shared, file)) {
            Settings target =
                    withPreset(flags.without(Setting.TARGET).over(entry).over(shared));
            boolean takesDefault =
                    defaultDb.isPresent() && !target.has(Setting.DB) && !Urls.isJdbc(target.get(Setting.TARGET));
            resolved.add(takesDefault ? target.with(Setting.DB, "DS_DB", List.of(defaultDb.get())) : target);
        }
        RunPlan plan = new RunPlan(withPreset(shared), named(tiled(resolved)));
        plan.check();
        return plan;
    }

    /** The same run on its first targets alone, without the monitors that serve only the others. */
    public RunPlan withFirstTargets(int count) {
        List<TargetPlan> first = targets.stream().limit(count).toList();
        List<String> monitors = settings.all(Setting.MONITOR).stream()
                .filter(text -> {
                    MonitorPlan monitor = MonitorPlan.parse(text);
                    return first.stream().anyMatch(monitor::belongsTo)
                            || targets.stream().noneMatch(monitor::belongsTo);
                })
                .toList();
        return new RunPlan(
                monitors.isEmpty() ? settings.without(Setting.MONITOR) : settings.setAll(Setting.MONITOR, monitors),
                first);
    }

    /** For an automatic warm-up, its limit. */
    public int warmupSeconds() {
        return (int) (hasAutoWarmup()
                        ? settings.find(Setting.WARMUP_LIMIT).orElse(USUAL_WARMUP_LIMIT)
                        : settings.get(Setting.WARMUP))
                .toSeconds();
    }

    public boolean hasAutoWarmup() {
        return settings.get(Setting.WARMUP).equals(Values.AUTO);
    }

    /** 0 for a run that lasts until it is stopped. */
    public int seconds() {
        return (int) settings.get(Setting.DURATION).toSeconds();
    }

    public Shard shard() {
        return settings.find(Setting.SHARD).orElse(Shard.WHOLE);
    }

    /** How long it takes to start all users. */
    public double rampSeconds() {
        return settings.find(Setting.RAMP_RATE)
                .map(rate -> users() / rate)
                .orElseGet(() -> Math.min((double) users() / USUAL_RAMP_RATE, warmupSeconds() / 2.0));
    }

    private int users() {
        return targets.stream().mapToInt(TargetPlan::threads).sum();
    }

    private static Settings withPreset(Settings settings) {
        return settings.over(settings.find(Setting.PRESET).map(Preset::settings).orElse(Settings.NONE));
    }

    private static List<Settings> tiled(List<Settings> targets) {
        Predicate<Settings> isTile = target -> target.get(Setting.PROFILE).equals(Profile.TILE);
        long tiles = targets.stream().filter(isTile).count();
        if (tiles > 1 && tiles % Profile.OF_TILE.size() != 0) {
            throw Problem.usage(
                    "A tile needs one target, or 3, 6, 9 and so on, not " + tiles + ".",
                    "Add or remove targets, or give each its own profile in a --config file.");
        }
        List<Settings> all = new ArrayList<>();
        int turn = 0;
        for (Settings target : targets) {
            if (!isTile.test(target)) {
                all.add(target);
            } else if (tiles > 1) {
                all.add(target.set(Setting.PROFILE, Profile.OF_TILE.get(turn++ % Profile.OF_TILE.size())));
            } else {
                Profile.OF_TILE.forEach(profile -> all.add(target.set(Setting.PROFILE, profile)
                        .set(Setting.NAME, ImpliedSettings.name(target) + " " + profile)));
            }
        }
        return all;
    }

    private static List<TargetPlan> named(List<Settings> targets) {
        Set<String> taken = new HashSet<>();
        List<TargetPlan> plans = new ArrayList<>();
        for (Settings target : targets) {
            String name = ImpliedSettings.name(target);
            for (int n = 2; !taken.add(name); n++) {
                if (target.has(Setting.NAME)) {
                    throw Problem.usage(
                            "Two targets are called '" + name + "'.", "Give each its own name in a --config file.");
                }
                name = ImpliedSettings.name(target) + "#" + n;
            }
            plans.add(new TargetPlan(name, target));
        }
        return plans;
    }

    private void check() {
        Problem.refuseIf(
                targets.isEmpty(),
                "There is nothing to drive.",
                "Give --target http://HOST:8080 or --target jdbc:..., or a --config file with targets.");
        Problem.refuseIf(
                targets.size() > MOST_TARGETS,
                targets.size() + " targets are above the limit of 1,000.",
                "Drive them from several machines.");
        Problem.refuseIf(
                !settings.has(Setting.DRIVER) && users() > (long) MOST_THREADS * shard().count(),
                Text.count(users()) + " users are above the limit of 100,000 in one driver.",
                "Spread them over several machines with --driver.");
        checkDrivers();
        Problem.refuseIf(
                rampSeconds() > warmupSeconds(),
                "Starting " + users() + " users at this --ramp-rate takes " + Text.figure(rampSeconds())
                        + " s, longer than the warm-up.",
                "Raise --ramp-rate or --warmup: all users are active when the measurement starts.");
        Problem.refuseIf(
                shard().count() > 1 && !settings.has(Setting.START_AT),
                "Shards need a common start, or they cannot be merged.",
                "Give all of them the same --start-at.");
        Problem.refuseIf(
                hasAutoWarmup() && settings.has(Setting.START_AT),
                "With --warmup auto, the measurement has no fixed start, which --start-at and shards need.",
                "Give --warmup a time.");
        Problem.refuseIf(
                !hasAutoWarmup() && settings.has(Setting.WARMUP_LIMIT),
                "--warmup-limit is for --warmup auto.",
                "Add --warmup auto, or leave it out.");
        Problem.refuseIf(
                hasAutoWarmup() && warmupSeconds() < 5,
                "A --warmup-limit under 5s leaves no time to see anything.",
                "Telling that a load is steady takes at least 25s.");
        Problem.refuseIf(
                settings.has(Setting.DB) && targets.stream().allMatch(TargetPlan::isDirect),
                "--db names the database behind a web target, and there is none.",
                "Leave it out: a jdbc: target is audited itself.");
        Problem.refuseIf(
                settings.has(Setting.POOL_SIZE) && targets.stream().noneMatch(TargetPlan::isDirect),
                "--pool-size is for jdbc: targets, and there is none.",
                "A web tier's pool is set with ds web --pool-size.");
        for (TargetPlan target : targets) {
            Problem.refuseIf(
                    seconds() > 0 && target.profile().steps().stream().anyMatch(step -> step.start() >= seconds()),
                    target.name() + " has a step that would start after the run has ended.",
                    "Give an earlier time, or a longer --duration.");
            Problem.refuseIf(
                    target.threads() < shard().count(),
                    target.name() + " has fewer threads than there are shards.",
                    "--threads counts the users of all shards together.");
            Problem.refuseIf(
                    target.settings().has(Setting.RATE)
                            && !target.settings().get(Setting.THINK_TIME).isZero(),
                    target.name() + " has both a rate and a think time, and each would set the pace.",
                    "Leave out --rate, or give --think-time 0.");
        }
        Problem.refuseIf(
                VspherePlan.of(settings).isEmpty() && anyTargetHas(Setting.VM),
                "A target names its VM, and there is no vSphere to look for it in.",
                "Add 'vsphere' to the file, or --vsphere.");
        MonitorPlan.check(
                settings.all(Setting.MONITOR),
                targets.stream().map(TargetPlan::name).toList());
        Set<String> events = new HashSet<>();
        for (PlannedEvent event : settings.all(Setting.EVENT)) {
            Problem.refuseIf(
                    !events.add(event.name()),
                    "Two events are called '" + event.name() + "'.",
                    "Give each its own name.");
            Problem.refuseIf(
                    seconds() > 0 && event.at().toSeconds() >= seconds(),
                    "The event \"" + event.name() + "\" would start after the run has ended.",
                    "Give an earlier time, or a longer --duration.");
        }
    }

    private boolean anyTargetHas(Setting<?> setting) {
        return targets.stream().anyMatch(target -> target.settings().has(setting));
    }

    private void checkDrivers() {
        boolean hasDrivers = settings.has(Setting.DRIVER);
        Problem.refuseIf(
                hasDrivers && settings.has(Setting.SHARD),
                "--shard and --driver would each split the run.",
                "Leave out --shard: the drivers share the run by themselves.");
        Problem.refuseIf(
                !hasDrivers && (settings.has(Setting.DRIVER_TIMEOUT) || anyTargetHas(ImpliedSettings.OWN_DRIVER)),
                "--driver-timeout and a target's own driver are for a run on driver machines, and there is none.",
                "Name the machines with --driver, or under 'drivers' in the file.");
        Problem.refuseIf(
                settings.all(Setting.DRIVER_TIMEOUT).stream().anyMatch(time -> time.toSeconds() < 5),
                "A --driver-timeout under 5s leaves no time to connect again.",
                "Give a longer one.");
    }
}
