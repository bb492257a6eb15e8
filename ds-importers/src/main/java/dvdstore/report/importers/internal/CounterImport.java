package dvdstore.report.importers.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dvdstore.report.ResultException;
import dvdstore.report.Window;
import dvdstore.report.internal.Import;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.MetricRow;
import dvdstore.report.metrics.internal.MetricSteps;
import dvdstore.report.metrics.internal.MetricsFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Adds captures of esxtop or Performance Monitor to the runs that they overlap. All work is done on drafts, so no result
 * changes before {@link #commit}, and a refusal leaves each as it was.
 */
public final class CounterImport implements Closeable {
    /** More values than this for one run are averaged over longer steps. */
    private static final long MOST_VALUES = 500_000;

    private final List<RunSpan> runs;
    private final ImportOptions options;
    private final Map<RunSpan, Draft> drafts = new LinkedHashMap<>();

    /** A run's next {@code metrics.csv} and {@code imports.json}. */
    private static final class Draft {
        final List<Import> imports;
        final List<Import> added = new ArrayList<>();
        /** The rows that were added. */
        final Path rows;

        Draft(RunSpan run) throws IOException {
            run.requireEnded();
            imports = new ArrayList<>(Import.FILE.read(run.folder()));
            rows = temporary(run, "import");
        }
    }

    public CounterImport(List<RunSpan> runs, ImportOptions options) {
        this.runs = runs;
        this.options = options;
    }

    /** Gives what the user should know about this file. */
    public List<String> add(Path file) throws IOException {
        try {
            CounterSurvey survey = new CounterSurvey(file, options, runs);
            List<String> notes = new ArrayList<>(survey.notes);
            List<String> missed = new ArrayList<>();
            for (RunSpan run : runs) {
                Window overlap = run.between(survey.first.minus(survey.interval), survey.last);
                if (overlap.length() <= 0 || !addTo(run, file, survey)) {
                    missed.add(String.valueOf(run.folder().path().getFileName()));
                }
            }
            if (missed.size() == runs.size()) {
                throw new ResultException(
                        file + " has no row within " + RunSpan.describe(runs) + ": its rows go from " + survey.first
                                + " to " + survey.last + ".",
                        "Give the capture of this run. If the machine's clock was ahead of the driver's, say by how much with --clock-offset, such as 1h or -90s.");
            } else if (!missed.isEmpty()) {
                notes.add("It has no row within " + String.join(", ", missed) + ".");
            }
            return notes;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Gives the runs that changed. An earlier import of a file of the same name and machines is replaced. */
    public List<RunSpan> commit() throws IOException {
        List<RunSpan> changed = new ArrayList<>();
        for (Map.Entry<RunSpan, Draft> entry : drafts.entrySet()) {
            if (!entry.getValue().added.isEmpty()) {
                commit(entry.getKey(), entry.getValue());
                changed.add(entry.getKey());
            }
        }
        return changed;
    }

    @Override
    public void close() throws IOException {
        for (Map.Entry<RunSpan, Draft> entry : drafts.entrySet()) {
            Files.deleteIfExists(entry.getValue().rows);
            Files.deleteIfExists(temporary(entry.getKey(), "next"));
        }
    }

    private boolean addTo(RunSpan run, Path file, CounterSurvey survey) throws IOException {
        if (!drafts.containsKey(run)) {
            drafts.put(run, new Draft(run));
        }
        Draft draft = requireNonNull(drafts.get(run));
        String name = String.valueOf(file.getFileName());
        Map<String, List<PdhColumn>> bySource =
                survey.kept.stream().collect(groupingBy(PdhColumn::source, LinkedHashMap::new, toList()));
        Map<PdhColumn, Metric> metrics = survey.kept.stream().collect(toMap(column -> column, PdhColumn::metric));
        int step = (int) (1 + (long) survey.kept.size() * run.seconds().length() / MOST_VALUES);
        int samples = 0;
        @Nullable Instant first = null;
        Instant last = survey.first;
        try (PdhReader reader = new PdhReader(file, options, runs.get(0).start());
                MetricsFile out = new MetricsFile(draft.rows, run.start())) {
            Map<String, MetricSteps> steps = new LinkedHashMap<>();
            bySource.keySet().forEach(source -> steps.put(source, new MetricSteps(source, name, out)));
            for (Instant before = Instant.MIN; before.isBefore(run.to()) && reader.next(); before = reader.time()) {
                // A row is the mean since the one before. After a pause, or at the start, it is of one interval.
                boolean paused = before.isBefore(reader.time().minus(survey.interval.multipliedBy(3)));
                Window covered = run.between(paused ? reader.time().minus(survey.interval) : before, reader.time());
                if (covered.length() > 0) {
                    List<String> cells = reader.cells();
                    steps.forEach((source, series) -> {
                        Map<Metric, Double> values = new LinkedHashMap<>();
                        bySource.getOrDefault(source, List.of())
                                .forEach(column ->
                                        values.put(metrics.get(column), value(reader, survey, column, cells)));
                        series.add(covered.from(), covered.length(), values, step);
                    });
                    samples++;
                    first = first == null ? reader.time() : first;
                    last = reader.time();
                }
            }
            steps.values().forEach(MetricSteps::flush);
        }
        if (first != null) {
            List<String> notes = new ArrayList<>(survey.notes);
            if (step > survey.interval.toSeconds() + 1) {
                notes.add("Its rows were averaged over " + step + " s or more, to keep the result small.");
            }
            if (survey.first.minus(survey.interval).isAfter(run.start().plusSeconds(1))
                    || last.plus(survey.interval).isBefore(run.to())) {
                notes.add("It covers only a part of the measured time.");
            }
            draft.added.add(new Import(
                    name,
                    samples,
                    first,
                    last,
                    List.copyOf(bySource.keySet()),
                    survey.kept.size(),
                    options.clockOffset().toMillis() / 1e3,
                    notes));
        }
        return first != null;
    }

    private static double value(PdhReader reader, CounterSurvey survey, PdhColumn column, List<String> cells) {
        String cell = cells.get(column.index());
        try {
            return survey.numbers.parse(cell) * column.factor();
        } catch (NumberFormatException e) {
            throw reader.refused(
                    "has '" + cell + "' for " + column.path() + ", which " + e.getMessage(), PdhReader.AS_WRITTEN);
        }
    }

    private static void commit(RunSpan run, Draft draft) throws IOException {
        Predicate<MetricRow> replaced = row -> draft.added.stream()
                .anyMatch(one -> one.file().equals(row.file()) && one.sources().contains(row.source()));
        Path current = run.folder().path().resolve(MetricsFile.NAME);
        Path next = temporary(run, "next");
        try (MetricsFile out = new MetricsFile(next, run.start())) {
            MetricsFile.read(current, row -> {
                if (!replaced.test(row)) {
                    out.accept(row);
                }
            });
            MetricsFile.read(draft.rows, out);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        draft.imports.removeIf(old -> draft.added.stream()
                .anyMatch(one -> one.file().equals(old.file()) && !Collections.disjoint(one.sources(), old.sources())));
        draft.imports.addAll(draft.added);
        Files.move(next, current, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        Import.FILE.save(run.folder(), draft.imports);
    }

    private static Path temporary(RunSpan run, String what) {
        long process = ProcessHandle.current().pid();
        return run.folder().path().resolve(MetricsFile.NAME + "." + what + "." + process + ".tmp");
    }
}
