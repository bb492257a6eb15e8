package dvdstore.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;

/** {@code ds report} on a night of 16 targets, which is made by repeating the files of a real half minute. */
final class ReportBench {
    private static final int TARGETS = 16;
    private static final int SAMPLE_SECONDS = 30;
    private static final int NIGHT_SECONDS = 8 * 3_600;

    /** How often a run of that length has a row of metrics. */
    private static final int METRICS_STEP = 15;

    private ReportBench() {}

    static void run(Lab lab) throws IOException, InterruptedException {
        Path config = Files.writeString(
                lab.file("targets.yaml"),
                IntStream.rangeClosed(1, TARGETS)
                        .mapToObj(vm -> "  - {name: vm" + vm + ", url: '" + lab.url + "'}\n")
                        .collect(joining("", "threads: 2\nworkload: ds2\nmonitor: local\nwarmup: 0s\ntargets:\n", "")));
        ResultFolder sample = new ResultFolder(lab.file("sample"));
        Lab.run(lab.ds("run", "--config", config, "--duration=" + SAMPLE_SECONDS + "s", "--out", sample.path()));
        Figure time = new Figure("ds report of 8 hours, 16 targets", "s", "ds", "HistogramLogReader");
        Path night = lab.file("night");
        repeat(sample, night);
        for (int round = 0; round < lab.rounds; round++) {
            time.add(
                    Lab.run(lab.ds("report", night)).seconds(),
                    Lab.run(lab.java(ReadOnce.class, night)).seconds());
        }
        time.print();
        Path kept = Files.copy(
                night.resolve("report.html"),
                lab.file("..").resolve("night.html"),
                StandardCopyOption.REPLACE_EXISTING);
        Lab.say("Its page of %.1f MB is %s", Files.size(kept) / 1e6, kept.normalize());
    }

    /** The baseline: the library's own reader decodes each histogram, and the CSV files are only split into lines. */
    static final class ReadOnce {
        private ReadOnce() {}

        public static void main(String[] arguments) throws IOException {
            ResultFolder folder = new ResultFolder(Path.of(arguments[0]));
            long values = 0;
            try (HistogramLogReader log =
                    new HistogramLogReader(folder.latencies().toFile())) {
                for (var next = log.nextIntervalHistogram(); next != null; next = log.nextIntervalHistogram()) {
                    values += ((Histogram) next).getTotalCount();
                }
                // The reader takes a line that it cannot parse for the end.
                if (log.hasNext()) {
                    throw new IllegalStateException(folder.latencies() + " was not read to its end.");
                }
            }
            long rows = 0;
            for (String name : List.of("timeline.csv", "resources.csv", "metrics.csv", "stalls.csv")) {
                try (Stream<String> lines = Files.lines(folder.path().resolve(name))) {
                    rows += lines.count();
                }
            }
            System.out.println(values + " values, " + rows + " rows");
        }
    }

    private static void repeat(ResultFolder sample, Path to) throws IOException {
        RunInfo info = sample.info();
        ResultFolder.create(to).save(info.timed(info.start(), 0, NIGHT_SECONDS));
        Files.copy(sample.path().resolve("monitors.json"), to.resolve("monitors.json"));
        for (String file : List.of("timeline.csv", "resources.csv", "metrics.csv", "stalls.csv", "latency.hlog")) {
            // The columns that hold seconds. Those with the time of day are only for people.
            List<Integer> columns = file.equals("stalls.csv") ? List.of(1, 4) : List.of(1);
            Map<Boolean, List<String>> lines = Files.readAllLines(sample.path().resolve(file)).stream()
                    .collect(Collectors.partitioningBy(line -> line.matches("(\\d|Tag=).*")));
            List<String> rows = requireNonNull(lines.get(true));
            try (Writer out = Files.newBufferedWriter(to.resolve(file))) {
                out.write(String.join("\n", requireNonNull(lines.get(false))) + "\n");
                for (int shift = 0; shift < NIGHT_SECONDS; shift += SAMPLE_SECONDS) {
                    for (String row : rows) {
                        out.write(shifted(row, columns, shift, file.equals("metrics.csv")));
                    }
                }
            }
        }
    }

    private static String shifted(String row, List<Integer> columns, int shift, boolean isMetric) {
        String[] cells = row.split(",", -1);
        if (isMetric) {
            if (Integer.parseInt(cells[1]) % METRICS_STEP != 0) {
                return "";
            }
            cells[2] = Integer.toString(METRICS_STEP);
        }
        columns.forEach(column -> cells[column] =
                new BigDecimal(cells[column]).add(BigDecimal.valueOf(shift)).toPlainString());
        return String.join(",", cells) + "\n";
    }
}
