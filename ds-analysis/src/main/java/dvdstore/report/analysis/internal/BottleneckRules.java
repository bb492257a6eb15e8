package dvdstore.report.analysis.internal;

import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNullElse;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.internal.Bottleneck;
import dvdstore.report.internal.Wait;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names what kept a target from making more orders. The first rule that applies wins, and each asks for evidence of its
 * own cause: what is merely left over is unclear. A comparison with NaN is false, so a figure that was not read makes
 * no rule apply.
 */
final class BottleneckRules {
    private static final int FEWEST_SECONDS = 5;
    private static final double MOST_FAILED_PERCENT = 10;
    static final double FULL_PERCENT = 90;
    private static final double SPARE_PERCENT = 75;
    /** A process that uses this much of a full machine is what fills it. */
    private static final double HOGGING_PERCENT = 70;

    private static final double HELD_UP_PERCENT = 25;

    /** Of a virtual CPU's time, or of a VM's memory. */
    private static final double WITHHELD_PERCENT = 10;
    /** A log that is flushed this often takes under 5 ms for it. */
    private static final double QUICK_FLUSHES = 200;

    /** Fewer requests at once seldom fill a disk. */
    private static final double CROWD = 4;

    private static final List<Function<BottleneckRules, Optional<Bottleneck>>> RULES = List.of(
            BottleneckRules::noBasis,
            BottleneckRules::paced,
            BottleneckRules::blocked,
            BottleneckRules::driver,
            BottleneckRules::webTier,
            BottleneckRules::heldBackVm,
            BottleneckRules::fullMachine,
            BottleneckRules::unscheduledVm,
            BottleneckRules::balloonedVm,
            BottleneckRules::starvedServer,
            BottleneckRules::waits,
            BottleneckRules::connections,
            BottleneckRules::thinking,
            BottleneckRules::nothingFull);

    private final Symptoms seen;
    private final Symptoms.Sessions sessions;
    private final Symptoms.Vm vm;
    private final Symptoms.Pool pool;
    private final boolean knowsWaits;
    private final Wording wording;

    private BottleneckRules(Symptoms seen, Wording wording) {
        this.seen = seen;
        knowsWaits = seen.sessions() != null;
        sessions = requireNonNullElse(seen.sessions(), new Symptoms.Sessions(seen.underWay(), List.of(), NaN, NaN));
        vm = requireNonNullElse(seen.vm(), new Symptoms.Vm("", NaN, NaN, NaN, NaN, NaN, NaN));
        pool = requireNonNullElse(seen.pool(), new Symptoms.Pool(NaN, NaN));
        this.wording = wording;
    }

    static Bottleneck judge(Symptoms seen, Wording wording) {
        BottleneckRules rules = new BottleneckRules(seen, wording);
        return RULES.stream()
                .flatMap(rule -> rule.apply(rules).stream())
                .findFirst()
                .orElseGet(rules::unclear);
    }

    private Optional<Bottleneck> noBasis() {
        if (seen.seconds() < FEWEST_SECONDS) {
            return is(Bottleneck.UNCLEAR, Kind.TOO_FEW_SAMPLES.of(seen.seconds(), FEWEST_SECONDS));
        }
        double failed = seen.failedPercent();
        return when(failed > MOST_FAILED_PERCENT, Bottleneck.UNCLEAR, Kind.TOO_MANY_FAILURES.of(failed));
    }

    /** Users who mostly think can still fill a server, if they are many. Then orders pile up, and the other rules go first. */
    private Optional<Bottleneck> paced() {
        return switch (seen.rate()) {
            case REACHED -> is(Bottleneck.OFFERED_LOAD, Kind.RATE_HELD.of());
            case LOST_TO_FAILURES -> is(Bottleneck.UNCLEAR, Kind.RATE_LOST_TO_FAILURES.of(seen.failedPercent()));
            default ->
                thinking().filter(found -> seen.underWay() < 1 && fullMachine().isEmpty());
        };
    }

    private Optional<Bottleneck> thinking() {
        double thinking = 100 * seen.thinking() / (seen.thinking() + seen.underWay());
        return when(thinking >= 90, Bottleneck.OFFERED_LOAD, Kind.USERS_THINKING.of(thinking));
    }

    /** A holder of the locks that was short of CPU or waiting for a disk would be among the active sessions. */
    private Optional<Bottleneck> blocked() {
        return mainWait()
                .filter(kind -> kind.equals(Wait.LOCKS)
                        && sessions.active() - sessions.in(kind) < 0.5
                        && sessions.active() >= reachingDatabase() * 3 / 4)
                .flatMap(locks -> waits());
    }

    private Optional<Bottleneck> driver() {
        return overworked(seen.driver(), Bottleneck.DRIVER);
    }

    private Optional<Bottleneck> webTier() {
        return Optional.ofNullable(seen.tier()).flatMap(tier -> overworked(tier, Bottleneck.WEB_TIER));
    }

    private Optional<Bottleneck> overworked(Symptoms.Program process, String kind) {
        boolean machineFull = process.machinePercent() >= FULL_PERCENT;
        if (sessions.active() >= Math.min(sessions.underWay(), reachingDatabase()) / 2) {
            return Optional.empty();
        } else if (process.cpuPercent() >= (machineFull ? HOGGING_PERCENT : FULL_PERCENT)) {
            return is(kind, Kind.PROCESS_BUSY.of(kind, process.cpuPercent()));
        } else if (machineFull) {
            return when(process.alone(), kind, Kind.PROCESS_MACHINE_FULL.of(kind, process.machinePercent()));
        }
        double heldUp = process.heldUpPercent();
        return when(heldUp >= HELD_UP_PERCENT, kind, Kind.PROCESS_HELD_UP.of(kind, heldUp));
    }

    /** These come before a full machine, since a guest takes either for work. Ready time includes limited time. */
    private Optional<Bottleneck> heldBackVm() {
        return when(isShortOfCpu(vm.limited()), Wait.CPU, Kind.VM_LIMITED.of(vm.name(), vm.limited()))
                .or(() -> when(vm.swappedIn() >= 1, Bottleneck.MEMORY, Kind.VM_SWAPPED.of(vm.name(), vm.swappedIn())));
    }

    private Optional<Bottleneck> unscheduledVm() {
        Finding waited = Kind.VM_WAITED_FOR_CORE.of(vm.name(), vm.ready(), vm.coStop() >= 1 ? vm.coStop() : NaN);
        Symptoms.Machine host = seen.hosts().size() == 1 ? seen.hosts().get(0) : null;
        double denied = vm.ready() + (Double.isNaN(vm.coStop()) ? 0 : vm.coStop());
        return isShortOfCpu(denied) ? Optional.of(found(Wait.CPU, waited, host)) : Optional.empty();
    }

    /** A balloon that took only idle memory costs nothing, so the guest must be reading for it. */
    private Optional<Bottleneck> balloonedVm() {
        Symptoms.Machine machine = seen.machine();
        boolean reads =
                mainWait().filter(Wait.DATA_IO::equals).isPresent() || (machine != null && machine.swappedIn() >= 1);
        boolean taken = 100 * vm.ballooned() / (vm.ballooned() + vm.consumed()) >= WITHHELD_PERCENT;
        return when(reads && taken, Bottleneck.MEMORY, Kind.VM_BALLOONED.of(vm.name(), vm.ballooned()));
    }

    /** Sessions that all wait for something else would gain little from the time that a VM was denied. */
    private boolean isShortOfCpu(double deniedPercent) {
        return deniedPercent
                >= (mainWait().isEmpty() || sessions.in(Wait.CPU) >= 1 ? WITHHELD_PERCENT : HELD_UP_PERCENT);
    }

    /** Such a pool could not use the cores even if they were free. */
    private boolean isPoolSmallerThan(Symptoms.@Nullable Machine machine) {
        return machine != null && isQueueing() && pool.inUse() < Math.min(CROWD, machine.cores() - 0.5);
    }

    private Optional<Bottleneck> fullMachine() {
        // Of several hosts that it may be on, even the idlest has to be full.
        Optional<Symptoms.Machine> host =
                seen.hosts().stream().min(Comparator.comparingDouble(Symptoms.Machine::takenPercent));
        Optional<Symptoms.Machine> full = Stream.concat(Stream.ofNullable(seen.machine()), host.stream())
                .filter(machine -> machine.takenPercent() >= FULL_PERCENT)
                .filter(machine -> !isPoolSmallerThan(machine))
                .findFirst();
        Optional<String> main = mainWait();

        if (full.isEmpty() || main.isEmpty() || isQuickLog(main.get()) || sessions.in(Wait.CPU) >= 1) {
            return full.map(machine ->
                    found(Wait.CPU, Kind.MACHINE_FULL.of(sharing(seen.driver()), sharing(seen.tier())), machine));
        }
        // Other work fills the machine. A session whose read or flush is done shows as waiting until it has a core
        // again.
        return full.filter(machine -> !main.get().equals(Wait.LOCKS))
                .map(machine -> found(Bottleneck.UNCLEAR, Kind.WAIT_ON_FULL_MACHINE.of(), machine));
    }

    /** The CPU of a process that runs beside the database. */
    private static double sharing(Symptoms.@Nullable Program process) {
        return process == null || process.alone() ? NaN : process.cpuPercent();
    }

    private Optional<Bottleneck> waits() {
        Optional<String> main = mainWait();
        if (main.isEmpty()) {
            return Optional.empty();
        }
        String kind = main.get();
        double onDisks = sessions.in(Wait.LOG) + sessions.in(Wait.DATA_IO);
        if (kind.equals(Wait.LOCKS) && onDisks > sessions.in(kind) / 4) {
            return is(Bottleneck.UNCLEAR, Kind.LOCKS_BEHIND_DISKS.of(onDisks));
        }
        boolean poolIsTooSmall = isQueueing() && waiting(kind) < CROWD && !kind.equals(Wait.LOCKS);
        return when(!poolIsTooSmall, kind, Kind.MAIN_WAIT.of());
    }

    /**
     * A quota on the server, or a hypervisor that hides what it takes, leaves the machine's own figure low. The sessions
     * then stand still wherever they are, mostly in some wait, so this comes before the waits.
     */
    private Optional<Bottleneck> starvedServer() {
        double runnable = sessions.waits().stream()
                .filter(wait -> wait.name().equals("runnable"))
                .mapToDouble(Wait::sessions)
                .sum();
        Symptoms.Machine machine = seen.machine();
        double heldUp = sessions.heldUpPercent();
        if (knowsWaits && isPoolSmallerThan(machine) && sessions.in(Wait.CPU) < sessions.active() / 3) {
            // Its few sessions hardly ask for a core, and the pool's rule needs no trust in their waits.
            return Optional.empty();
        }
        // A late driver, a poor network and swapping delay the answer too.
        boolean byCpu = heldUp > 2 * seen.driver().heldUpPercent()
                && sessions.active() >= reachingDatabase() / 4
                && !(machine != null && machine.swappedIn() >= 1);

        boolean untrusted = heldUp >= 10 && heldUp * seen.seconds() > 150;
        return when(runnable >= Math.max(1, sessions.active() / 3), Wait.CPU, Kind.RUNNABLE_SESSIONS.of(runnable))
                .or(() -> when(heldUp >= HELD_UP_PERCENT && byCpu, Wait.CPU, Kind.SERVER_HELD_UP.of(heldUp)))
                .or(() -> when(untrusted, Bottleneck.UNCLEAR, Kind.WAITS_UNTRUSTED.of(heldUp)));
    }

    /** Without waits, a large pool is more likely full because the database is slow. */
    private Optional<Bottleneck> connections() {
        boolean fewWait = knowsWaits && sessions.active() - sessions.in(Wait.CPU) < CROWD;
        boolean tooSmall = pool.inUse() < CROWD || (hasSpareCpu() && fewWait);
        return when(isQueueing() && tooSmall, Bottleneck.CONNECTIONS, Kind.POOL_QUEUE.of());
    }

    private Optional<Bottleneck> nothingFull() {
        boolean fewWait = sessions.active() - sessions.in(Wait.CPU) < CROWD;
        // Many orders that are neither in the database nor in a queue are held up by something unseen.
        boolean accounted = knowsWaits && (seen.underWay() < CROWD || sessions.active() >= sessions.underWay() / 4);
        boolean nothingFull = hasSpareCpu() && accounted && fewWait && !isQueueing();
        return when(nothingFull, Bottleneck.OFFERED_LOAD, Kind.NOTHING_FULL.of());
    }

    private Bottleneck unclear() {
        Wait top = sessions.waits().stream().findFirst().orElse(new Wait("", "", NaN));
        return found(Bottleneck.UNCLEAR, Kind.NO_RULE.of(top.name(), top.sessions()), seen.machine());
    }

    /** A class of waits with half of the active sessions, and either a crowd of them or nearly all of the users' time. */
    private Optional<String> mainWait() {
        double users = reachingDatabase() + (isQueueing() ? 0 : seen.thinking());
        return Stream.of(Wait.LOCKS, Wait.LOG, Wait.DATA_IO)
                .max(Comparator.comparingDouble(this::waiting))
                .filter(kind -> waiting(kind) > sessions.active() / 2
                        && waiting(kind) >= Math.min(Math.max(CROWD, users / 5), users * 3 / 4))
                .filter(kind -> !(isQuickLog(kind) && waiting(kind) < CROWD));
    }

    /** Sessions of MySQL that want a page which another is reading show as running, though no core runs them. */
    private double waiting(String kind) {
        Symptoms.Machine machine = seen.machine();
        boolean manyRead = kind.equals(Wait.DATA_IO) && sessions.in(kind) >= sessions.active() / 3;
        return sessions.in(kind)
                + (manyRead && machine != null && machine.takenPercent() < SPARE_PERCENT
                        ? Math.max(0, sessions.in(Wait.CPU) - machine.busyCores())
                        : 0);
    }

    private boolean isQuickLog(String kind) {
        return kind.equals(Wait.LOG) && sessions.logFlushes() >= QUICK_FLUSHES;
    }

    /** The orders under way that are not in a pool's queue. */
    private double reachingDatabase() {
        return isQueueing() ? pool.inUse() : sessions.underWay();
    }

    private boolean isQueueing() {
        return pool.waiting() >= Math.max(0.5, pool.inUse() / 4);
    }

    /** More sessions ready to run than cores at work means that the server may not use the idle ones. */
    private boolean hasSpareCpu() {
        Symptoms.Machine machine = seen.machine();
        return machine != null
                && machine.takenPercent() < SPARE_PERCENT
                && seen.hosts().stream().allMatch(host -> host.takenPercent() < SPARE_PERCENT)
                && sessions.in(Wait.CPU) <= 0.5 + 1.25 * machine.busyCores();
    }

    private Optional<Bottleneck> when(boolean applies, String kind, Finding rule) {
        return applies ? is(kind, rule) : Optional.empty();
    }

    private Optional<Bottleneck> is(String kind, Finding rule) {
        return Optional.of(found(kind, rule, seen.machine()));
    }

    private Bottleneck found(String kind, Finding rule, Symptoms.@Nullable Machine machine) {
        return Bottleneck.of(kind, new Evidence(seen, sessions, isQueueing(), mainWait()).of(rule, machine), wording);
    }
}
