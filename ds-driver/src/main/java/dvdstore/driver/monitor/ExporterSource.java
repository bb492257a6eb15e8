package dvdstore.driver.monitor;

import dvdstore.driver.target.Fetched;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A machine that runs Prometheus' node_exporter or windows_exporter. */
final class ExporterSource implements Source {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Pattern LINE =
            Pattern.compile("^((?:node|windows)_\\w+_total)\\{(.*)} (\\S+)", Pattern.MULTILINE);
    private static final Pattern LABEL = Pattern.compile("\\b(?:mode|device|disk|volume)=\"([^\"]*)\"");
    private static final String NODE_CPU = "node_cpu_seconds_total";
    private static final String WINDOWS_CPU = "windows_cpu_time_total";

    private final String url;
    private String onlyWhatWeRead = "";

    ExporterSource(String url) {
        this.url = url;
    }

    @Override
    public Counters read() throws IOException {
        Fetched page = Fetched.get(url + onlyWhatWeRead, TIMEOUT);
        if (!page.isOk()) {
            onlyWhatWeRead = "";
            throw new IOException("status " + page.status());
        }
        String text = page.text();
        if (!url.contains("?") && text.contains(NODE_CPU) && text.contains("node_disk_")) {
            // A full scrape each second would cost the machine that is being measured.
            onlyWhatWeRead = "?collect%5B%5D=cpu&collect%5B%5D=diskstats";
        } else if (!url.contains("?") && text.contains(WINDOWS_CPU) && text.contains("windows_physical_disk_")) {
            onlyWhatWeRead = "?collect%5B%5D=cpu&collect%5B%5D=physical_disk";
        }
        return parse(text);
    }

    static Counters parse(String text) throws IOException {
        Map<String, Map<String, Double>> metrics = new HashMap<>();
        LINE.matcher(text).results().forEach(line -> {
            Matcher label = LABEL.matcher(line.group(2));
            if (label.find() && !NO_REAL_DISK.matcher(label.group(1)).matches()) {
                metrics.computeIfAbsent(line.group(1), name -> new HashMap<>())
                        .merge(label.group(1), Double.parseDouble(line.group(3)), Double::sum);
            }
        });
        ToDoubleBiFunction<String, String> sum =
                (name, labels) -> metrics.getOrDefault(name, Map.of()).entrySet().stream()
                        .filter(entry -> entry.getKey().matches(labels))
                        .mapToDouble(Map.Entry::getValue)
                        .reduce(Double::sum)
                        .orElse(Double.NaN);
        ToDoubleFunction<String> all = name -> sum.applyAsDouble(name, ".*");
        if (metrics.containsKey(NODE_CPU)) {
            return new Counters(
                    1_000 * sum.applyAsDouble(NODE_CPU, "user|nice|system|irq|softirq"),
                    1_000 * all.applyAsDouble(NODE_CPU),
                    all.applyAsDouble("node_disk_reads_completed_total"),
                    all.applyAsDouble("node_disk_writes_completed_total"),
                    all.applyAsDouble("node_disk_read_bytes_total"),
                    all.applyAsDouble("node_disk_written_bytes_total"));
        }
        if (metrics.containsKey(WINDOWS_CPU)) {
            String disk = metrics.containsKey("windows_physical_disk_reads_total")
                    ? "windows_physical_disk_"
                    : "windows_logical_disk_";
            // Interrupts and deferred calls are listed too, but are already part of privileged time.
            return new Counters(
                    1_000 * sum.applyAsDouble(WINDOWS_CPU, "user|privileged"),
                    1_000 * sum.applyAsDouble(WINDOWS_CPU, "user|privileged|idle"),
                    all.applyAsDouble(disk + "reads_total"),
                    all.applyAsDouble(disk + "writes_total"),
                    all.applyAsDouble(disk + "read_bytes_total"),
                    all.applyAsDouble(disk + "write_bytes_total"));
        }
        throw new IOException("the page has no CPU counters of node_exporter or windows_exporter");
    }
}
