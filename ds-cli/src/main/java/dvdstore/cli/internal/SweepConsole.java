package dvdstore.cli.internal;

import dvdstore.cli.Exit;
import dvdstore.cli.Interrupts;
import dvdstore.cli.Logins;
import dvdstore.cli.ResetCommand;
import dvdstore.cli.RunConsole;
import dvdstore.cli.Runs;
import dvdstore.cli.Version;
import dvdstore.driver.Run;
import dvdstore.driver.settings.RunPlan;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.view.SweepReport;
import dvdstore.store.Database;
import dvdstore.store.Durations;
import dvdstore.store.Problem;
import dvdstore.study.internal.DryRun;
import dvdstore.study.internal.Host;
import dvdstore.study.internal.SweepPlan;
import dvdstore.study.internal.SweepRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IORunnable;

/** Runs a sweep on the terminal. */
public final class SweepConsole implements Host {
    private final Run.Context context = new Run.Context(Version.number(), new Logins()::of);

    /** What was said before a run started. It is the same for most runs, and is said once. */
    private final Set<String> advice = ConcurrentHashMap.newKeySet();

    private SweepConsole() {}

    /** Gives the exit status. */
    public static int run(SweepPlan plan, Path folder) throws IOException, InterruptedException {
        SweepRunner runner = new SweepRunner(plan, new SweepConsole(), folder);
        Sweep sweep;
        try (Interrupts.Scope scope = Interrupts.deferred()) {
            sweep = runner.run();
        }
        SweepReport.tables(sweep).forEach(table -> System.out.println(table.text() + System.lineSeparator()));
        RunConsole.printEnd(sweep.answer(), sweep.warnings(), folder);
        if (sweep.complete()
                && sweep.points().stream().allMatch(point -> point.opm().median() == 0)) {
            throw Problem.failed("No run of the sweep completed an order.", "The runs' own reports have the errors.");
        }
        return runner.succeeded() ? Exit.DONE : Exit.CHECK_FAILED;
    }

    public static int dryRun(SweepPlan plan) throws IOException, InterruptedException {
        DryRun dry = DryRun.of(plan, new SweepConsole().context, plan.out());
        dry.runs().forEach(System.out::println);
        System.out.println((dry.isSearch()
                        ? "A search chooses its own runs. With eight points each, it takes"
                        : Text.counted(dry.runs().size(), "run")
                                + (dry.kept() == 0 ? "" : " (besides " + dry.kept() + " kept from before)")
                                + " will take")
                + " about " + Durations.format(dry.time()) + ", and the time of any resets and commands.");
        if (!dry.checked().isEmpty()) {
            System.out.println("Checked: " + String.join(", ", dry.checked()) + ".");
        }
        dry.warnings().forEach(warning -> System.out.println("Warning: " + warning));
        if (!dry.problems().isEmpty()) {
            throw Problem.failed(
                    Text.counted(dry.problems().size(), "problem")
                            + " would stop the sweep or make its figures wrong:\n- "
                            + String.join("\n- ", dry.problems()),
                    "");
        }
        return Exit.DONE;
    }

    @Override
    public Run.Context context() {
        return context;
    }

    @Override
    public Result run(RunPlan plan, Path folder, IORunnable onStart) throws IOException, InterruptedException {
        return Runs.execute(plan, folder, context, new RunConsole() {
            private volatile boolean hasStarted;

            @Override
            public void note(String message) {
                if (hasStarted || advice.add(message)) {
                    super.note(message);
                }
            }

            @Override
            public void started(RunInfo info, ResultFolder run) throws IOException {
                onStart.run();
                hasStarted = true;
                super.started(info, run);
            }
        });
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
}
