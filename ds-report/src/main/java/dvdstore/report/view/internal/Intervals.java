package dvdstore.report.view.internal;

import dvdstore.report.Text;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Figures and changes with their intervals, in ASCII, rounded to the digits that the interval supports. */
final class Intervals {
    /** From here on a change is told as a factor. */
    private static final double FACTOR_PERCENT = 100;

    /** An interval whose ends are further apart than this factor would only distract from "unknown". */
    private static final double WIDEST_SHOWN = 4;

    /** A narrower interval, against its figure, is even enough for a margin to either side. */
    private static final double EVEN_SHARE = 0.1;

    private static final int MOST_REPEATS = 100;

    private Intervals() {}

    /** Such as "1,234 +/- 12" and "390 (210 to 720)". Two runs are just named: they say little of a third. */
    static String ofFigure(double value, Row.Interval interval) {
        double half = (interval.high() - interval.low()) / 2;
        if (interval.runs() == 2 && half > EVEN_SHARE * value) {
            return Text.figure(interval.min()) + " and " + Text.figure(interval.max());
        } else if (!(half > 0)) {
            return Text.figure(value);
        }
        int decimals = Math.min(value >= 100 ? 0 : value >= 10 ? 1 : 2, decimals(Math.min(half, value)));
        return round(value, decimals)
                + (half <= EVEN_SHARE * value
                        ? " +/- " + round(Math.max(half, Math.pow(10, -decimals)), decimals)
                        : " (" + round(interval.low(), decimals) + " to " + round(interval.high(), decimals) + ")");
    }

    /** In a sentence. A table has room for any interval. */
    static boolean isWorthSaying(Row.Interval interval) {
        return interval.high() > interval.low()
                && (interval.runs() == 2 || interval.high() < WIDEST_SHOWN * interval.low());
    }

    /** Such as "-24% (-29 to -18)" and "141 x (110 to 180)". */
    static String ofChange(Change change) {
        if (!isShown(change)) {
            return change.changePercent() < FACTOR_PERCENT
                    ? Text.change(change.changePercent())
                    : factor(change.changePercent()) + " x";
        }
        return change.changePercent() < FACTOR_PERCENT
                ? percent(change.changePercent(), change) + "% (" + range(change) + ")"
                : factors(change, " x");
    }

    /** What follows "higher", "lower", "the same" or "too noisy to tell" in a sentence. */
    static String inSentence(Change change) {
        return switch (change.conclusion()) {
            case HIGHER, LOWER ->
                "by " + (change.changePercent() < FACTOR_PERCENT ? size(change) : "a factor of " + factors(change, ""));
            case SAME -> "(" + range(change) + "%)";
            case UNKNOWN -> "(" + ofChange(change.withoutInterval()) + needs(change, "; ") + ")";
        };
    }

    static String conclusion(Change change) {
        return change.conclusion() + needs(change, ": ");
    }

    private static String needs(Change change, String separator) {
        Integer seconds = change.needsBaselineSeconds();
        Integer runs = change.needsRepeats();
        if (seconds != null) {
            return separator + "needs a baseline of about "
                    + (seconds < 120 ? seconds + " s" : seconds / 60 + " minutes");
        }
        return runs == null
                ? ""
                : separator + "needs " + (runs >= MOST_REPEATS ? "longer runs" : Text.counted(runs, "more repeat"));
    }

    private static boolean isShown(Change change) {
        double width = (100 + change.highPercent()) / (100 + change.lowPercent());
        return change.conclusion().isDifference() || (width > 0 && width < WIDEST_SHOWN);
    }

    private static String range(Change change) {
        return percent(change.lowPercent(), change) + " to " + percent(change.highPercent(), change);
    }

    /** Without signs, the smaller end first. */
    private static String size(Change change) {
        List<String> ends = DoubleStream.of(change.lowPercent(), change.highPercent())
                .boxed()
                .sorted(Comparator.comparingDouble(Math::abs))
                .map(end -> unsigned(end, change))
                .toList();
        return unsigned(change.changePercent(), change) + "% (" + String.join(" to ", ends) + ")";
    }

    private static String percent(double percent, Change change) {
        return (percent < 0 ? "-" : "+") + unsigned(percent, change);
    }

    /** Rounding must not make a fall reach 100%, nor an end that leaves out zero touch it. */
    private static String unsigned(double percent, Change change) {
        double size = percent > -100 && percent < -99.9 ? 99.9 : Math.abs(percent);
        boolean fine = change.marginPercent() < 3 || size < 0.5 || (percent < -99 && percent > -100);
        return round(change.conclusion().isDifference() ? Math.max(size, 0.1) : size, fine ? 1 : 0);
    }

    private static String factors(Change change, String unit) {
        return factor(change.changePercent()) + unit + " (" + factor(change.lowPercent()) + " to "
                + factor(change.highPercent()) + ")";
    }

    private static String factor(double percent) {
        double factor = 1 + percent / 100;
        return round(factor, Math.abs(percent) < 5 ? 2 : factor < 10 ? 1 : 0);
    }

    /** A margin that starts with a 1 or a 2 gets two digits, and any other one. */
    private static int decimals(double margin) {
        return -(int) Math.floor(Math.log10(margin / 3));
    }

    private static String round(double value, int decimals) {
        double step = Math.pow(10, -Math.min(0, decimals));
        double rounded = decimals < 0 ? Math.rint(value / step) * step : value;
        String pattern = "%,." + Math.max(0, decimals) + "f";
        return Double.isFinite(value) ? String.format(Locale.ROOT, pattern, rounded) : Text.UNKNOWN;
    }

    /** With the signs that a page has, and a console may lack. */
    static String typeset(String figure) {
        return figure.replace("+/-", "±").replace('-', '−');
    }
}
