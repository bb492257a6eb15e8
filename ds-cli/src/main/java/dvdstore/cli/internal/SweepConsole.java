package dvdstore.cli.internal;

import dvdstore.cli.Exit;
import dvdstore.cli.Interrupts;
import dvdstore.cli.Logins;
import dvdstore.cli.ResetCommand;
import dvdstore.cli.Runs;
import dvdstore.cli.Version;
import dvdstore.driver.Run;
import dvdstore.driver.settings.RunPlan;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.view.internal.LikeWarnings;
import dvdstore.report.view.internal.SweepPage;
import dvdstore.store.Database;
import dvdstore.store.Durations;
import dvdstore.store.Problem;
import dvdstore.study.drivers.internal.Drivers;
import dvdstore.study.internal.DryRun;
import dvdstore.study.internal.Host;
import dvdstore.study.internal.Preflight;
import dvdstore.study.internal.SweepPlan;
import dvdstore.study.internal.SweepRunner;
import dvdstore.study.internal.SweepSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;

/** Runs a sweep on the terminal. */
public final class SweepConsole implements Host {
    private static final int MOST_LISTED = 10_000;

    private final Run.Context context = new Run.Context(Version.number(), new Logins()::of);

    private final Drivers drivers = DriversConsole.drivers(context);

    /** What was said before a run started. It is the same for most runs, and is said once. */
    private final Set<Object> said = ConcurrentHashMap.newKeySet();

    private SweepConsole() {}

    /** Gives the exit status. */
    public static int run(SweepPlan plan, Path folder) throws IOException, InterruptedException {
        SweepSettings.checkFocus(plan);
        SweepRunner runner = new SweepRunner(plan, new SweepConsole(), folder);
        SweepFile file;
        try (Interrupts.Scope scope = Interrupts.deferred()) {
            file = runner.run();
        }
        Sweep sweep = file.sweep();
        if (!file.rehearsal()) {
            new SweepPage(file).tables().forEach(table -> System.out.println(table.text() + System.lineSeparator()));
        }
        ResultEnding.print(sweep.answer(), file, folder);
        if (sweep.complete()
                && !sweep.points().isEmpty()
                && sweep.points().stream().allMatch(point -> point.opm().median() == 0)) {
            throw Problem.failed("No run of the sweep completed an order.", "The runs' own reports have the errors.");
        }
        return runner.succeeded() ? Exit.DONE : Exit.CHECK_FAILED;
    }

    public static int dryRun(SweepPlan plan) throws IOException, InterruptedException {
        SweepSettings.checkFocus(plan);
        DryRun dry = new DryRun(plan);
        List<String> runs = dry.runs();
        runs.stream().limit(MOST_LISTED).forEach(System.out::println);
        if (runs.size() > MOST_LISTED) {
            System.out.println("and " + Text.count(runs.size() - MOST_LISTED) + " more");
        }
        System.out.println((dry.isSearch()
                        ? "A search chooses its own runs. With eight points each, it takes"
                        : Text.counted(runs.size(), "run")
                                + (dry.kept() == 0 ? "" : " (besides " + dry.kept() + " kept from before)")
                                + " will take")
                + (dry.automatic().isEmpty()
                        ? " about " + Durations.format(dry.leastTime())
                        : " from " + Durations.format(dry.leastTime()) + " to " + Durations.format(dry.mostTime())
                                + " (" + String.join(", ", dry.automatic()) + ")")
                + ", and the time of any resets and commands.");
        Preflight.Checks found = dry.check(new SweepConsole());
        if (!found.checked().isEmpty()) {
            System.out.println("Checked: " + String.join(", ", found.checked()) + ".");
        }
        System.out.println("Not checked: " + String.join(", ", dry.notChecked()) + ". ds sweep --rehearse tries that.");
        ResultEnding.few(LikeWarnings.of(found.warnings()))
                .forEach(warning -> System.out.println("Warning: " + warning));
        if (!found.problems().isEmpty()) {
            String count = Text.counted(found.problems().size(), "problem");
            String each = "\n- " + String.join("\n- ", found.problems());
            throw Problem.failed(count + " would stop the sweep or make its figures wrong:" + each, "");
        }
        return Exit.DONE;
    }

    @Override
    public Run.Context context() {
        return context;
    }

    @Override
    public Drivers drivers() {
        return drivers;
    }

    @Override
    public Result run(RunPlan plan, Path folder, Consumer<List<RunInfo.Target>> check, IORunnable onStart)
            throws IOException, InterruptedException {
        return Runs.execute(plan, folder, context, new OneRun(check, onStart));
    }

    private final class OneRun extends DriversConsole {
        private final Consumer<List<RunInfo.Target>> check;
        private final IORunnable onStart;
        private final List<Finding> early = new CopyOnWriteArrayList<>();
        private volatile boolean hasStarted;

        OneRun(Consumer<List<RunInfo.Target>> check, IORunnable onStart) {
            super(drivers);
            this.check = check;
            this.onStart = onStart;
        }

        @Override
        public void check(List<RunInfo.Target> targets) {
            check.accept(targets);
        }

        @Override
        public void note(String message) {
            if (hasStarted || wasInterrupted() || said.add(message)) {
                super.note(message);
            }
        }

        @Override
        public void advise(Finding advice) {
            if (hasStarted || wasInterrupted()) {
                super.advise(advice);
            } else {
                early.add(advice);
            }
        }

        @Override
        public void started(RunInfo info, ResultFolder run) throws IOException {
            onStart.run();
            ResultEnding.few(LikeWarnings.of(early.stream().filter(said::add).toList()))
                    .forEach(super::note);
            super.started(info, run);
            hasStarted = true;
        }
    }

    @Override
    public void reset(Database database) {
        note(ResetCommand.reset(database));
    }

    @Override
    public boolean wasInterrupted() {
        return Interrupts.happened();
    }

    @Override
    public void note(String message) {
        System.err.println(message);
    }

    @Override
    public void warn(List<Finding> warnings) {
        ResultEnding.few(LikeWarnings.of(warnings)).forEach(warning -> note("Warning: " + warning));
    }
}
