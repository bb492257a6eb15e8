package dvdstore.study.drivers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dvdstore.driver.Run;
import dvdstore.driver.RunListener;
import dvdstore.driver.load.internal.Load;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.internal.Share;
import dvdstore.driver.system.internal.Waiting;
import dvdstore.report.ResultFolder;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.RunWarnings;
import dvdstore.report.view.internal.Sentences;
import dvdstore.store.Problem;
import dvdstore.store.internal.Daemons;
import dvdstore.study.drivers.worker.internal.WorkerFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the runs of one command are made: on this machine, or on the drivers that their plans name. Closing it ends the workers. */
public final class Drivers implements Closeable {
    /** In a sweep's folder while it has workers, so that a resume finds those of a killed controller. */
    private static final String SESSION_FILE = "drivers.id";

    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration LONGEST_QUIT = Duration.ofSeconds(5);

    private final Run.Context context;
    private final String workerMain;
    private final Consumer<String> notes;
    private final Map<List<String>, Map<String, Transport>> machines = new ConcurrentHashMap<>();
    private final Map<Transport, Link> links = new ConcurrentHashMap<>();
    private volatile String session = UUID.randomUUID().toString();
    private volatile @Nullable Path sessionFile;
    private @Nullable Build build;

    /** @param workerMain the class whose {@code main} makes a {@link Worker} serve the session that is its argument */
    public Drivers(Run.Context context, String workerMain, Consumer<String> notes) {
        this.context = context;
        this.workerMain = workerMain;
        this.notes = notes;
    }

    public static boolean areUsedBy(RunPlan plan) {
        return plan.settings().has(Setting.DRIVER);
    }

    /** For the result of a run that has ended. */
    public static void requireNoneLost(ResultFolder run) throws IOException {
        List<Finding> lost = RunWarnings.read(run, run.info()).end().stream()
                .filter(warning -> warning.kind() == Kind.DRIVER_LOST)
                .toList();
        if (!lost.isEmpty()) {
            throw Problem.failed(
                    Sentences.ENGLISH.paragraph(lost), "What was measured until then is in " + run.path() + ".");
        }
    }

    public Load load(RunPlan plan, RunClock clock, RunListener listener) {
        return new RemoteLoad(this, plan, clock, listener);
    }

    /** For a sweep that holds its folder's lock. Stops what a killed one has left running there, before anything is reset. */
    public Closeable takeOver(Path folder, RunPlan plan, BooleanSupplier giveUp)
            throws IOException, InterruptedException {
        Path file = folder.resolve(SESSION_FILE);
        sessionFile = file;
        if (Files.exists(file)) {
            session = Files.readString(file);
            if (areUsedBy(plan)) {
                notes.accept("Stopping what the sweep has left on its drivers.");
                open(plan, giveUp, problem -> notes.accept(problem.summary()));
            }
        }
        return this;
    }

    Run.Context context() {
        return context;
    }

    /** By driver, in the order given. It also refuses a plan that cannot be split. */
    Map<String, Map<Integer, Share>> split(RunPlan plan) throws InterruptedException {
        return Split.of(plan, List.copyOf(machinesOf(plan).keySet()));
    }

    /** Starts the workers that are not running, side by side. Gives the links that work, by name; not all if it is given up. */
    Map<String, Link> open(RunPlan plan, BooleanSupplier giveUp, Consumer<DriverProblem> problems)
            throws IOException, InterruptedException {
        Map<String, FutureTask<Link>> opening = new LinkedHashMap<>();
        Map<String, Transport> named = machinesOf(plan);
        if (sessionFile != null) {
            Files.writeString(sessionFile, session);
        }
        named.forEach((name, machine) -> opening.put(name, new FutureTask<>(() -> linkTo(name, machine, plan))));
        opening.values().forEach(task -> Daemons.start("start of a driver", task));
        Map<String, Link> open = new LinkedHashMap<>();
        try (Waiting waiting = new Waiting("the drivers to start", notes)) {
            for (var driver : opening.entrySet()) {
                waiting.nowFor("the driver " + driver.getKey() + " to start");
                try {
                    Waiting.outcome(driver.getValue(), giveUp).ifPresent(link -> open.put(driver.getKey(), link));
                } catch (DriverProblem e) {
                    problems.accept(e);
                }
            }
        }
        return open;
    }

    private Link linkTo(String name, Transport machine, RunPlan plan) throws IOException, InterruptedException {
        Link known = links.get(machine);
        if (known != null && known.loss().isEmpty()) {
            return known;
        }
        // Machines may share their home folder, so each has a session of its own.
        UUID own = UUID.nameUUIDFromBytes((session + machine.longName()).getBytes(UTF_8));
        Link link = new Link(
                name,
                machine,
                build(),
                new WorkerFiles(own.toString()),
                plan.settings().find(Setting.DRIVER_TIMEOUT).orElse(USUAL_TIMEOUT),
                notes);
        links.put(machine, link);
        link.open();
        return link;
    }

    private synchronized Build build() throws IOException {
        if (build == null) {
            build = new Build(workerMain);
        }
        return build;
    }

    private Map<String, Transport> machinesOf(RunPlan plan) throws InterruptedException {
        List<String> urls = plan.settings().all(Setting.DRIVER);
        if (!machines.containsKey(urls)) {
            machines.put(urls, Transports.of(urls));
        }
        return requireNonNull(machines.get(urls));
    }

    @Override
    public void close() throws IOException {
        links.values().forEach(Link::quit);
        long deadline = System.nanoTime() + LONGEST_QUIT.toNanos();
        boolean allEnded = true;
        try {
            for (Link link : links.values()) {
                allEnded &= link.awaitQuit(deadline);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            allEnded = false;
        }
        if (allEnded && sessionFile != null) {
            Files.deleteIfExists(sessionFile);
        }
        links.clear();
        sessionFile = null;
    }
}
