package dvdstore.report.format.internal;

import dvdstore.report.Millis;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** The values of a histogram as a short list. A second fills few of its thousands of slots, so this is far quicker. */
public final class Times {
    public static final Times NONE = new Times(new int[0], new long[0], 0);

    /** The {@link Slots} that are not empty, in rising order. */
    private final int[] slots;

    private final long[] counts;
    private final long count;

    Times(int[] slots, long[] counts, long count) {
        this.slots = slots;
        this.counts = counts;
        this.count = count;
    }

    public static Times of(Histogram histogram) {
        TimesSum sum = new TimesSum();
        histogram
                .recordedValues()
                .forEach(value -> sum.add(Slots.of(value.getValueIteratedTo()), value.getCountAtValueIteratedTo()));
        return sum.times();
    }

    public void addTo(Histogram sum, long weight) {
        // From the top, so that it grows only once.
        for (int i = slots.length - 1; i >= 0; i--) {
            sum.recordValueWithCount(Slots.highest(slots[i]), counts[i] * weight);
        }
    }

    void addTo(long[] bySlot, long weight) {
        for (int i = 0; i < slots.length; i++) {
            bySlot[slots[i]] += counts[i] * weight;
        }
    }

    /** One that grows as needed. */
    Histogram histogram() {
        Histogram histogram = new Histogram(Math.max(2, Slots.highest(lastSlot())), Slots.DIGITS);
        histogram.setAutoResize(true);
        addTo(histogram, 1);
        return histogram;
    }

    int lastSlot() {
        return slots.length == 0 ? 0 : slots[slots.length - 1];
    }

    public long count() {
        return count;
    }

    /** Exactly what {@link Millis#of} gives, ten times as fast. A report asks for each point of each chart line. */
    public Millis millis() {
        double scale = count == 0 ? Double.NaN : 0.001;
        double sum = 0;
        for (int i = 0; i < slots.length; i++) {
            sum += Slots.middle(slots[i]) * (double) counts[i];
        }
        return new Millis(
                sum / count * scale,
                microsAt(50) * scale,
                microsAt(95) * scale,
                microsAt(99) * scale,
                microsAt(99.9) * scale,
                Slots.highest(lastSlot()) * scale);
    }

    private long microsAt(double percentile) {
        // As in the library, rounding must not lift a whole rank to the next.
        long rank = (long) Math.ceil(Math.nextDown(percentile) * count / 100);
        long reached = 0;
        for (int i = 0; i < slots.length; i++) {
            reached += counts[i];
            if (reached >= rank) {
                return Slots.highest(slots[i]);
            }
        }
        return 0;
    }

    /** With each time at the top of its slot. */
    public double meanMillis() {
        return meanMicros() / 1_000;
    }

    private double meanMicros() {
        double sum = 0;
        for (int i = 0; i < slots.length; i++) {
            sum += (double) Slots.highest(slots[i]) * counts[i];
        }
        return sum / count;
    }

    /** Of one order's time, against the square of the mean. */
    public double relativeVariance() {
        double mean = meanMicros();
        return IntStream.range(0, slots.length)
                        .mapToDouble(i -> counts[i] * Math.pow(Slots.highest(slots[i]) / mean - 1, 2))
                        .sum()
                / count;
    }

    /** The times that these shares of the orders exceed. The shares must fall. */
    public double[] millisAt(double[] tails) {
        double[] millis = new double[tails.length];
        long reached = 0;
        for (int n = 0, i = 0; n < tails.length; n++) {
            long rank = Math.max(1, (long) Math.ceil(count * (1 - tails[n])));
            for (; i < slots.length && reached < rank; i++) {
                reached += counts[i];
            }
            millis[n] = i == 0 ? Double.NaN : Slots.highest(slots[i - 1]) / 1_000.0;
        }
        return millis;
    }
}
