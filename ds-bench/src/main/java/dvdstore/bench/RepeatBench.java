package dvdstore.bench;

import dvdstore.bench.Scoreboard.Check;
import dvdstore.report.analysis.internal.Repeats;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Subject;
import dvdstore.statistics.internal.Uncertain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The verdicts on pairs of runs, and on points with repeats. A repeat is the lab's truth times an error of its own, since
 * whole runs differ by more than their seconds show.
 */
record RepeatBench(Scoreboard scores, RandomGenerator random, SimulatedLab lab, List<RunSummary> level) {
    private static final int POINTS_FOR_EACH_RUN = 20;
    private static final int LIMIT = 10;

    void run() {
        Quantity lead = lab.open() ? Quantity.P95 : Quantity.OPM;
        for (int n = 1; n < level.size(); n++) {
            Change pair = change(
                    new Repeats(List.of(level.get(n - 1)), false), new Repeats(List.of(level.get(n)), false), lead);
            scores.addChange(Check.PAIR_COVERED, Check.FALSE_PAIR_DIFFERENCE, lab, pair, 1);
        }
        for (int n = 0; n < POINTS_FOR_EACH_RUN * level.size(); n++) {
            double spread = random.nextDouble(0.005, 0.06);
            int count = random.nextInt(2, 7);
            double truth = n % 4 == 0 ? 0.8 : 1;
            Repeats first = new Repeats(
                    Stream.generate(() -> run(1, spread)).limit(count).toList(), false);
            Repeats second = new Repeats(
                    Stream.generate(() -> run(truth, spread)).limit(count).toList(), false);
            scores.addFigure(Check.REPEATS_COVERED, lab, first.estimate(Subject.RUN, lead), 1);
            scores.addChange(
                    Check.REPEATS_CHANGE_COVERED,
                    Check.FALSE_REPEATS_DIFFERENCE,
                    lab,
                    change(first, second, lead),
                    truth);
            automatic(spread, lead);
        }
    }

    private void automatic(double spread, Quantity lead) {
        Repeats first = new Repeats(new ArrayList<>(), true);
        Repeats second = new Repeats(new ArrayList<>(), true);
        while (first.runs().size() < 3 || (first.runs().size() < LIMIT && !(first.isPrecise() && second.isPrecise()))) {
            first.runs().add(run(1, spread));
            second.runs().add(run(1, spread));
        }
        scores.addChange(Check.AUTO_COVERED, Check.FALSE_AUTO_DIFFERENCE, lab, change(first, second, lead), 1);
    }

    private RunSummary run(double truth, double spread) {
        Uncertain figure = Uncertain.single(truth * Math.exp(spread * random.nextGaussian()));
        return level.get(0).with(Subject.RUN, Map.of(Quantity.OPM, figure, Quantity.P95, figure));
    }

    private static Change change(Repeats first, Repeats second, Quantity quantity) {
        return second.against(first, Subject.RUN, Subject.RUN, quantity, Uncertain.CONFIDENCE);
    }
}
