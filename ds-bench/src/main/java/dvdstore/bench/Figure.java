package dvdstore.bench;

import dvdstore.report.Sweep;
import dvdstore.report.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** One figure of ds and of its baseline, taken in turn round after round. */
final class Figure {
    private final String what;
    private final String unit;
    private final String oursName;
    private final String baselineName;
    private final List<Double> ours = new ArrayList<>();
    private final List<Double> baseline = new ArrayList<>();

    Figure(String what, String unit, String oursName, String baselineName) {
        this.what = what;
        this.unit = unit;
        this.oursName = oursName;
        this.baselineName = baselineName;
    }

    void add(double oursInRound, double baselineInRound) {
        ours.add(oursInRound);
        baseline.add(baselineInRound);
    }

    /** The medians. Each ratio is taken within its round, so that a slow spell of the machine cancels out. */
    void print() {
        Sweep.Spread ratio = Sweep.Spread.of(
                IntStream.range(0, ours.size()).mapToDouble(round -> ours.get(round) / baseline.get(round)));
        System.out.printf(
                Locale.ROOT,
                "%-34s %s %s, %s %s: %.2f x (%.2f to %.2f)%n",
                what,
                oursName,
                median(ours, unit),
                baselineName,
                median(baseline, unit),
                ratio.median(),
                ratio.min(),
                ratio.max());
    }

    static String median(List<Double> values, String unit) {
        return Text.withUnit(
                Sweep.Spread.of(values.stream().mapToDouble(value -> value)).median(), unit);
    }
}
