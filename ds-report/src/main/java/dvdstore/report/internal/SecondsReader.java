package dvdstore.report.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Csv;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.Tally;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MappingIterator;

/** Reads back what {@link SecondsWriter} wrote, as far as both files hold whole seconds. */
public final class SecondsReader implements Closeable {
    private static final Histogram NOT_READ = Second.histogram();

    private final ResultFolder folder;
    private final RunInfo info;
    private final boolean withTimes;
    private final MappingIterator<Map<String, String>> rows;
    private final BufferedReader log;
    private final Map<String, Histogram> times = new LinkedHashMap<>();
    private final Map<Integer, Histogram> carried = new TreeMap<>();
    private List<Second> last = List.of();
    private int elapsed;

    /** @param withTimes whether to decode the histograms, which is most of the cost */
    public SecondsReader(ResultFolder folder, RunInfo info, boolean withTimes) throws IOException {
        this.folder = folder;
        this.info = info;
        this.withTimes = withTimes;
        try {
            rows = Csv.rows(folder.timeline());
        } catch (JacksonException e) {
            throw new ResultException(folder.timeline(), e);
        }
        log = WholeLines.reader(folder.latencies());
        elapsed = -info.warmupSeconds();
    }

    /** The next second of every target; empty at the end. */
    public List<Second> next() throws IOException {
        List<Second> seconds = new ArrayList<>();
        for (int target = 0; target < info.targets().size(); target++) {
            try {
                if (!rows.hasNextValue() || !readTimes()) {
                    return List.of();
                }
                seconds.add(second(target, rows.nextValue()));
            } catch (JacksonException | IllegalArgumentException e) {
                throw new ResultException(folder.timeline(), e);
            }
        }
        elapsed++;
        last = seconds;
        return seconds;
    }

    private Second second(int target, Map<String, String> row) {
        if (Integer.parseInt(Csv.cell(row, "elapsed")) != elapsed
                || !Csv.cell(row, "target")
                        .equals(Csv.text(info.targets().get(target).name()))) {
            throw new IllegalArgumentException("the row of second " + elapsed + " and target "
                    + info.targets().get(target).name() + " is missing or out of order");
        }
        Tally tally = new Tally(info.calls().size());
        for (Tally.Orders what : Tally.Orders.values()) {
            tally.add(what, Long.parseLong(Csv.cell(row, what.column())));
        }
        for (int call = 0; call < info.calls().size(); call++) {
            for (Tally.Calls what : Tally.Calls.values()) {
                tally.add(
                        call,
                        what,
                        Long.parseLong(
                                Csv.cell(row, SecondsWriter.column(info.calls().get(call), what))));
            }
        }
        Histogram orderTimes = requireNonNullElse(times.remove(SecondsWriter.ORDER), NOT_READ);
        String backlog = row.getOrDefault(SecondsWriter.BACKLOG, "").strip();
        Second second = new Second(
                elapsed,
                target,
                Integer.parseInt(Csv.cell(row, "active_users")),
                tally,
                orderTimes,
                new LinkedHashMap<>(times),
                new TreeMap<>(carried),
                backlog.isEmpty()
                        ? List.of()
                        : Stream.of(backlog.split(" ", -1))
                                .map(Integer::valueOf)
                                .toList());
        return row.containsKey(SecondsWriter.BACKLOG)
                ? second
                : Upgrades.withBacklog(
                        second,
                        info.targets().get(target).rate(),
                        last.isEmpty() ? List.of() : last.get(target).backlog());
    }

    /** Reads up to the next order histogram; false if there is none. */
    private boolean readTimes() throws IOException {
        times.clear();
        carried.clear();
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            if (!line.startsWith("Tag=")) {
                continue;
            }
            try {
                String call = line.substring(line.indexOf('/') + 1, line.indexOf(','));
                if (withTimes) {
                    byte[] encoded = Base64.getDecoder().decode(line.substring(line.lastIndexOf(',') + 1));
                    if (call.equals(SecondsWriter.CARRIED)) {
                        int age = (int) Double.parseDouble(line.split(",", -1)[2]) - 1;
                        carried.put(age, PackedHistogram.decodeFromCompressedByteBuffer(ByteBuffer.wrap(encoded), 0));
                    } else {
                        times.put(call, Histogram.decodeFromCompressedByteBuffer(ByteBuffer.wrap(encoded), 0));
                    }
                }
                if (call.equals(SecondsWriter.ORDER)) {
                    return true;
                }
            } catch (DataFormatException | RuntimeException e) {
                throw new ResultException(folder.latencies(), e);
            }
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        try (log) {
            rows.close();
        }
    }
}
