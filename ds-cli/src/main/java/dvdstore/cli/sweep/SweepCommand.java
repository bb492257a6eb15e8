package dvdstore.cli.sweep;

import dvdstore.cli.Exit;
import dvdstore.cli.Interrupts;
import dvdstore.cli.Logins;
import dvdstore.cli.RunConsole;
import dvdstore.cli.RunOptions;
import dvdstore.cli.Runs;
import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.view.SweepReport;
import dvdstore.store.Problem;
import dvdstore.study.internal.SweepPlan;
import dvdstore.study.internal.SweepRunner;
import dvdstore.study.internal.SweepSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "sweep",
        description = "Makes a series of runs. The same command with the same --out resumes an interrupted one.",
        modelTransformer = SweepCommand.Options.class,
        footer = {
            "  ds sweep --target jdbc:postgresql://db1/ds3 --threads 4,16,64 --repeat 3 --reset",
            "  ds sweep --target http://web1:8080 --find-max --qos \"p95<500ms\"",
            "  ds sweep --config vms.yaml --add-targets --qos \"p95<500ms\""
        })
public final class SweepCommand implements Callable<Integer> {
    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    static final class Options implements CommandLine.IModelTransformer {
        @Override
        public CommandLine.Model.CommandSpec transform(CommandLine.Model.CommandSpec command) {
            return new RunOptions().transform(RunOptions.add(SweepSettings.all(), command));
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        SweepPlan plan = new SweepPlan(RunOptions.flags(command), RunOptions.file(command), Logins.defaultDb());
        Path folder = plan.out().orElseGet(() -> Runs.folder(Optional.empty(), "sweep"));
        SweepRunner runner = new SweepRunner(plan, new ConsoleHost());
        Sweep sweep;
        try (Interrupts.Scope scope = Interrupts.deferred()) {
            sweep = runner.run(new ResultFolder(folder));
        }
        System.out.println(SweepReport.points(sweep).text() + System.lineSeparator());
        RunConsole.printEnd(sweep.answer(), sweep.warnings(), folder);
        if (sweep.complete()
                && sweep.points().stream().allMatch(point -> point.opm().median() == 0)) {
            throw Problem.failed("No run of the sweep completed an order.", "The runs' own reports have the errors.");
        }
        return runner.succeeded() ? Exit.DONE : Exit.CHECK_FAILED;
    }
}
