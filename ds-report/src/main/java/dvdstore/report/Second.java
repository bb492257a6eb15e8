package dvdstore.report;

import java.util.Map;
import org.HdrHistogram.Histogram;

/**
 * One second of one target. Histograms are in microseconds.
 *
 * @param elapsed seconds since the measurement started; negative in the warm-up
 * @param callTimes by call; they cover all seconds since the last one that had any, to keep the log small
 */
public record Second(
        int elapsed, int target, int activeUsers, Tally tally, Histogram orderTimes, Map<String, Histogram> callTimes) {
    /** Call times are closed this often, counted from second 0. */
    public static final int CALL_TIMES_EVERY = 10;

    /** Grows as needed, and is exact to 0.1%. */
    public static Histogram histogram() {
        return new Histogram(3);
    }
}
