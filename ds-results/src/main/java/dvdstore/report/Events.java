package dvdstore.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.report.internal.VmTask;
import dvdstore.report.io.internal.AppendedFile;
import dvdstore.report.io.internal.WholeLines;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** {@code events.jsonl}: a line for each start and end, appended by the run and by other processes alike. */
public final class Events {
    /** @param status of its command, at the end of an event that had one */
    private record Mark(
            String name,
            boolean start,
            Instant time,
            String command,
            @Nullable Integer status,
            String output) {}

    /** Times are seconds since the measurement started; the end is NaN if none was marked. */
    public record Event(
            String name,
            double start,
            double end,
            String command,
            @Nullable Integer status,
            String output) {}

    private Events() {}

    public static void start(ResultFolder folder, String name, Instant time, String command) throws IOException {
        append(folder, new Mark(name, true, time, command, null, ""));
    }

    public static void end(ResultFolder folder, String name, Instant time, @Nullable Integer status, String output)
            throws IOException {
        append(folder, new Mark(name, false, time, "", status, output));
    }

    public static void add(ResultFolder folder, Instant measurementStart, Event event) throws IOException {
        start(folder, event.name, measurementStart.plusMillis(Math.round(event.start * 1_000)), event.command);
        if (Double.isFinite(event.end)) {
            Instant end = measurementStart.plusMillis(Math.round(event.end * 1_000));
            end(folder, event.name, end, event.status, event.output);
        }
    }

    /** In order of their start. A name that is marked again replaces its earlier times. A hypervisor's tasks are among them. */
    public static List<Event> read(ResultFolder folder, Instant measurementStart) throws IOException {

        Map<String, Event> events = new LinkedHashMap<>();
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(WholeLines.open(folder.events()), UTF_8))) {
            for (String line : lines.lines().filter(each -> !each.isBlank()).toList()) {
                Mark mark = Json.parse(line, Mark.class);
                double at = Duration.between(measurementStart, mark.time).toMillis() / 1_000.0;
                Event open = events.get(mark.name);
                if (mark.start) {
                    events.put(mark.name, new Event(mark.name, at, Double.NaN, mark.command, null, ""));
                } else if (open != null) {
                    events.put(mark.name, new Event(mark.name, open.start, at, open.command, mark.status, mark.output));
                }
            }
        } catch (JacksonException e) {
            throw new ResultException(folder.events(), e);
        }
        return TaskEvents.merge(events.values(), VmTask.FILE.read(folder)).stream()
                .sorted(Comparator.comparingDouble(Event::start))
                .toList();
    }

    /** One write for each line, so that lines of two processes do not mix. */
    private static void append(ResultFolder folder, Mark mark) throws IOException {
        AppendedFile.append(folder.events(), "", Json.compact(mark) + "\n");
    }
}
