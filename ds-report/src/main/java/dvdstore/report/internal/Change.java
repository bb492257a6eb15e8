package dvdstore.report.internal;

import dvdstore.report.Comparison;

/**
 * A figure against its baseline.
 *
 * @param marginPercent half the width of the 95% confidence interval; NaN if there is too little to tell
 */
public record Change(double changePercent, double marginPercent, Comparison.Verdict verdict) {
    public static final Change UNKNOWN = of(Double.NaN, Double.NaN);

    public static Change of(double percent, double margin) {
        if (!Double.isFinite(percent) || !Double.isFinite(margin)) {
            return new Change(percent, Double.NaN, Comparison.Verdict.TOO_LITTLE_DATA);
        }
        Comparison.Verdict direction = percent > 0 ? Comparison.Verdict.HIGHER : Comparison.Verdict.LOWER;
        // Figures are kept to three decimals, so a smaller change is rounding.
        return new Change(percent, margin, Math.abs(percent) > margin + 1e-3 ? direction : Comparison.Verdict.UNCLEAR);
    }
}
