package dvdstore.report.analysis.internal;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** The values of a histogram as a short list. Adding that to many histograms is far quicker than adding the histogram. */
final class Times {
    private long[] micros = new long[16];
    private long[] counts = new long[16];
    private int size;

    Times(Histogram histogram) {
        for (HistogramIterationValue value : histogram.recordedValues()) {
            if (size == micros.length) {
                micros = Arrays.copyOf(micros, 2 * size);
                counts = Arrays.copyOf(counts, 2 * size);
            }
            micros[size] = value.getValueIteratedTo();
            counts[size++] = value.getCountAtValueIteratedTo();
        }
    }

    void addTo(Histogram sum, long weight) {
        for (int i = 0; i < size; i++) {
            sum.recordValueWithCount(micros[i], counts[i] * weight);
        }
    }

    long count() {
        return Arrays.stream(counts, 0, size).sum();
    }

    double meanMillis() {
        return IntStream.range(0, size)
                        .mapToDouble(i -> (double) micros[i] * counts[i])
                        .sum()
                / count()
                / 1_000;
    }

    double millisAt(double percentile) {
        double left = count() * percentile / 100;
        for (int i = 0; i < size; i++) {
            left -= (double) counts[i];
            if (left <= 0) {
                return micros[i] / 1_000.0;
            }
        }
        return Double.NaN;
    }
}
