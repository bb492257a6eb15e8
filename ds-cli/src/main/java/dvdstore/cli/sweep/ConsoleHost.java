package dvdstore.cli.sweep;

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
import dvdstore.store.Database;
import dvdstore.study.internal.Host;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IORunnable;

/** Runs a sweep on the terminal. */
final class ConsoleHost implements Host {
    private final Run.Context context = new Run.Context(Version.number(), new Logins()::of);

    @Override
    public Run.Context context() {
        return context;
    }

    @Override
    public Result run(RunPlan plan, Path folder, IORunnable onStart) throws IOException, InterruptedException {
        return Runs.execute(plan, folder, context, new RunConsole() {
            @Override
            public void started(RunInfo info, ResultFolder run) throws IOException {
                onStart.run();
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
