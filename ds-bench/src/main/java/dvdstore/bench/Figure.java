package dvdstore.bench;

import dvdstore.report.Sweep;
import dvdstore.report.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One figure of ds and of its baseline, taken in turn round after round. */
record Figure(String what, String unit, String oursName, String baselineName, List<Round> rounds) {
    record Round(double ours, double baseline) {}

    Figure(String what, String unit, String oursName, String baselineName) {
        this(what, unit, oursName, baselineName, new ArrayList<>());
    }

    void add(double ours, double baseline) {
        rounds.add(new Round(ours, baseline));
    }

    /** The medians. Each ratio is taken within its round, so that a slow spell of the machine cancels out. */
    void print() {
        Sweep.Spread ratio = Sweep.Spread.of(rounds.stream().mapToDouble(round -> round.ours / round.baseline));
        String ours = oursName + " " + median(rounds, Round::ours, unit);
        String baseline = baselineName + " " + median(rounds, Round::baseline, unit);
        Lab.say("%-34s %s, %s: %.2f x (%.2f to %.2f)", what, ours, baseline, ratio.median(), ratio.min(), ratio.max());
    }

    static <T> String median(List<T> rounds, ToDoubleFunction<T> value, String unit) {
        return Text.withUnit(Sweep.Spread.of(rounds.stream().mapToDouble(value)).median(), unit);
    }
}
