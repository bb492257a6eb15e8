package dvdstore.report.importers.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import dvdstore.report.ResultException;
import dvdstore.report.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first of two passes over a capture: checks it, and learns its pace, its decimal mark and which columns to keep. */
final class CounterSurvey {
    private static final int MOST_INSTANCES = 100;
    private static final int MOST_BY_PATTERN = 2_000;

    final List<String> notes = new ArrayList<>();
    final SavedNumbers numbers;
    final List<PdhColumn> kept;
    final Instant first;
    final Instant last;
    /** The usual time between rows. */
    final Duration interval;

    CounterSurvey(Path file, ImportOptions options, List<RunSpan> runs) throws IOException {
        try (PdhReader reader = new PdhReader(file, options, runs.get(0).start())) {
            Set<PdhColumn> asked = asked(file, reader.columns(), options.patterns());
            List<PdhColumn> wanted = wanted(file, reader.columns(), asked);
            numbers = new SavedNumbers(reader.separator());
            double[] sums =
                    new double[reader.columns().get(reader.columns().size() - 1).index() + 1];
            List<Instant> times = new ArrayList<>();
            // Of a very wide file, some rows are enough here. The second pass checks them all.
            int every = 1 + sums.length / 10_000;
            int within = 0;
            while (reader.next()) {
                Instant time = reader.time();
                Instant before = times.isEmpty() ? Instant.MIN : times.get(times.size() - 1);
                times.add(time);
                if (runs.stream().anyMatch(run -> time.isAfter(run.from()) && before.isBefore(run.to()))
                        && within++ % every == 0) {
                    List<String> cells = reader.cells();
                    wanted.forEach(column -> sums[column.index()] += numbers.see(cells.get(column.index())));
                }
            }
            if (times.size() < 2) {
                throw new ResultException(
                        file + " has " + (times.isEmpty() ? "no whole row" : "only one row")
                                + " that starts with a date and time.",
                        PdhReader.AS_WRITTEN);
            }
            first = times.get(0);
            last = times.get(times.size() - 1);
            interval = IntStream.range(1, times.size())
                    .mapToObj(row -> Duration.between(times.get(row - 1), times.get(row)))
                    .sorted()
                    .toList()
                    .get((times.size() - 2) / 2);
            notes.addAll(reader.notes());
            kept = busiest(wanted, asked, sums);
        }
    }

    private static Set<PdhColumn> asked(Path file, List<PdhColumn> columns, List<String> patterns) {
        Set<PdhColumn> asked = new HashSet<>();
        for (String pattern : patterns) {
            Pattern regex = Pattern.compile(
                    Stream.of(pattern.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*?")),
                    Pattern.CASE_INSENSITIVE);
            List<PdhColumn> found = columns.stream()
                    .filter(column -> regex.matcher(column.path()).find())
                    .toList();
            if (found.isEmpty()) {
                throw new ResultException(
                        "No counter of " + file + " fits '" + pattern + "'.",
                        "Give a part of a column's name, with * for any text. One is "
                                + columns.get(0).path() + ".");
            }
            asked.addAll(found);
        }
        if (asked.size() > MOST_BY_PATTERN) {
            throw new ResultException(
                    "--counters fits " + Text.count(asked.size()) + " columns of " + file + ", above the limit of "
                            + Text.count(MOST_BY_PATTERN) + ".",
                    "Name the object, the instance or the counter too, as in 'Vcpu(*:db1:*% Ready'.");
        }
        return asked;
    }

    private List<PdhColumn> wanted(Path file, List<PdhColumn> columns, Set<PdhColumn> asked) {
        List<PdhColumn> all = Stream.concat(QuotedCounters.among(columns).stream(), asked.stream())
                .distinct()
                .sorted(Comparator.comparingInt(PdhColumn::index))
                .toList();
        if (all.isEmpty()) {
            throw new ResultException(
                    file + " has none of the counters that ds keeps by itself; it knows their English names only.",
                    "Choose some with --counters, or all with --counters '*'. One is "
                            + columns.get(0).path() + ".");
        }
        Set<String> paths = new HashSet<>();
        List<PdhColumn> once =
                all.stream().filter(column -> paths.add(column.path())).toList();
        if (once.size() < all.size()) {
            notes.add("Columns with the name of an earlier one were left out: " + (all.size() - once.size()) + ".");
        }
        return once;
    }

    /** A large host has more VMs and disks than a report can show. */
    private List<PdhColumn> busiest(List<PdhColumn> wanted, Set<PdhColumn> asked, double[] sums) {
        Map<String, Map<List<String>, Double>> activity = new LinkedHashMap<>();
        for (PdhColumn column : wanted) {
            activity.computeIfAbsent(column.object(), key -> new LinkedHashMap<>())
                    .merge(instance(column), sums[column.index()], Double::sum);
        }
        Set<List<String>> idlest = new HashSet<>();
        activity.forEach((object, instances) -> idlest.addAll(instances.entrySet().stream()
                .sorted(Map.Entry.<List<String>, Double>comparingByValue().reversed())
                .skip(MOST_INSTANCES)
                .map(Map.Entry::getKey)
                .collect(toSet())));
        Map<Boolean, List<PdhColumn>> byKept = wanted.stream()
                .collect(partitioningBy(column -> asked.contains(column) || !idlest.contains(instance(column))));
        byKept.getOrDefault(false, List.of()).stream()
                .map(PdhColumn::object)
                .distinct()
                .forEach(object -> notes.add("Of its "
                        + Text.count(activity.getOrDefault(object, Map.of()).size()) + " instances of " + object
                        + ", the " + MOST_INSTANCES + " busiest were kept. --counters keeps others."));
        return byKept.getOrDefault(true, List.of());
    }

    private static List<String> instance(PdhColumn column) {
        return List.of(column.host(), column.object(), column.instance());
    }
}
