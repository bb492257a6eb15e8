package dvdstore.report.view.internal;

import dvdstore.report.Text;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.statistics.internal.Uncertain;
import org.jspecify.annotations.Nullable;

/**
 * A table's cell: words, or a figure with its interval.
 *
 * @param words of a figure, how it is shown if that is more than its number
 * @param format null for words
 * @param low the end of its interval, in its own unit; NaN for none. Likewise the high end.
 */
public record Cell(String words, @Nullable Format format, double value, double low, double high) {
    public enum Format {
        FIGURE,
        COUNT,
        PLAIN,
        PERCENT,
        CHANGE;

        private String print(double value) {
            return switch (this) {
                case FIGURE -> Text.figure(value);
                case PERCENT -> Text.percent(value);

                case COUNT -> Text.count(value);
                case PLAIN -> Text.plain(value);
                case CHANGE -> Text.change(value);
            };
        }
    }

    public static final Cell UNKNOWN = of(Format.FIGURE, Double.NaN);

    public static Cell of(Object words) {
        return new Cell(words.toString(), null, Double.NaN, Double.NaN, Double.NaN);
    }

    public static Cell of(Format format, double value) {
        return new Cell("", format, value, Double.NaN, Double.NaN);
    }

    static Cell of(double value, double low, double high) {
        return new Cell("", Format.FIGURE, value, low, high);
    }

    static Cell of(Uncertain figure) {
        return of(figure.value(), figure.low(Uncertain.CONFIDENCE), figure.high(Uncertain.CONFIDENCE));
    }

    public static Cell figure(double value) {
        return of(Format.FIGURE, value);
    }

    public static Cell of(Change change) {
        String shown = Double.isFinite(change.changePercent()) ? Intervals.ofChange(change) : "";
        return new Cell(shown, Format.CHANGE, change.changePercent(), change.lowPercent(), change.highPercent());
    }

    public static Cell of(Row row, Quantity quantity) {
        Row.Interval interval = row.interval(quantity);
        double value = row.value(quantity);
        String shown = quantity.isChange() ? of(row.change(quantity)).words : Intervals.ofFigure(value, interval);
        return new Cell(Double.isFinite(value) ? shown : "", Format.FIGURE, value, interval.low(), interval.high());
    }

    public static Cell conclusion(Change change) {
        return Double.isFinite(change.changePercent()) ? of(Intervals.conclusion(change)) : UNKNOWN;
    }

    public boolean isNumber() {
        return Double.isFinite(value);
    }

    boolean hasMargin() {
        return isNumber() && Double.isFinite(high - low);
    }

    String unit() {
        return isNumber() && (format == Format.PERCENT || format == Format.CHANGE) ? "%" : "";
    }

    /** For a spreadsheet: the digits that the page shows. */
    String bare(double number) {
        return isNumber() && Double.isFinite(number) && format != null
                ? format.print(number).replaceAll("[+,%]", "")
                : "";
    }

    String text() {
        return format == null || !words.isEmpty() ? words : format.print(value);
    }

    String typeset() {
        return isNumber() ? Intervals.typeset(text()).replace('x', '×') : text();
    }

    /** The figure as it was measured, where the cell shows it rounded or as its runs; else null. */
    public @Nullable String measured() {
        return format != null && isNumber() && !words.isEmpty() ? format.print(value) : null;
    }
}
