package dvdstore.study.internal;

import dvdstore.driver.system.internal.DiskSpace;
import dvdstore.driver.system.internal.Waiting;
import dvdstore.report.ResultFolder;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.study.drivers.internal.Drivers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a sweep would do, and what would stop it. No order is made, no command is run and nothing is written. */
public final class DryRun {

    private final SweepPlan plan;
    private final boolean isSearch;
    private final List<RunQueue.Job> jobs;
    private final List<RunQueue.Job> mostAdded;
    private final int kept;

    public DryRun(SweepPlan plan) throws IOException {
        this.plan = plan;
        Optional<Path> out = plan.out();
        SweepFolder folder = out.isPresent() ? new SweepFolder(new ResultFolder(out.get()), plan) : null;
        RunQueue queue = folder == null ? new RunQueue(plan) : folder.queue();
        isSearch = queue.isSearch();
        List<RunQueue.Job> all = queue.remaining();
        mostAdded = queue.mostAdded();
        Set<String> done = folder == null ? Set.of() : folder.finishedRuns();
        jobs = all.stream()
                .filter(job -> isSearch
                        || !(done.contains(job.name())
                                || done.contains(SweepFolder.invalidName(job.name(), SweepFolder.ATTEMPTS))))
                .toList();
        kept = queue.made() + all.size() - jobs.size();
    }

    public boolean isSearch() {
        return isSearch;
    }

    /** The names of those that are to be made, in order; for a search, its combinations. */
    public List<String> runs() {
        Stream<String> searches = plan.parts().stream()
                .map(part ->
                        ("a search " + SweepAnswer.describe(part.combination().values())).strip());
        return (isSearch ? searches : jobs.stream().map(RunQueue.Job::name)).toList();
    }

    /** How many runs an earlier attempt has finished. */
    public int kept() {
        return kept;
    }

    /** Without resets, commands and audits; for a search, a guess. */
    public Duration leastTime() {
        return TimeLeft.least(jobs);
    }

    /** With every automatic warm-up and repeat at its limit. */
    public Duration mostTime() {
        return TimeLeft.most(Stream.concat(jobs.stream(), mostAdded.stream()).toList());
    }

    /** The settings that leave the time open. */
    public List<String> automatic() {
        boolean warmup = !plan.isRehearsal()
                && plan.parts().stream().anyMatch(part -> part.largest().hasAutoWarmup());
        return Stream.of(warmup ? "warmup: auto" : "", plan.hasAutoRepeat() ? "repeat: auto" : "")
                .filter(setting -> !setting.isEmpty())
                .toList();
    }

    /** What only a rehearsal shows. */
    public List<String> notChecked() {
        boolean hasCommands =
                plan.parts().stream().anyMatch(part -> !plan.commands(part).isEmpty());
        return Stream.of(
                        hasCommands && !CommandCheck.hasShell() ? "the commands' syntax and programs" : "",
                        hasCommands ? "whether the commands work" : "",
                        plan.resets() ? "the resets" : "",
                        "whether orders succeed")
                .filter(what -> !what.isEmpty())
                .toList();
    }

    public Preflight.Checks check(Host host) throws IOException, InterruptedException {
        // Making a plan for each of a million runs would take most of a minute.
        Map<List<Object>, Long> ofPoint = new HashMap<>();
        long bytes = jobs.stream()
                .mapToLong(job -> ofPoint.computeIfAbsent(
                        List.of(job.combination(), job.load()), point -> DiskSpace.bytes(job.plan())))
                .sum();

        try (Drivers drivers = host.drivers();
                Waiting waiting = new Waiting("the targets and monitors to be checked", host::note)) {
            return new Preflight(plan, host).check(plan.out().orElse(Path.of("results")), bytes);
        }
    }
}
