package dvdstore.study.internal;

import dvdstore.driver.internal.DirectClient;
import dvdstore.driver.internal.ReachedTarget;
import dvdstore.driver.monitor.Monitors;
import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.settings.PlannedEvent;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.VspherePlan;
import dvdstore.driver.system.internal.DiskSpace;
import dvdstore.driver.system.internal.Notes;
import dvdstore.driver.system.internal.Waiting;
import dvdstore.driver.vsphere.internal.VmFinder;
import dvdstore.driver.vsphere.internal.Vsphere;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.store.Problem;
import dvdstore.study.drivers.internal.DriverChecks;
import dvdstore.study.drivers.internal.Drivers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Tries every target, monitor and command of a sweep, so that all that is wrong is heard at once and before the night. */
public final class Preflight {
    public record Checks(List<String> checked, List<Finding> warnings, List<String> problems) {}

    private final SweepPlan plan;
    private final Host host;
    private final Set<Object> tried = new HashSet<>();
    private final Set<String> checked = new LinkedHashSet<>();
    private final Set<Finding> warnings = new LinkedHashSet<>();
    private final Set<String> problems = new LinkedHashSet<>();

    Preflight(SweepPlan plan, Host host) {
        this.plan = plan;
        this.host = host;
    }

    /** @param bytes what the results will need */
    Checks check(Path out, long bytes) throws IOException, InterruptedException {
        for (SweepPlan.Part part : plan.parts()) {
            RunPlan run = part.largest();
            List<Watched> reached = targets(run);
            Optional<List<?>> inVsphere = VspherePlan.of(run.settings()).map(vsphere -> List.of(vsphere, vms(run)));
            if (tried.add(List.of(run.settings().all(Setting.MONITOR), inVsphere))) {
                monitors(run, reached);
            }
            for (PlannedEvent event : run.settings().all(Setting.EVENT)) {
                command("the event " + event.name(), event.command());
            }
        }
        for (Setting<String> when : List.of(SweepSettings.BEFORE, SweepSettings.AFTER)) {
            if (plan.command(when).isPresent()) {
                command("'" + when.name() + "'", plan.command(when).get());
            }
        }
        Path existing = DiskSpace.nearestExisting(out);
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            problems.add("Results cannot be written under " + existing + ". Give another --out.");
        }
        DiskSpace.lack(out, bytes).ifPresent(what -> problems.add(what + " Make room, or give another --out."));
        return new Checks(List.copyOf(checked), List.copyOf(warnings), List.copyOf(problems));
    }

    /** A wrong URL of the last VM must not wait hours to be found. A command of the sweep may start that VM, though. */
    void requireLaterTargets(RunPlan first) throws IOException, InterruptedException {
        first.targets().forEach(target -> tried.add(target.url()));
        List<Finding> notReady = new ArrayList<>();
        BiConsumer<String, Problem> refused = (target, problem) -> {
            if (!plan.hasCommands()) {
                throw problem;
            }
            notReady.add(Kind.TARGET_NOT_READY.of(problem.getMessage()).about(Finding.Scope.TARGET, target));
        };
        try (Waiting waiting = new Waiting("the targets to answer", host::note)) {
            for (SweepPlan.Part part : plan.parts()) {
                RunPlan run = part.largest();
                List<TargetPlan> untried = run.targets().stream()
                        .filter(target -> tried.add(target.url()))
                        .toList();
                if (!Drivers.areUsedBy(run)) {
                    reach(untried, waiting, refused);
                } else if (!untried.isEmpty()) {
                    DriverChecks.of(host.drivers(), run, false, host::wasInterrupted)
                            .troubles()
                            .forEach(trouble -> refused.accept(trouble.target(), trouble.problem()));
                }
            }
        }
        host.warn(notReady);
        RunPlan largest = plan.parts().get(0).largest();
        Optional<VspherePlan> vsphere = VspherePlan.of(largest.settings());
        if (vsphere.isPresent() && largest.targets().size() > first.targets().size() && !plan.hasCommands()) {
            requireVms(vsphere.get(), largest);
        }
    }

    private static List<VmFinder.Wanted> vms(RunPlan run) {
        return run.targets().stream().map(VmFinder.Wanted::of).toList();
    }

    /** A server that is away is left to the runs. */
    private void requireVms(VspherePlan vsphere, RunPlan run) throws InterruptedException {
        try (Waiting waiting = new Waiting("vSphere", host::note)) {
            waiting.until(
                    () -> {
                        Vsphere.open(vsphere, vms(run), true, Optional.empty()).logout();
                        return true;
                    },
                    () -> host.wasInterrupted() || waiting.hasLasted(Duration.ofSeconds(10)));
        } catch (IOException e) {
            host.note("The VMs of later runs could not be looked up in vSphere: " + e.getMessage());
        }
    }

    private void reach(List<TargetPlan> targets, Waiting waiting, BiConsumer<String, Problem> refused)
            throws IOException, InterruptedException {
        for (TargetPlan target : targets) {
            waiting.nowFor(target.name() + " to answer");
            try {
                if (host.wasInterrupted()
                        || waiting.until(() -> host.context().reach(target).target(), host::wasInterrupted)
                                .isEmpty()) {
                    return;
                }
            } catch (Problem e) {
                refused.accept(target.name(), e);
            }
        }
    }

    /** The connections of all targets are open together, as in a run, since several may be on one server. */
    private List<Watched> targets(RunPlan run) throws IOException, InterruptedException {
        List<Setting<?>> matter = List.of(
                Setting.THREADS,
                Setting.POOL_SIZE,
                Setting.SIZE,
                Setting.STORES,
                Setting.WORKLOAD,
                Setting.USER,
                Setting.DB,
                Setting.TARGET,
                Setting.PAGE_TYPE,
                Setting.DRIVER);
        if (!tried.add(run.targets().stream()
                .map(target -> matter.stream().map(target.settings()::all).toList())
                .toList())) {
            return List.of();
        } else if (Drivers.areUsedBy(run)) {
            return fromDrivers(run);
        }
        List<Watched> watched = new ArrayList<>();
        List<DirectClient> clients = new ArrayList<>();
        for (TargetPlan target : run.targets()) {
            try {
                if (plan.resets()) {
                    new Resets(plan, host).requireResettable(target);
                }
                ReachedTarget reached = host.context().reach(target).target();
                if (target.isDirect()) {
                    clients.add(new DirectClient(reached, target.threads()));
                }
                watched.add(Watched.idle(target, reached.database(), reached.server()));
                warnings.addAll(reached.findings());
                reached.smallPool(run.targets()).ifPresent(warnings::add);
                passed(target.name(), reached.server());
            } catch (Problem e) {
                failed(target.name(), e);
            }
        }
        clients.forEach(DirectClient::close);
        return watched;
    }

    private List<Watched> fromDrivers(RunPlan run) throws IOException, InterruptedException {
        DriverChecks found = DriverChecks.of(host.drivers(), run, true, host::wasInterrupted);
        found.drivers().forEach(driver -> checked.add("driver " + driver));
        found.reached().forEach(target -> passed(target.name(), target.database()));
        found.troubles().forEach(trouble -> failed(trouble.target(), trouble.problem()));
        warnings.addAll(found.warnings());
        for (TargetPlan target : plan.resets() ? run.targets() : List.<TargetPlan>of()) {
            try {
                new Resets(plan, host).requireResettable(target);
            } catch (Problem e) {
                failed(target.name(), e);
            }
        }
        return found.watched();
    }

    private void passed(String target, RunInfo.Server server) {
        checked.add("target " + target);
        if (!server.notDurable().isEmpty()) {
            warnings.add(Kind.NOT_DURABLE.of(server.notDurable()).about(Finding.Scope.TARGET, target));
        }
    }

    private void failed(String target, Problem problem) {
        problems.add(
                (target.isEmpty() ? "" : target + ": ") + problem.getMessage().replace('\n', ' '));
    }

    private void monitors(RunPlan run, List<Watched> targets) {
        int before = problems.size();
        try {
            Monitors monitors = new Monitors(run, targets, new Notes(host::note, warnings::add));
            problems.addAll(monitors.unanswered());
            warnings.removeAll(monitors.faults());
        } catch (Problem e) {
            failed("", e);
        }
        if (problems.size() == before && run.settings().has(Setting.MONITOR)) {
            checked.add(Text.counted(run.settings().all(Setting.MONITOR).size(), "monitor"));
        }
        if (problems.size() == before && run.settings().has(Setting.VSPHERE)) {
            checked.add("vSphere's VMs and counters");
        }
    }

    private void command(String name, String text) throws IOException, InterruptedException {
        if (tried.add(text)) {
            Optional<String> problem = CommandCheck.problem(text, plan.commandsIn());
            if (problem.isPresent()) {
                problems.add("The command of " + name + " " + problem.get());
            } else if (CommandCheck.hasShell()) {
                checked.add("the syntax and first program of " + name);
            }
        }
    }
}
