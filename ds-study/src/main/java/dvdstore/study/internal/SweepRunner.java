package dvdstore.study.internal;

import dvdstore.driver.settings.RunPlan;
import dvdstore.report.Json;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.view.RunReport;
import dvdstore.report.view.RunTables;
import dvdstore.report.view.SweepReport;
import dvdstore.store.Failure;
import dvdstore.store.Problem;
import dvdstore.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the runs that a series asks for, and keeps the sweep's folder up to date after each point. */
public final class SweepRunner {
    private Series series;
    private final SweepPlan plan;
    private final Host host;
    private final List<Sweep.Point> points = new ArrayList<>();
    private final Map<String, String> runWarnings = new LinkedHashMap<>();

    public SweepRunner(SweepPlan plan, Host host) {
        this.plan = plan;
        this.host = host;
        this.series = plan.series();
    }

    /** Resumes an unfinished sweep in the folder. Gives the sweep as far as it got. */
    public Sweep run(ResultFolder folder) throws IOException, InterruptedException {
        requireNewOrSame(folder);
        return runRest(folder);
    }

    private Sweep runRest(ResultFolder folder) throws IOException, InterruptedException {
        int repeat = plan.repeat();
        for (Optional<Series.Load> load = series.next(points); load.isPresent(); load = series.next(points)) {
            String label = series.label(load.get());
            Map<String, Result> runs = new LinkedHashMap<>();
            for (int n = 1; n <= repeat; n++) {
                String number = String.format(Locale.ROOT, "%02d-", points.size() + 1);
                String name = number + label.replace(' ', '-') + (repeat > 1 ? "-run-" + n : "");
                Optional<Result> result;
                try {
                    result = resultOf(folder, name, load.get());
                } catch (Problem refused) {
                    stayBelow(load.get(), refused);
                    return runRest(folder);
                }
                if (result.isEmpty()) {
                    return save(folder, false);
                }
                runs.put(name, result.get());
                result.get().warnings().forEach(warning -> runWarnings.putIfAbsent(warning, name));
            }
            Series.Load made = load.get();
            points.add(Points.of(series.kind(), points, label, made.threads(), made.verification(), runs));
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
        runWarnings.put("Could not start. " + refused.getMessage().replace('\n', ' '), series.label(load));
    }

    /** The exit status follows from this. */
    public boolean succeeded() {
        return series.conclude(points).succeeded() && points.stream().allMatch(Sweep.Point::auditPassed);
    }

    private void requireNewOrSame(ResultFolder folder) throws IOException {
        if (!Sweep.isIn(folder) || Sweep.read(folder).complete()) {
            ResultFolder.requireUnused(folder.path());
            return;
        }
        Map<String, Object> before = Sweep.read(folder).settings();
        Map<String, Object> now = plan.describe();
        List<String> changed = Stream.concat(before.keySet().stream(), now.keySet().stream())
                .distinct()
                .filter(name ->
                        !Json.compact(before.getOrDefault(name, "")).equals(Json.compact(now.getOrDefault(name, ""))))
                .toList();
        Problem.refuseIf(
                !changed.isEmpty(),
                folder.path() + " holds an unfinished sweep with other settings: " + String.join(", ", changed) + ".",
                "Give the same settings to resume it, or another --out.");
    }

    /** An earlier attempt's run if that is whole, or else a new one. Empty after an interrupt. */
    private Optional<Result> resultOf(ResultFolder sweep, String name, Series.Load load)
            throws IOException, InterruptedException {
        ResultFolder folder = new ResultFolder(sweep.path().resolve(name));
        if (folder.isRun()) {
            RunInfo info = folder.info();
            if (info.ending() != null && info.ending().complete()) {
                host.note("Keeping " + name + " from before.");
                return Optional.of(RunReport.write(folder));
            }
            Files.move(
                    folder.path(),
                    sweep.path().resolve(name + "-interrupted-" + info.start().getEpochSecond()));
        }
        RunPlan run = plan.run(load);
        if (plan.resets() && !host.wasInterrupted()) {
            new Resets(plan, host).before(run);
        }
        if (host.wasInterrupted()) {
            return Optional.empty();
        }
        // Saved no earlier: a sweep whose first run cannot start leaves nothing to resume.
        Result result = host.run(run, folder.path(), () -> save(sweep, false));
        host.note(name + ": " + RunTables.answer(result));
        return result.complete() ? Optional.of(result) : Optional.empty();
    }

    private Sweep save(ResultFolder folder, boolean complete) throws IOException {
        Series.Conclusion conclusion = series.conclude(points);
        List<String> warnings = new ArrayList<>(complete ? conclusion.warnings() : List.of());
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
                warnings,
                plan.describe());
        sweep.write(folder);
        SweepReport.write(folder, sweep);
        return sweep;
    }
}
