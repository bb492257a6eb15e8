package dvdstore.report.internal;

import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogScanner;

/** Reads {@code latency.hlog}, one second of one target at a time. Histograms that are not wanted are not decoded. */
final class LatencyLog {
    /** See {@link Second}. */
    record Entry(Histogram orderTimes, Map<String, Histogram> callTimes, Map<Integer, Histogram> carried) {}

    private final HistogramLogScanner scanner;
    private final boolean withCarried;

    LatencyLog(InputStream file, boolean withCarried) {
        scanner = new HistogramLogScanner(file);
        this.withCarried = withCarried;
    }

    /** Empty if the log has no further whole second. */
    Optional<Entry> next() {
        Lines lines = new Lines();
        scanner.process(lines);
        return Optional.ofNullable(lines.times.remove(SecondsWriter.ORDER))
                .map(orderTimes -> new Entry(orderTimes, lines.times, lines.carried));
    }

    /** Each method answers whether to stop, which is at the next order histogram. */
    private final class Lines implements HistogramLogScanner.EventHandler {
        private final Map<String, Histogram> times = new LinkedHashMap<>();
        private final Map<Integer, Histogram> carried = new TreeMap<>();

        @Override
        public boolean onHistogram(
                String tag, double start, double seconds, HistogramLogScanner.EncodableHistogramSupplier encoded) {
            String call = tag.substring(tag.indexOf('/') + 1);
            try {
                if (!call.equals(SecondsWriter.CARRIED)) {
                    times.put(call, (Histogram) encoded.read());
                } else if (withCarried) {
                    // A second can have thousands of these, after a long backlog.
                    carried.computeIfAbsent((int) Math.round(seconds) - 1, age -> Second.sparseHistogram())
                            .add((Histogram) encoded.read());
                }
            } catch (DataFormatException e) {
                throw new IllegalArgumentException(e);
            }
            return call.equals(SecondsWriter.ORDER);
        }

        /** A line that lacks a field ends the log. The caller knows how many seconds there must be. */
        @Override
        public boolean onException(Throwable error) {
            if (error instanceof NoSuchElementException) {
                return true;
            }
            throw error instanceof RuntimeException unchecked ? unchecked : new IllegalArgumentException(error);
        }

        @Override
        public boolean onComment(String comment) {
            return false;
        }

        @Override
        public boolean onBaseTime(double epochSeconds) {
            return false;
        }

        @Override
        public boolean onStartTime(double epochSeconds) {
            return false;
        }
    }
}
