package dvdstore.driver.gatling;

import dvdstore.driver.Run;
import dvdstore.driver.RunListener;
import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.view.RunTables;
import dvdstore.store.Database;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A run whose users live in a Gatling that someone else has started. */
final class HostedRun implements RunListener {
    private final CompletableFuture<Users> users = new CompletableFuture<>();
    private final CompletableFuture<Result> result = new CompletableFuture<>();

    Users start() {
        String config = System.getProperty("ds.config");
        Problem.refuseIf(config == null, "The simulation has no settings.", "Give -Dds.config=FILE.yaml.");
        RunPlan plan = RunPlan.of(Settings.NONE, ConfigFile.read(Path.of(config)), Optional.empty());
        Path out =
                plan.settings().find(Setting.OUT).orElse(Path.of("results", "gatling-" + System.currentTimeMillis()));
        Function<TargetPlan, Database> databases = target -> Database.at(
                target.databaseUrl().orElseThrow(),
                target.settings().find(Setting.USER).orElse(System.getenv("DS_USER")),
                System.getenv("DS_PASSWORD"));
        Run run = new Run(plan, new Run.Context("in Gatling", databases), this);
        Runnable execute = () -> {
            Users.HOST.set(users);
            try {
                result.complete(run.execute(out));
            } catch (IOException | InterruptedException | RuntimeException e) {
                users.completeExceptionally(e);
                result.completeExceptionally(e);
            }
        };
        new Thread(execute, "ds run").start();
        return users.join();
    }

    /** Fails the simulation as {@code ds run} would fail. */
    void finish() {
        users.join().allLeft();
        result.join().warnings().forEach(this::note);
        note(RunTables.answer(result.join()));
        if (!result.join().passed() || result.join().figures().orders() == 0) {
            throw Problem.failed("The run did not pass.", "See its report.html.");
        }
    }

    @Override
    public void note(String message) {
        System.out.println(message);
    }

    @Override
    public void started(RunInfo info, ResultFolder folder) {
        note("Measuring into " + folder.path());
    }

    @Override
    public void second(List<Second> targets, List<Resources.Sample> samples) {}
}
