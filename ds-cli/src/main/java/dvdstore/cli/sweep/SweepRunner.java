package dvdstore.cli.sweep;

import dvdstore.cli.Interrupts;
import dvdstore.cli.Logins;
import dvdstore.cli.ResetCommand;
import dvdstore.cli.RunConsole;
import dvdstore.cli.Runs;
import dvdstore.driver.internal.DatabaseState;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.target.Target;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.view.RunReport;
import dvdstore.report.view.RunTables;
import dvdstore.report.view.SweepReport;
import dvdstore.store.Database;
import dvdstore.store.Failure;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Makes the runs that a series asks for, and keeps the sweep's folder up to date after each point. */
final class SweepRunner {
    private Series series;
    private final Function<Series.Load, RunPlan> plans;
    private final int repeat;
    private final boolean reset;
    private final Map<String, Object> settings;
    private final Logins logins = new Logins();
    private final List<Sweep.Point> points = new ArrayList<>();
    private final Map<String, String> runWarnings = new LinkedHashMap<>();

    SweepRunner(
            Series series,
            Function<Series.Load, RunPlan> plans,
            int repeat,
            boolean reset,
            Map<String, Object> settings) {
        this.series = series;
        this.plans = plans;
        this.repeat = repeat;
        this.reset = reset;
        this.settings = settings;
    }

    /** Gives the sweep as far as it got. */
    Sweep run(ResultFolder folder) throws IOException, InterruptedException {
        for (Optional<Series.Load> load = series.next(points); load.isPresent(); load = series.next(points)) {
            String label = label(load.get());
            Map<String, Result> runs = new LinkedHashMap<>();
            for (int n = 1; n <= repeat; n++) {
                String name = String.format(
                        Locale.ROOT,
                        "%02d-%s%s",
                        points.size() + 1,
                        label.replace(' ', '-'),
                        repeat > 1 ? "-run-" + n : "");
                Optional<Result> result;
                try {
                    result = resultOf(folder, name, load.get());
                } catch (Problem refused) {
                    stayBelow(load.get(), refused);
                    return run(folder);
                }
                if (result.isEmpty()) {
                    return save(folder, false);
                }
                runs.put(name, result.get());
                result.get().warnings().forEach(warning -> runWarnings.putIfAbsent(warning, name));
            }
            points.add(Points.of(
                    series.kind(),
                    points,
                    label,
                    load.get().threads(),
                    load.get().verification(),
                    runs));
            save(folder, false);
        }
        return save(folder, true);
    }

    /** A search that has outgrown the server's connections, or its own settings, goes on with what it has reached. */
    private void stayBelow(Series.Load load, Problem refused) {
        int reached = points.stream().mapToInt(Sweep.Point::threads).max().orElse(Integer.MAX_VALUE);
        boolean tooMany = refused.isWrongUsage()
                || (refused instanceof StoreException e && e.failure() == Failure.TOO_MANY_CONNECTIONS);
        series = series.upTo(reached)
                .filter(lower -> tooMany && load.threads() > reached)
                .orElseThrow(() -> refused);
        runWarnings.put("Could not start. " + refused.getMessage().replace('\n', ' '), label(load));
    }

    /** The exit status follows from this. */
    boolean succeeded() {
        return series.conclude(points).succeeded() && points.stream().allMatch(Sweep.Point::auditPassed);
    }

    /** An earlier attempt's run if that is whole, or else a new one. Empty after an interrupt. */
    private Optional<Result> resultOf(ResultFolder sweep, String name, Series.Load load)
            throws IOException, InterruptedException {
        ResultFolder folder = new ResultFolder(sweep.path().resolve(name));
        if (folder.isRun()) {
            RunInfo.Ending ending = folder.info().ending();
            if (ending != null && ending.complete()) {
                System.err.println("Keeping " + name + " from before.");
                return Optional.of(RunReport.write(folder));
            }
            Files.move(
                    folder.path(),
                    sweep.path()
                            .resolve(name + "-interrupted-"
                                    + folder.info().start().getEpochSecond()));
        }
        RunPlan plan = plans.apply(load);
        if (reset && !Interrupts.happened()) {
            plan.targets().forEach(this::requireOwnDatabase);
            plan.targets().stream()
                    .map(logins::of)
                    .distinct()
                    .forEach(database -> System.err.println(ResetCommand.reset(database)));
        }
        if (Interrupts.happened()) {
            return Optional.empty();
        }
        Result result = Runs.execute(plan, folder.path(), logins, new RunConsole() {
            @Override
            public void started(RunInfo info, ResultFolder run) throws IOException {
                // Not before: a sweep whose first run cannot start leaves nothing to resume.
                save(sweep, false);
                super.started(info, run);
            }
        });
        System.err.println(name + ": " + RunTables.answer(result));
        return result.complete() ? Optional.of(result) : Optional.empty();
    }

    /** A reset deletes orders, so nothing is reset until every database is known to be its target's. */
    private void requireOwnDatabase(TargetPlan target) {
        Database database = logins.of(target);
        try (Session session = database.open()) {
            // A reset that was cut off has nothing left to lose, and its web tier does not answer until it is finished.
            if (target.isDirect() || Manifest.loaded(session).state() == Manifest.State.RESETTING) {
                return;
            }
        }
        DatabaseState.of(Target.reach(target, Optional.of(database), Optional.empty()))
                .doubt()
                .filter(doubt -> target.databaseUrl().equals(Logins.defaultDb()))
                .ifPresent(doubt -> {
                    throw Problem.usage(
                            doubt,
                            "Nothing was reset. Upgrade the tier, or unset DS_DB and name the database with --db.");
                });
    }

    private String label(Series.Load load) {
        return series.kind() == Sweep.Kind.ADD_TARGETS
                ? load.targets() + (load.targets() == 1 ? " target" : " targets")
                : load.threads() + (load.threads() == 1 ? " thread" : " threads");
    }

    private Sweep save(ResultFolder folder, boolean complete) throws IOException {
        Series.Conclusion conclusion = series.conclude(points);
        List<String> warnings = new ArrayList<>(conclusion.warnings());
        runWarnings.forEach((warning, run) -> warnings.add(run + ": " + warning));
        Sweep sweep = new Sweep(
                ResultFolder.FORMAT,
                series.kind(),
                complete,
                complete
                        ? conclusion.answer()
                        : "The sweep is incomplete, with " + points.size()
                                + " points so far. The same command with the same --out resumes it.",
                complete ? conclusion.best().map(Sweep.Point::label).orElse("") : "",
                List.copyOf(points),
                complete ? warnings : warnings.subList(conclusion.warnings().size(), warnings.size()),
                settings);
        sweep.write(folder);
        SweepReport.write(folder, sweep);
        return sweep;
    }
}
