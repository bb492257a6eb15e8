package dvdstore.bench;

import dvdstore.report.internal.Change;
import dvdstore.report.internal.Conclusion;
import dvdstore.report.view.internal.Table;
import dvdstore.statistics.internal.Uncertain;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Counts how often each thing was said, in all and in each simulated lab. */
final class Scoreboard {
    /** With the shares, in percent, between which it should lie. */
    enum Check {
        RUN_OPM_COVERED(93, 99),
        RUN_MEAN_COVERED(93, 99),
        RUN_PERCENTILE_COVERED(93, 99),
        EVENT_COVERED(93, 99),
        EVENT_PERCENTILE_COVERED(93, 99),
        PAIR_COVERED(93, 99),
        REPEATS_COVERED(93, 99),
        REPEATS_CHANGE_COVERED(93, 99),
        AUTO_COVERED(93, 99),
        FALSE_EVENT_DIFFERENCE(0, 6),
        FALSE_PAIR_DIFFERENCE(0, 6),
        FALSE_REPEATS_DIFFERENCE(0, 6),
        FALSE_AUTO_DIFFERENCE(0, 6),
        FALSE_NOT_STEADY(0, 6),
        FALSE_NOT_RECOVERED(0, 6),
        FALSE_SAME(0, 2),
        FALSE_STEADY(0, 2),
        FALSE_RECOVERED(0, 2),
        STEP_FOUND(95, 100),
        STEP_PLACED(95, 100),
        DOUBLING_FOUND(95, 100),
        STEADY_FOUND(0, 100),
        RECOVERY_FOUND(0, 100);

        final int least;
        final int most;

        Check(int least, int most) {
            this.least = least;
            this.most = most;
        }
    }

    private final Map<Check, Map<SimulatedLab, DoubleSummaryStatistics>> counts = new EnumMap<>(Check.class);

    void add(Check check, SimulatedLab lab, boolean happened) {
        counts.computeIfAbsent(check, key -> new LinkedHashMap<>())
                .computeIfAbsent(lab, key -> new DoubleSummaryStatistics())
                .accept(happened ? 100 : 0);
    }

    void addFigure(Check covered, SimulatedLab lab, Uncertain figure, double truth) {
        add(covered, lab, figure.low(Uncertain.CONFIDENCE) <= truth && truth <= figure.high(Uncertain.CONFIDENCE));
    }

    /** @param truth the real ratio. A change without an interval covers nothing. */
    void addChange(Check covered, Check falseDifference, SimulatedLab lab, Change change, double truth) {
        add(
                covered,
                lab,
                change.lowPercent() <= Change.percent(truth) && Change.percent(truth) <= change.highPercent());
        if (truth == 1) {
            add(falseDifference, lab, change.conclusion().isDifference());
        } else {
            add(Check.FALSE_SAME, lab, change.conclusion() == Conclusion.SAME);
        }
    }

    DoubleSummaryStatistics percent(Check check, Predicate<SimulatedLab> wanted) {
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        counts.getOrDefault(check, Map.of())
                .forEach((lab, own) -> all.combine(wanted.test(lab) ? own : new DoubleSummaryStatistics()));
        return all;
    }

    /** In all, for each rate, and for each trouble. */
    String text() {
        Table<Check> table = new Table<>("", counts.keySet())
                .text("what", check -> check.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .text("reach", check -> check.least + " to " + check.most)
                .count("cases", check -> (double) percent(check, lab -> true).getCount());
        BiConsumer<String, Predicate<SimulatedLab>> add = (name, wanted) -> table.percent(name, check -> {
            DoubleSummaryStatistics cases = percent(check, wanted);
            return cases.getSum() / cases.getCount();
        });
        add.accept("all", lab -> true);
        add.accept("closed", lab -> !lab.open());
        add.accept("open", SimulatedLab::open);
        counts.values().stream()
                .flatMap(labs -> labs.keySet().stream())
                .map(SimulatedLab::ordersPerSecond)
                .distinct()
                .forEach(rate -> add.accept(rate + "/s", lab -> lab.ordersPerSecond() == rate));
        Stream.of(SimulatedLab.Trouble.values())
                .forEach(trouble -> add.accept(
                        trouble.name().toLowerCase(Locale.ROOT).replace('_', ' '), lab -> lab.trouble() == trouble));
        return table.printed().text();
    }
}
