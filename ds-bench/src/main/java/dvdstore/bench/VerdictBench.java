package dvdstore.bench;

import dvdstore.bench.Scoreboard.Check;
import dvdstore.report.Events;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.analysis.internal.Repeats;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.analysis.internal.RunAnswer;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.internal.Conclusion;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Steady;
import dvdstore.report.internal.Subject;
import dvdstore.report.view.internal.Analyses;
import dvdstore.statistics.internal.Uncertain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import org.apache.commons.io.file.PathUtils;

/** How often each verdict is right, on simulated runs that go through the same files and analysis as real ones. */
final class VerdictBench {
    private static final int BASELINE = 300;
    private static final int EVENT = 60;
    private static final int AFTER = 120;
    private static final List<Quantity> FIGURES = List.of(Quantity.OPM, Quantity.MEAN, Quantity.P95, Quantity.P99);

    private final Scoreboard scores = new Scoreboard();
    private final RandomGenerator random = new SplittableRandom(1);

    /** @param rounds how many runs of each kind each lab makes */
    Scoreboard run(List<SimulatedLab> labs, int rounds) throws IOException {
        for (SimulatedLab lab : labs) {
            List<RunSummary> level = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                level.add(levelRun(lab));
                step(lab);
                event(lab, 2, 1);
                event(lab, 1, 1.25);
            }
            new RepeatBench(scores, random, lab, level).run();
        }
        return scores;
    }

    private RunSummary levelRun(SimulatedLab lab) throws IOException {
        RunAnalysis run = analyse(lab, BASELINE, second -> 1, false);
        Boolean steady = run.result().steady().verdict();
        scores.add(Check.FALSE_NOT_STEADY, lab, Objects.equals(steady, false));
        scores.add(Check.STEADY_FOUND, lab, Objects.equals(steady, true));
        for (Quantity quantity : FIGURES) {
            Uncertain figure = new Repeats(List.of(run.summary()), false).estimate(Subject.RUN, quantity);
            if (!lab.open() || quantity != Quantity.OPM) {
                Check ofTime = quantity == Quantity.MEAN ? Check.RUN_MEAN_COVERED : Check.RUN_PERCENTILE_COVERED;
                scores.addFigure(
                        quantity == Quantity.OPM ? Check.RUN_OPM_COVERED : ofTime, lab, figure, lab.truth(quantity));
            }
        }
        return run.summary();
    }

    /** OPM moves by a fifth, up or down; at a set rate, the response time does. */
    private void step(SimulatedLab lab) throws IOException {
        int at = random.nextInt(BASELINE / 5, BASELINE * 4 / 5);
        double factor = random.nextBoolean() ? 0.8 : 1.2;
        Steady steady = analyse(lab, BASELINE, second -> second < at ? 1 : lab.open() ? factor : 1 / factor, false)
                .result()
                .steady();
        scores.add(Check.FALSE_STEADY, lab, Objects.equals(steady.verdict(), true));
        if (lab.ordersPerSecond() >= 20) {
            scores.add(Check.STEP_FOUND, lab, Objects.equals(steady.verdict(), false));
            scores.add(
                    Check.STEP_PLACED,
                    lab,
                    steady.shifts().stream().anyMatch(shift -> Math.abs(shift.start() - at) <= 10));
        }
    }

    /** Orders take so many times as long during the event, and after it. */
    private void event(SimulatedLab lab, double during, double after) throws IOException {
        int end = BASELINE + EVENT;
        Result.Event event = analyse(
                        lab, end + AFTER, second -> second < BASELINE ? 1 : second < end ? during : after, true)
                .result()
                .events()
                .get(0);
        judge(lab, event.during(), during);
        judge(lab, event.after(), after);
        if (during == 2) {
            scores.add(
                    Check.DOUBLING_FOUND,
                    lab,
                    event.during().change(Figure.MEAN).conclusion() == Conclusion.HIGHER);
        }
        boolean recovered = Double.isFinite(event.recoverySeconds());
        if (after == 1) {
            scores.add(
                    Check.FALSE_NOT_RECOVERED,
                    lab,
                    RunAnswer.of(event).figures().get("stayedLow") != null);
            scores.add(Check.RECOVERY_FOUND, lab, recovered);
        } else if (!lab.open()) {
            scores.add(Check.FALSE_RECOVERED, lab, recovered);
        }
    }

    private void judge(SimulatedLab lab, Result.Period period, double slowness) {
        for (var figure : EnumSet.range(lab.open() ? Figure.MEAN : Figure.OPM, Figure.P99)) {
            Quantity quantity = figure.quantity();
            boolean isPercentile = quantity == Quantity.P95 || quantity == Quantity.P99;
            scores.addChange(
                    isPercentile ? Check.EVENT_PERCENTILE_COVERED : Check.EVENT_COVERED,
                    Check.FALSE_EVENT_DIFFERENCE,
                    lab,
                    period.change(figure),
                    quantity == Quantity.OPM ? 1 / slowness : slowness);
        }
    }

    private RunAnalysis analyse(SimulatedLab lab, int seconds, IntToDoubleFunction slowness, boolean withEvent)
            throws IOException {
        Path path = Files.createTempDirectory("verdicts");
        try {
            ResultFolder folder = lab.write(path, seconds, slowness, random);
            if (withEvent) {
                Events.add(
                        folder,
                        folder.info().start(),
                        new Events.Event("event", BASELINE, BASELINE + EVENT, "", null, ""));
            }
            return Analyses.ofRun(folder);
        } finally {
            PathUtils.deleteDirectory(path);
        }
    }
}
