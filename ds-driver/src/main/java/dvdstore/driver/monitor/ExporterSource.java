package dvdstore.driver.monitor;

import dvdstore.driver.internal.Fetched;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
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

    private record Rule(String counter, double factor, String metricAndLabel) {}

    /** Windows lists interrupts and deferred calls too, but they are already part of privileged time. */
    private static final List<Rule> RULES = List.of(
            new Rule(
                    Counters.CPU,
                    1_000,
                    "(node_cpu_seconds|windows_cpu_time)_total (user|nice|system|irq|softirq|privileged)"),
            new Rule(Counters.CPU_CAPACITY, 1_000, NODE_CPU + " .*|" + WINDOWS_CPU + " (user|privileged|idle)"),
            new Rule(Counters.READS, 1, "\\w+_disk_reads(_completed)?_total .*"),
            new Rule(Counters.WRITES, 1, "\\w+_disk_writes(_completed)?_total .*"),
            new Rule(Counters.BYTES_READ, 1, "\\w+_disk_read_bytes_total .*"),
            new Rule(Counters.BYTES_WRITTEN, 1, "\\w+_disk_(written|write)_bytes_total .*"));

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
        // A volume's traffic is that of its disks again.
        String page = text.contains("windows_physical_disk_") ? text.replace("windows_logical_disk_", "#") : text;
        Counters counters = new Counters();
        LINE.matcher(page).results().forEach(line -> {
            Matcher label = LABEL.matcher(line.group(2));
            if (label.find() && !NO_REAL_DISK.matcher(label.group(1)).matches()) {
                RULES.stream()
                        .filter(rule -> (line.group(1) + " " + label.group(1)).matches(rule.metricAndLabel))
                        .forEach(rule -> counters.add(rule.counter, rule.factor * Double.parseDouble(line.group(3))));
            }
        });
        if (Double.isNaN(counters.get(Counters.CPU_CAPACITY))) {
            throw new IOException("the page has no CPU counters of node_exporter or windows_exporter");
        }
        return counters;
    }
}
