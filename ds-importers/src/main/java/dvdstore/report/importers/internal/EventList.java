package dvdstore.report.importers.internal;

import dvdstore.report.Events;
import dvdstore.report.ResultException;
import dvdstore.store.Durations;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the rows of a list of events, such as vCenter's tasks, into the events of the runs that they fall in. */
public final class EventList {
    private static final int MOST_EVENTS = 500;
    private static final int LONGEST_NAME = 190;
    private static final String SUCCEEDED =
            "(?i)(|complete(d|d successfully)?|succe(ss|eded|ssful)|ok|done|finished|running|queued|\\d+ ?%)\\.?";

    private record Timed(EventRows.Row row, Instant start, Optional<Instant> end) {}

    private final Path file;
    private final ImportOptions options;
    private final List<RunSpan> runs;
    private final List<String> notes = new ArrayList<>();
    private final Map<RunSpan, List<Events.Event>> events = new LinkedHashMap<>();

    /** Reads and checks the whole file, and changes nothing. */
    public EventList(Path file, ImportOptions options, List<RunSpan> runs) throws IOException {
        this.file = file;
        this.options = options;
        this.runs = runs;
        List<EventRows.Row> rows = EventRows.read(file);
        boolean dayFirst = isDayFirst(rows);
        List<Timed> timed = rows.stream()
                .map(row -> timed(row, dayFirst))
                .sorted(Comparator.comparing(Timed::start).thenComparing(one -> one.row.name()))
                .toList();
        runs.forEach(run -> events.put(run, within(run, timed)));
        events.values().removeIf(List::isEmpty);
        int taken = events.values().stream().mapToInt(List::size).sum();
        if (taken == 0) {
            throw new ResultException(
                    "No event of " + file + " starts in the measured time of " + RunSpan.describe(runs)
                            + ": they start from " + timed.get(0).start + " to " + timed.get(timed.size() - 1).start
                            + ".",
                    "Give the list of this run, and check --time-zone and --clock-offset.");
        } else if (taken < timed.size()) {
            notes.add((timed.size() - taken) + " of its " + timed.size()
                    + " events start outside the measured time, and were left out.");
        }
    }

    public Map<RunSpan, List<Events.Event>> events() {
        return events;
    }

    public List<String> notes() {
        return notes;
    }

    /** One date such as 01/31 settles it for the file. Without any, only one order can put events near the run. */
    private boolean isDayFirst(List<EventRows.Row> rows) {
        List<SavedTime> times = rows.stream()
                .flatMap(row -> Stream.of(row.start(), row.end()).flatMap(cell -> saved(row, cell).stream()))
                .toList();
        if (times.stream()
                .anyMatch(time -> time.monthFirst().isEmpty() || time.dayFirst().isEmpty())) {
            return times.stream().allMatch(time -> time.dayFirst().isPresent());
        }
        Instant near = runs.get(0).start().plus(options.clockOffset());
        boolean dayFirst = times.stream().anyMatch(time -> time.looksDayFirst(near));
        boolean monthFirst = times.stream().anyMatch(time -> time.swapped().looksDayFirst(near));
        if (dayFirst && monthFirst) {
            throw new ResultException(
                    "The dates of " + file
                            + " can have the day or the month first, and either puts events near the run.",
                    "Write them like 2026-01-31 09:30:00, or delete the rows of other days.");
        } else if (dayFirst || monthFirst) {
            notes.add("Its dates were read with the " + (dayFirst ? "day" : "month")
                    + " first, since the other order puts none near the run.");
        }
        return dayFirst;
    }

    private Timed timed(EventRows.Row row, boolean dayFirst) {
        Instant start = instant(row, row.start(), dayFirst);
        Optional<Instant> end =
                Optional.of(row.end()).filter(cell -> !cell.isEmpty()).map(cell -> instant(row, cell, dayFirst));
        if (end.isPresent() && end.get().isBefore(start)) {
            throw refused(row, "ends before it starts", "Correct its times, or delete the row.");
        }
        return new Timed(row, start, end);
    }

    private Instant instant(EventRows.Row row, String cell, boolean dayFirst) {
        Optional<SavedTime> saved = saved(row, cell);
        if (saved.isEmpty()) {
            return runs.get(0).start().plus(sinceStart(row, cell));
        } else if (saved.get().offset().isEmpty() && options.zone().isEmpty()) {
            throw refused(
                    row,
                    "has the time '" + cell + "', which does not say its zone",
                    "Give the zone of the machine that saved the list, as in --time-zone Europe/Berlin or --time-zone UTC.");
        }
        try {
            return saved.get()
                    .instant(dayFirst, options.zone().orElse(ZoneOffset.UTC))
                    .minus(options.clockOffset());
        } catch (DateTimeException e) {
            throw badTime(row, cell, String.valueOf(e.getMessage()));
        }
    }

    private Duration sinceStart(EventRows.Row row, String cell) {
        if (runs.size() > 1) {
            throw badTime(row, cell, "is not a date and time, and so cannot be placed among the runs of a sweep");
        }
        try {
            return Durations.parse(cell.matches("\\d{1,4}(\\.\\d{1,2})?") ? cell + "s" : cell);
        } catch (Problem e) {
            throw badTime(row, cell, "is neither a date and time nor a time such as 90s");
        }
    }

    private Optional<SavedTime> saved(EventRows.Row row, String cell) {
        try {
            return SavedTime.parse(cell);
        } catch (DateTimeException e) {
            throw badTime(row, cell, String.valueOf(e.getMessage()));
        }
    }

    private List<Events.Event> within(RunSpan run, List<Timed> timed) {
        List<Events.Event> found = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Timed one : timed) {
            double start = run.elapsed(one.start);
            if (start < 0 || start >= run.seconds().to()) {
                continue;
            } else if (found.size() == MOST_EVENTS) {
                throw new ResultException(
                        file + " has more events within one run than the limit of " + MOST_EVENTS + ".",
                        "Keep only the rows that the study is about, such as the migrations.");
            }
            String whole = one.row.name();
            String wanted = whole.substring(0, Math.min(LONGEST_NAME, whole.length()));
            String name = wanted;
            for (int n = 2; !names.add(name); n++) {
                name = wanted + " (" + n + ")";
            }
            double end = one.end.map(run::elapsed).orElse(Double.NaN);
            if (end == start) {
                notes.add(name + " ends in the second in which it starts, and is given that second.");
            }
            boolean failed = !one.row.status().matches(SUCCEEDED);
            found.add(new Events.Event(
                    name, start, end == start ? end + 1 : end, "", failed ? 1 : null, failed ? one.row.status() : ""));
            if (failed) {
                notes.add(name + " counts as failed: its status is '" + one.row.status() + "'.");
            }
        }
        return found;
    }

    private ResultException badTime(EventRows.Row row, String cell, String cause) {
        return refused(
                row,
                "has the time '" + cell + "', which " + cause,
                "Write times like 2026-01-31 09:30:00. A spreadsheet saves what it shows, so give its cells that format.");
    }

    private ResultException refused(EventRows.Row row, String what, String remedy) {
        return new ResultException(file + " line " + row.line() + " " + what + ".", remedy);
    }
}
