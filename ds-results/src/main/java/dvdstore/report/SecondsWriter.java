package dvdstore.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dvdstore.report.io.internal.AppendedFile;
import dvdstore.report.io.internal.Columns;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** Writes {@code timeline.csv} and {@code latency.hlog}: for each second, every target in turn. */
public final class SecondsWriter implements Closeable {
    public static final String ORDER = "order";
    public static final String CARRIED = "carried";
    public static final String BACKLOG = "backlog_by_tenth";

    private final RunInfo info;
    private final AppendedFile timeline;
    private final AppendedFile log;
    private final ByteArrayOutputStream logLines = new ByteArrayOutputStream();
    private final HistogramLogWriter logWriter = new HistogramLogWriter(new PrintStream(logLines, true, UTF_8));
    private final StringBuilder rows = new StringBuilder();

    public SecondsWriter(ResultFolder folder, RunInfo info) throws IOException {
        this.info = info;
        timeline = new AppendedFile(folder.timeline());
        log = new AppendedFile(folder.latencies());
        rows.append(Csv.line(columns(List.of()).header()));
        long begin = info.start().minusSeconds(info.warmupSeconds()).toEpochMilli();
        logWriter.outputLogFormatVersion();
        logWriter.outputComment("[Values are microseconds; Interval_Max is in milliseconds]");
        logWriter.outputStartTime(begin);
        logWriter.outputBaseTime(begin);
        logWriter.outputLegend();
    }

    /** Writes one second of every target. */
    public void write(List<Second> targets) throws IOException {
        add(targets);
        flush();
    }

    /** Keeps one second of every target for the next {@link #flush}. */
    public void add(List<Second> targets) {
        for (Second second : targets) {
            int end = second.elapsed() + 1;
            int callsFrom = Math.max(
                    -info.warmupSeconds(), second.elapsed() - Math.floorMod(second.elapsed(), Second.CALL_TIMES_EVERY));
            second.callTimes().forEach((call, times) -> log(second, call, callsFrom, end, times));
            second.carried().forEach((age, times) -> log(second, CARRIED, second.elapsed() - age, end, times));
            // Always written and always last: it tells a reader that the second is whole.
            log(second, ORDER, second.elapsed(), end, second.orderTimes());
        }
        columns(targets).rows().forEach(row -> rows.append(Csv.line(row)));
    }

    @Override
    public void close() throws IOException {
        try (log;
                timeline) {
            flush();
        }
    }

    public static String column(String call, Tally.Calls what) {
        return call + "_" + what.name().toLowerCase(Locale.ROOT);
    }

    private Columns<Second> columns(List<Second> seconds) {
        Columns<Second> columns = new Columns<>(seconds)
                .add("time", second -> info.start().plusSeconds(second.elapsed()))
                .add("elapsed", Second::elapsed)
                .add(
                        "target",
                        second -> Csv.text(info.targets().get(second.target()).name()))
                .add("active_users", Second::activeUsers);
        Consumer<Tally.Orders> addCount =
                what -> columns.add(what.column, second -> second.tally().get(what));
        Stream.of(Tally.Orders.COMPLETED, Tally.Orders.ROLLBACKS, Tally.Orders.FAILED)
                .forEach(addCount);
        columns.figure("p50_ms", second -> millisAt(50, second))
                .figure("p99_ms", second -> millisAt(99, second))
                .figure("max_ms", second -> millisAt(100, second));
        Stream.of(Tally.Orders.UNKNOWN, Tally.Orders.UNSTARTED).forEach(addCount);
        for (String call : info.calls()) {
            int index = info.calls().indexOf(call);
            for (Tally.Calls what : Tally.Calls.values()) {
                columns.add(column(call, what), second -> second.tally().get(index, what));
            }
        }
        columns.add("backlog", s -> s.backlog().isEmpty() ? "" : s.backlog().get(Second.BACKLOG_SAMPLES - 1));
        return columns.add(
                BACKLOG, s -> s.backlog().stream().map(Object::toString).collect(joining(" ")));
    }

    private static double millisAt(double percentile, Second second) {
        Histogram times = second.orderTimes();
        return times.getTotalCount() == 0 ? Double.NaN : times.getValueAtPercentile(percentile) / 1_000.0;
    }

    private void log(Second second, String call, int from, int to, Histogram times) {
        // A tag may hold no comma or blank.
        times.setTag(URLEncoder.encode(info.targets().get(second.target()).name(), UTF_8) + "/" + call);
        logWriter.outputIntervalHistogram(from + info.warmupSeconds(), to + info.warmupSeconds(), times, 1_000.0);
    }

    /** What fails is kept for the next time. The log's own writer would hide the error, so it writes to memory. */
    public void flush() throws IOException {
        log.add(logLines.toByteArray());
        logLines.reset();
        timeline.add(rows.toString().getBytes(UTF_8));
        rows.setLength(0);
    }
}
