package dvdstore.report.format.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.report.Millis;
import dvdstore.report.ResultException;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.Window;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.apache.commons.io.input.ReversedLinesFileReader;

/** The order times of a run's last seconds, read from the end of its {@code latency.hlog}. */
public record RecentTimes(Millis all, List<Millis> byTarget) {
    private static final int FIELDS = 5;

    /** @param seconds which the timeline has; the log is written first, so their lines are whole */
    public static RecentTimes read(Path log, RunInfo info, Window seconds) throws IOException {
        Map<String, Histogram> byTag = new LinkedHashMap<>();
        for (RunInfo.Target target : info.targets()) {
            byTag.put("Tag=" + URLEncoder.encode(target.name(), UTF_8) + "/" + SecondsWriter.ORDER, Second.histogram());
        }
        try (var lines =
                ReversedLinesFileReader.builder().setPath(log).setCharset(UTF_8).get()) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] fields = line.split(",", -1);
                Histogram sum = byTag.get(fields[0]);
                if (fields.length == FIELDS && sum != null) {
                    int second = (int) Math.round(Double.parseDouble(fields[1])) - info.warmupSeconds();
                    if (second < seconds.from()) {
                        break;
                    } else if (seconds.contains(second)) {
                        sum.add(Histogram.fromString(fields[FIELDS - 1]));
                    }
                }
            }
        } catch (DataFormatException | IllegalArgumentException e) {
            throw new ResultException(log, e);
        }
        Histogram all = Second.histogram();
        byTag.values().forEach(all::add);
        return new RecentTimes(
                Millis.of(all), byTag.values().stream().map(Millis::of).toList());
    }
}
