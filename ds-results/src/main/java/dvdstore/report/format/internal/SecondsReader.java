package dvdstore.report.format.internal;

import dvdstore.report.Csv;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.Tally;
import dvdstore.report.io.internal.CsvRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Reads back what {@link SecondsWriter} wrote, as far as both files hold whole seconds. */
public final class SecondsReader implements Closeable {
    /** How much of a second to read. The histograms are most of the cost. */
    public enum Detail {
        COUNTS,
        /** The counts of those seconds whose histograms the log has too. */
        LOGGED_COUNTS,
        ALL
    }

    private static final LatencyLog.Entry NOT_READ = new LatencyLog.Entry(Times.NONE, Map.of(), Map.of());
    private static final Histogram NO_TIMES = Second.histogram();
    private static final Tally.Orders[] ORDER_COUNTS = Tally.Orders.values();
    private static final Tally.Calls[] CALL_COUNTS = Tally.Calls.values();

    private final ResultFolder folder;
    private final RunInfo info;
    private final Detail detail;
    private final CsvRows rows;
    private final LatencyLog log;
    private final List<String> names;

    /** Those of the orders, then those of each call. */
    private final List<String> countColumns;

    private List<Second> last = List.of();
    private int elapsed;

    public SecondsReader(ResultFolder folder, RunInfo info, Detail detail) throws IOException {
        this.folder = folder;
        this.info = info;
        this.detail = detail;
        try {
            rows = new CsvRows(folder.timeline());
        } catch (IllegalArgumentException e) {
            throw new ResultException(folder.timeline(), e);
        }
        log = new LatencyLog(folder.latencies(), detail == Detail.ALL);
        names = info.targets().stream().map(target -> Csv.text(target.name())).toList();
        Stream<String> ofCalls = info.calls().stream()
                .flatMap(call -> Stream.of(CALL_COUNTS).map(what -> SecondsWriter.column(call, what)));
        countColumns = Stream.concat(Stream.of(ORDER_COUNTS).map(Tally.Orders::column), ofCalls)
                .toList();
        elapsed = -info.warmupSeconds();
    }

    /** The next second of every target; empty at the end. */
    public List<Second> next() {
        List<Second> seconds = new ArrayList<>();
        for (int target = 0; target < info.targets().size(); target++) {
            try {
                Optional<LatencyLog.Entry> times = rows.next() ? readTimes() : Optional.empty();
                if (times.isEmpty()) {
                    return List.of();
                }
                seconds.add(second(target, times.get()));
            } catch (IllegalArgumentException e) {
                throw new ResultException(folder.timeline(), e);
            }
        }
        elapsed++;
        last = List.copyOf(seconds);
        return seconds;
    }

    /** The next second, which the timeline is known to have. */
    public List<Second> require() {
        List<Second> seconds = next();
        if (seconds.isEmpty()) {
            throw log.endsAt(elapsed);
        }
        return seconds;
    }

    private Second second(int target, LatencyLog.Entry times) {
        RunInfo.Target asked = info.targets().get(target);
        if (rows.integer("elapsed") != elapsed || !rows.text("target").equals(names.get(target))) {
            throw new IllegalArgumentException(
                    "the row of second " + elapsed + " and target " + asked.name() + " is missing or out of order");
        }
        boolean hasBacklog = rows.has(SecondsWriter.BACKLOG);
        String tenths = hasBacklog ? rows.text(SecondsWriter.BACKLOG) : "";
        List<Integer> backlog = tenths.isEmpty()
                ? List.of()
                : Stream.of(tenths.split(" ", -1)).map(Integer::valueOf).toList();
        Histogram orderTimes = detail == Detail.ALL ? times.orderTimes().histogram() : NO_TIMES;
        Map<String, Histogram> byCall = new LinkedHashMap<>();
        times.callTimes().forEach((call, own) -> byCall.put(call, own.histogram()));
        // A second can have thousands of these, after a long backlog.
        Map<Integer, Histogram> byAge = new TreeMap<>();
        times.carried()
                .forEach((age, own) -> own.addTo(byAge.computeIfAbsent(age, key -> Second.sparseHistogram()), 1));
        Second second =
                new Second(elapsed, target, rows.integer("active_users"), tally(), orderTimes, byCall, byAge, backlog);
        return hasBacklog
                ? second
                : Upgrades.withBacklog(
                        second,
                        asked.rate(),
                        last.isEmpty() ? List.of() : last.get(target).backlog());
    }

    private Tally tally() {
        Tally tally = new Tally(info.calls().size());
        int column = 0;
        for (Tally.Orders what : ORDER_COUNTS) {
            tally.add(what, Long.parseLong(rows.text(countColumns.get(column++))));
        }
        for (int call = 0; column < countColumns.size(); call++) {
            for (Tally.Calls what : CALL_COUNTS) {
                tally.add(call, what, Long.parseLong(rows.text(countColumns.get(column++))));
            }
        }
        return tally;
    }

    private Optional<LatencyLog.Entry> readTimes() {
        return detail == Detail.COUNTS
                ? Optional.of(NOT_READ)
                : log.next().map(read -> detail == Detail.ALL ? read : NOT_READ);
    }

    @Override
    public void close() throws IOException {
        try (log) {
            rows.close();
        }
    }
}
