package dvdstore.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** Writes {@code timeline.csv} and {@code latency.hlog}: for each second, every target in turn. */
public final class SecondsWriter implements Closeable {
    public static final String ORDER = "order";
    public static final String CARRIED = "carried";
    public static final String BACKLOG = "backlog_by_tenth";

    private final RunInfo info;
    private final Writer timeline;
    private final OutputStream log;
    private final ByteArrayOutputStream logLines = new ByteArrayOutputStream();
    private final HistogramLogWriter logWriter = new HistogramLogWriter(new PrintStream(logLines, true, UTF_8));
    private final StringBuilder rows = new StringBuilder();

    public SecondsWriter(ResultFolder folder, RunInfo info) throws IOException {
        this.info = info;
        timeline = Files.newBufferedWriter(folder.timeline(), StandardOpenOption.CREATE_NEW);
        log = Files.newOutputStream(folder.latencies(), StandardOpenOption.CREATE_NEW);
        List<String> header = new ArrayList<>(List.of(
                "time",
                "elapsed",
                "target",
                "active_users",
                Tally.Orders.COMPLETED.column,
                Tally.Orders.ROLLBACKS.column,
                Tally.Orders.FAILED.column,
                "p50_ms",
                "p99_ms",
                "max_ms",
                Tally.Orders.UNKNOWN.column,
                Tally.Orders.UNSTARTED.column));
        info.calls().forEach(call -> Stream.of(Tally.Calls.values()).forEach(what -> header.add(column(call, what))));
        header.addAll(List.of("backlog", BACKLOG));
        rows.append(Csv.line(header));
        long begin = info.start().minusSeconds(info.warmupSeconds()).toEpochMilli();
        logWriter.outputLogFormatVersion();
        logWriter.outputComment("[Values are microseconds; Interval_Max is in milliseconds]");
        logWriter.outputStartTime(begin);
        logWriter.outputBaseTime(begin);
        logWriter.outputLegend();
        flush();
    }

    /** Writes one second of every target. */
    public void write(List<Second> targets) throws IOException {
        for (Second second : targets) {
            int end = second.elapsed() + 1;
            int callsFrom = Math.max(
                    -info.warmupSeconds(), second.elapsed() - Math.floorMod(second.elapsed(), Second.CALL_TIMES_EVERY));
            second.callTimes().forEach((call, times) -> log(second, call, callsFrom, end, times));
            second.carried().forEach((age, times) -> log(second, CARRIED, second.elapsed() - age, end, times));
            // Always written and always last: it tells a reader that the second is whole.
            log(second, ORDER, second.elapsed(), end, second.orderTimes());
            rows.append(Csv.line(row(second)));
        }
        flush();
    }

    @Override
    public void close() throws IOException {
        try (log) {
            timeline.close();
        }
    }

    public static String column(String call, Tally.Calls what) {
        return call + "_" + what.name().toLowerCase(Locale.ROOT);
    }

    private List<String> row(Second second) {
        Tally tally = second.tally();
        Millis millis = Millis.of(second.orderTimes());
        Function<Tally.Orders, String> orders = what -> Long.toString(tally.get(what));
        List<String> row = new ArrayList<>(List.of(
                info.start().plusSeconds(second.elapsed()).toString(),
                Integer.toString(second.elapsed()),
                Csv.text(info.targets().get(second.target()).name()),
                Integer.toString(second.activeUsers()),
                orders.apply(Tally.Orders.COMPLETED),
                orders.apply(Tally.Orders.ROLLBACKS),
                orders.apply(Tally.Orders.FAILED),
                Text.plain(millis.p50()),
                Text.plain(millis.p99()),
                Text.plain(millis.max()),
                orders.apply(Tally.Orders.UNKNOWN),
                orders.apply(Tally.Orders.UNSTARTED)));
        for (int call = 0; call < info.calls().size(); call++) {
            for (Tally.Calls what : Tally.Calls.values()) {
                row.add(Long.toString(tally.get(call, what)));
            }
        }
        row.add(
                second.backlog().isEmpty()
                        ? ""
                        : second.backlog().get(Second.BACKLOG_SAMPLES - 1).toString());
        row.add(second.backlog().stream().map(Object::toString).collect(joining(" ")));
        return row;
    }

    private void log(Second second, String call, int from, int to, Histogram times) {
        // A tag may hold no comma or blank.
        times.setTag(URLEncoder.encode(info.targets().get(second.target()).name(), UTF_8) + "/" + call);
        logWriter.outputIntervalHistogram(from + info.warmupSeconds(), to + info.warmupSeconds(), times, 1_000.0);
    }

    /** The log's writer hides write errors, so it writes to memory and the file is written here. */
    private void flush() throws IOException {
        logLines.writeTo(log);
        logLines.reset();
        timeline.append(rows).flush();
        rows.setLength(0);
    }
}
