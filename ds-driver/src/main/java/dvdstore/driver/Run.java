package dvdstore.driver;

import dvdstore.driver.gatling.Users;
import dvdstore.driver.internal.DatabaseState;
import dvdstore.driver.monitor.Monitors;
import dvdstore.driver.order.Crowd;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.target.Target;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.Window;
import dvdstore.report.view.RunReport;
import dvdstore.store.Database;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import dvdstore.store.Size;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One measurement: reaches the targets, lets the users loose, writes each second as it ends, audits, and reports. */
public final class Run {
    private static final Duration LEAD = Duration.ofMillis(300);
    private static final Duration HURRIED_DRAIN = Duration.ofSeconds(5);

    /**
     * What a run needs from its surroundings.
     *
     * @param databases gives the database of a target that has one
     * @param assumedSize of a web tier that cannot tell, if no size is set
     */
    public record Context(String version, Function<TargetPlan, Database> databases, Optional<Size> assumedSize) {}

    private final RunPlan plan;
    private final Context context;
    private final RunListener listener;
    private final RunClock clock;
    private final Auditor auditor = new Auditor();
    private final List<Crowd> crowds = new ArrayList<>();
    private final SideWork sideWork;
    private volatile boolean stopped;

    public Run(RunPlan plan, Context context, RunListener listener) {
        this.plan = plan;
        this.context = context;
        this.listener = listener;
        this.sideWork = new SideWork(listener::note);
        this.clock = new RunClock(System::nanoTime, plan.warmupSeconds(), plan.seconds());
    }

    /** Ends the run early; {@link #execute} then saves what was measured. Thread-safe. */
    public void stop() {
        stopped = true;
        clock.stop();
    }

    public Result execute(Path out) throws IOException, InterruptedException {
        ResultFolder.requireUnused(out);
        requireStartAhead();
        List<Target> targets = plan.targets().stream()
                .map(target -> Target.reach(
                        target, target.databaseUrl().map(url -> context.databases.apply(target)), context.assumedSize))
                .toList();
        List<DatabaseState> states = targets.stream().map(DatabaseState::of).toList();
        ResultFolder folder;
        RunInfo info;
        List<String> warnings = new ArrayList<>();
        try (LiveMetrics metrics = plan.settings()
                        .find(Setting.METRICS_PORT)
                        .map(port -> new LiveMetrics(plan, port))
                        .orElse(null);
                Users users = new Users()) {
            for (Target target : targets) {
                int index = crowds.size();
                crowds.add(new Crowd(
                        plan,
                        index,
                        target.mix(),
                        clock,
                        auditor.ledgers(target),
                        micros -> listener.order(index, micros)));
                users.add(target, crowds.get(index));
            }
            Monitors monitors = new Monitors(plan, databases(targets), listener::note);
            users.start();
            if (stopped) {
                throw Problem.failed("The run was stopped before it started.", "");
            }
            folder = ResultFolder.create(out);
            info = begin(targets, states, folder);
            monitors.start(clock);
            listener.started(info, folder);
            try (Recording recording = new Recording(folder, info, sideWork);
                    EventCommands events = new EventCommands(
                            plan.shard().index() == 0 ? plan.settings().all(Setting.EVENT) : List.of(),
                            folder,
                            info.start(),
                            clock,
                            listener::note)) {
                warnings.addAll(new Measurement(plan, clock, recording, events, listener)
                        .run(
                                users,
                                crowds,
                                monitors,
                                seconds -> {
                                    if (metrics != null) {
                                        seconds.forEach(metrics::add);
                                    }
                                },
                                sideWork));
                drain(users);
                warnings.addAll(events.warnings());
                info = recording.info();
            }
        } finally {
            clock.stop();
        }

        // An audit can take a while, and must not be all that stands between a night's run and its report.
        sideWork.warnOnFailure(() -> RunReport.write(folder));
        RunInfo.Audit audit = auditor.audit(folder, this::isHurried, warnings::add)
                .countedFrom(clock.zeroSecond(), new Window(Integer.MIN_VALUE, Integer.MAX_VALUE));
        warnings.addAll(sideWork.warnings());
        folder.save(info.ended(new RunInfo.Ending(
                clock.isComplete(),
                audit,
                crowds.stream().flatMap(crowd -> crowd.errors().stream()).toList(),
                warnings)));
        return RunReport.write(folder);
    }

    /** Being stopped is the normal end of a run without a duration. */
    private boolean isHurried() {
        return stopped && plan.seconds() > 0;
    }

    private void requireStartAhead() {
        plan.settings()
                .find(Setting.START_AT)
                .filter(start -> Instant.now().isAfter(start.plusSeconds(plan.warmupSeconds())))
                .ifPresent(start -> {
                    throw Problem.usage(
                            "With --start-at " + start + " the measurement should already have begun; it is "
                                    + Instant.now().truncatedTo(ChronoUnit.SECONDS) + " here.",
                            "Give a later time, and check this machine's clock.");
                });
    }

    private static Map<String, Database> databases(List<Target> targets) {
        Set<String> seen = new HashSet<>();
        Map<String, Database> databases = new LinkedHashMap<>();
        targets.stream()
                .filter(target -> seen.add(target.databaseKey()))
                .forEach(target -> target.database()
                        .ifPresent(database -> databases.put(target.plan().name(), database)));
        return databases;
    }

    /** Starts the clock on a whole second, so that the timeline's times are exact. */
    private RunInfo begin(List<Target> targets, List<DatabaseState> states, ResultFolder folder) throws IOException {
        List<RunInfo.Target> described = IntStream.range(0, targets.size())
                .mapToObj(i -> targets.get(i)
                        .describe(crowds.get(i).shoppers().size(), plan.shard())
                        .withEarlierOrders(states.get(i).earlierOrders()))
                .toList();
        Map<String, String> labels = new LinkedHashMap<>();
        plan.settings()
                .all(Setting.LABEL)
                .forEach(label -> labels.put(
                        label.getKey(),
                        Secrets.redact(label.toString())
                                .substring(label.getKey().length() + 1)));
        Map<String, Object> settings = plan.settings()
                .with(
                        Setting.TARGET,
                        "--target",
                        plan.targets().stream().map(TargetPlan::url).distinct().toList())
                .describe(setting -> !setting.equals(Setting.OUT));
        List<String> warnings = targets.stream()
                .flatMap(target -> Stream.concat(target.warnings().stream(), target.poolWarning(targets).stream()))
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        states.forEach(state -> state.doubt().ifPresent(warnings::add));
        Function<Instant, RunInfo> from = warmupStart -> new RunInfo(
                ResultFolder.FORMAT,
                warmupStart.plusSeconds(plan.warmupSeconds()),
                plan.warmupSeconds(),
                plan.seconds(),
                settings,
                labels,
                versions(),
                RunPlan.CALLS,
                described,
                List.copyOf(warnings),
                null);
        // The first save loads classes for up to seconds, which must not come out of the run's own time.
        folder.save(from.apply(Instant.now()));
        Instant warmupStart = plan.settings()
                .find(Setting.START_AT)
                .orElseGet(() -> Instant.now().plus(LEAD).plusSeconds(1).truncatedTo(ChronoUnit.SECONDS));
        Duration late = Duration.between(warmupStart, Instant.now());
        if (!late.isNegative()) {
            warnings.add("This driver started " + Text.figure(late.toMillis() / 1_000.0) + " s late, and missed "
                    + (late.toSeconds() < plan.warmupSeconds()
                            ? "part of the warm-up."
                            : "the start of the measurement, which lowers OPM."));
        }
        RunInfo info = from.apply(warmupStart);
        folder.save(info);
        clock.startIn(Duration.between(Instant.now(), warmupStart));
        return info;
    }

    private Map<String, String> versions() {
        return new TreeMap<>(Map.of(
                "ds", context.version,
                "java", System.getProperty("java.vendor") + " " + Runtime.version(),
                "os",
                        System.getProperty("os.name") + " " + System.getProperty("os.arch") + ", "
                                + Runtime.getRuntime().availableProcessors() + " cores"));
    }

    /** Lets the calls under way finish, so that every purchase that was made is acknowledged. */
    private void drain(Users users) {
        Duration longest = plan.targets().stream()
                .map(target -> target.settings().get(Setting.TIMEOUT))
                .max(Comparator.naturalOrder())
                .orElseThrow()
                .plus(HURRIED_DRAIN);
        for (long waited = 0; waited < (isHurried() ? HURRIED_DRAIN : longest).toSeconds(); waited++) {
            if (users.awaitLeaving(Duration.ofSeconds(1))) {
                return;
            }
        }
    }
}
