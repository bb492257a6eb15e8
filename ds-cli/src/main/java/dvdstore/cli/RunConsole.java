package dvdstore.cli;

import dvdstore.cli.internal.ResultEnding;
import dvdstore.driver.RunListener;
import dvdstore.driver.settings.RunPlan;
import dvdstore.report.Millis;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.Tally;
import dvdstore.report.Text;
import dvdstore.report.Totals;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.RunWarnings;
import dvdstore.report.view.RunTables;
import dvdstore.report.view.internal.EventTables;
import dvdstore.report.view.internal.LikeWarnings;
import dvdstore.report.view.internal.MonitorTables;
import dvdstore.report.view.internal.ResultFile;
import dvdstore.report.view.internal.ResultTables;
import dvdstore.report.view.internal.Table;
import dvdstore.store.internal.Schemas;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A run on the terminal: a line for every ten seconds, and the result. */
public class RunConsole implements RunListener {
    private static final int LINE_EVERY = 10;

    private Totals interval = new Totals(RunPlan.CALLS);
    private int intervalSeconds;
    private int plannedSeconds;
    private int seconds;

    @Override
    public void note(String message) {
        System.err.println(message);
    }

    @Override
    public void started(RunInfo info, ResultFolder folder) throws IOException {
        plannedSeconds = info.plannedSeconds();
        boolean autoWarmup = "auto".equals(info.settings().get("warmup"));
        int users = info.targets().stream().mapToInt(RunInfo.Target::threads).sum();
        Object warmup = autoWarmup
                ? "until steady (at most " + info.warmupSeconds() + " s)"
                : info.settings().get("warmup");
        System.err.println("Driving " + Text.counted(users, "user") + " on "
                + Text.counted(info.targets().size(), "target") + ": warm-up " + warmup + ", measuring "
                + info.settings().get("duration") + (autoWarmup ? "" : " from " + info.start()) + ", into "
                + folder.path());
        List<Finding> advice = new ArrayList<>();
        for (RunInfo.Target target : info.targets()) {
            Map<String, Object> data = target.manifest();
            if (Schemas.isOriginal(data)) {
                Finding original = Kind.ORIGINAL_STORE.of(data.get("stores"), data.get("size"), Schemas.of(data));
                advice.add(original.about(Finding.Scope.TARGET, target.name()));
            }
        }
        advice.addAll(RunWarnings.read(folder, info).start());
        ResultEnding.few(LikeWarnings.of(advice)).forEach(this::note);
    }

    @Override
    public void second(List<Second> targets, List<Resources.Sample> samples) {
        targets.forEach(interval::add);
        intervalSeconds++;
        int end = targets.get(0).elapsed() + 1;
        seconds++;
        // The warm-up's elapsed seconds are negative, and unknown if it is automatic.
        int shown = end <= 0 ? seconds : end;
        if (shown % LINE_EVERY == 0 || end == 0 || end == plannedSeconds) {
            Millis millis = Millis.of(interval.orderTimes());
            System.err.printf(
                    Locale.ROOT,
                    "%-9s %6d s  %11s OPM   p50 %9s   p99 %9s   errors %d%n",
                    end <= 0 ? "warm-up" : "measuring",
                    shown,
                    Text.count(60.0 * interval.tally().get(Tally.Orders.COMPLETED) / intervalSeconds),
                    Text.withUnit(millis.p50(), "ms"),
                    Text.withUnit(millis.p99(), "ms"),
                    interval.tally().get(Tally.Orders.FAILED));
            interval = new Totals(RunPlan.CALLS);
            intervalSeconds = 0;
        }
    }

    static void printResult(Result result, Path folder) throws IOException {
        Stream.of(
                        ResultTables.calls(result),
                        ResultTables.groups(result),
                        ResultTables.targets(result),
                        ResultTables.steps(result),
                        ResultTables.limits(result),
                        ResultTables.stalls(result),
                        ResultTables.errors(result),
                        ResultTables.resources(result),
                        MonitorTables.disks(result))
                .forEach(RunConsole::print);
        for (Result.Event event : result.events()) {
            System.out.println((RunTables.story(event) + " " + MonitorTables.story(event)).strip());
            if (event.targets().size() > 1) {
                System.out.println(EventTables.impact(event).printed().text());
            }
            print(event.targets().size() > 1 ? EventTables.byTarget(event) : EventTables.impact(event));
        }
        MonitorTables.eachBottleneck(result).forEach(System.out::println);
        System.out.println("Audit: " + RunTables.audit(result) + ".");
        ResultFile.Summary saved = ResultFile.Summary.read(new ResultFolder(folder));
        ResultEnding.print(saved.answer(), saved.folded(), folder);
    }

    /** With an empty line behind it, unless it has no rows. */
    static void print(Table<?> table) {
        if (!table.isEmpty()) {
            System.out.println(table.printed().text() + System.lineSeparator());
        }
    }

    /** @deprecated takes bare sentences, so it has to guess which are alike */
    @Deprecated
    public static void printEnd(String answer, List<String> warnings, Path folder) {
        ResultEnding.print(answer, LikeWarnings.ofSaved(warnings), folder);
    }
}
