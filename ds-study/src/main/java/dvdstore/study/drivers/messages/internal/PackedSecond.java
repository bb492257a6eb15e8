package dvdstore.study.drivers.messages.internal;

import dvdstore.report.Second;
import dvdstore.report.Tally;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** A {@link Second} with its histograms compressed: small enough to send, and to keep for minutes. */
public record PackedSecond(
        int elapsed,
        int target,
        int activeUsers,
        List<Long> counts,
        String orderTimes,
        Map<String, String> callTimes,
        Map<Integer, String> carried,
        List<Integer> backlog) {

    public static PackedSecond of(Second second) {
        return new PackedSecond(
                second.elapsed(),
                second.target(),
                second.activeUsers(),
                second.tally().counts(),
                pack(second.orderTimes()),
                each(second.callTimes(), PackedSecond::pack),
                each(second.carried(), PackedSecond::pack),
                second.backlog());
    }

    public Second unpack() {
        return new Second(
                elapsed,
                target,
                activeUsers,
                new Tally(counts),
                histogram(orderTimes),
                each(callTimes, PackedSecond::histogram),
                each(carried, PackedSecond::histogram),
                backlog);
    }

    private static <K, A, B> Map<K, B> each(Map<K, A> values, Function<A, B> change) {
        Map<K, B> changed = new LinkedHashMap<>();
        values.forEach((key, value) -> changed.put(key, change.apply(value)));
        return changed;
    }

    private static String pack(Histogram times) {
        ByteBuffer bytes = ByteBuffer.allocate(times.getNeededByteBufferCapacity());
        int length = times.encodeIntoCompressedByteBuffer(bytes);
        return Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.array(), length));
    }

    private static Histogram histogram(String packed) {
        try {
            return Histogram.fromString(packed);
        } catch (DataFormatException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
