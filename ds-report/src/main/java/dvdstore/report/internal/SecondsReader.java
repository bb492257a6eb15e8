package dvdstore.report.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Csv;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.Tally;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MappingIterator;

/** Reads back what {@link SecondsWriter} wrote, as far as both files hold whole seconds. */
public final class SecondsReader implements Closeable {
    private static final Histogram NOT_READ = Second.histogram();

    private final ResultFolder folder;
    private final RunInfo info;
    private final boolean withTimes;
    private final MappingIterator<Map<String, String>> rows;
    private final InputStream logFile;
    private final HistogramLogReader log;
    private final Map<String, Histogram> times = new LinkedHashMap<>();
    private final Map<Integer, Histogram> carried = new TreeMap<>();
    private List<Second> last = List.of();
    private int elapsed;

    /** @param withTimes whether to read the histograms too, which is most of the cost */
    public SecondsReader(ResultFolder folder, RunInfo info, boolean withTimes) throws IOException {
        this.folder = folder;
        this.info = info;
        this.withTimes = withTimes;
        try {
            rows = Csv.rows(folder.timeline());
        } catch (JacksonException e) {
            throw new ResultException(folder.timeline(), e);
        }
        logFile = WholeLines.open(folder.latencies());
        log = new HistogramLogReader(logFile);
        elapsed = -info.warmupSeconds();
    }

    /** The next second of every target; empty at the end. */
    public List<Second> next() {
        List<Second> seconds = new ArrayList<>();
        for (int target = 0; target < info.targets().size(); target++) {
            try {
                if (!rows.hasNextValue() || (withTimes && !readTimes())) {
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

    /** The next second, which the timeline is known to have. */
    public List<Second> require() {
        List<Second> seconds = next();
        if (seconds.isEmpty()) {
            throw new ResultException(
                    folder.latencies() + " ends at second " + elapsed + ", before its run did.",
                    "Put back the whole file.");
        }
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
    private boolean readTimes() {
        times.clear();
        carried.clear();
        try {
            while (!times.containsKey(SecondsWriter.ORDER)
                    && log.nextIntervalHistogram() instanceof Histogram interval) {
                String call = interval.getTag().substring(interval.getTag().indexOf('/') + 1);
                if (call.equals(SecondsWriter.CARRIED)) {
                    // A second can have thousands of these, after a long backlog.
                    int age = (int) ((interval.getEndTimeStamp() - interval.getStartTimeStamp()) / 1_000) - 1;
                    carried.computeIfAbsent(age, key -> Second.sparseHistogram())
                            .add(interval);
                } else {
                    times.put(call, interval);
                }
            }
        } catch (RuntimeException e) {
            throw new ResultException(folder.latencies(), e);
        }
        return times.containsKey(SecondsWriter.ORDER);
    }

    @Override
    public void close() throws IOException {
        try (logFile) {
            rows.close();
        }
    }
}
