package dvdstore.driver.monitor;

import static java.util.stream.Collectors.joining;

import dvdstore.report.format.internal.TestBed;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the whole page of a node_exporter or windows_exporter tells of its machine. They give the CPU's model only with
 * {@code --collector.cpu.info}, and with the collector {@code cpu_info}.
 */
final class ExportedMachine {
    private static final List<String> CPU_TIMES = List.of("node_cpu_seconds_total", "windows_cpu_time_total");
    private static final List<String> MEMORY = List.of(
            "node_memory_MemTotal_bytes", "windows_memory_physical_total_bytes", "windows_cs_physical_memory_bytes");

    private static final List<String> CPU_MODEL = List.of("node_cpu_info model_name", "windows_cpu_info name");
    private static final List<String> OS =
            List.of("node_uname_info sysname", "node_uname_info machine", "windows_os_info product");
    private static final List<String> OS_VERSION =
            List.of("node_os_info pretty_name", "node_uname_info release", "windows_os_info version");

    private ExportedMachine() {}

    static TestBed.Entry describe(String name, String page) {
        List<PrometheusPage.Line> lines = PrometheusPage.lines(page);
        long cores = lines.stream()
                .filter(line ->
                        CPU_TIMES.contains(line.metric()) && line.label().equals("idle"))
                .count();
        Stream<PrometheusPage.Line> memory = lines.stream().filter(line -> MEMORY.contains(line.metric()));
        Long bytes = memory.map(line -> Math.round(line.value())).findFirst().orElse(null);
        return TestBed.machine(TestBed.MACHINE, name)
                .with(TestBed.CPU_MODEL, labels(page, ", ", CPU_MODEL))
                .with(TestBed.CORES, cores > 0 ? Long.valueOf(cores) : null)
                .with(TestBed.MEMORY, bytes)
                .with(TestBed.OS, labels(page, " ", OS))
                .with(TestBed.OS_VERSION, labels(page, ", ", OS_VERSION));
    }

    /** @param wanted each a metric and one of its labels */
    private static @Nullable String labels(String page, String between, List<String> wanted) {
        String text = wanted.stream()
                .map(pair -> Pattern.compile("(?m)^" + pair.replace(" ", "\\{(?:.*,)?") + "=\"([^\"\\n]+)\""))
                .flatMap(label -> label.matcher(page).results().limit(1))
                .map(found -> found.group(1).strip())
                .collect(joining(between));
        return text.isEmpty() ? null : text;
    }
}
