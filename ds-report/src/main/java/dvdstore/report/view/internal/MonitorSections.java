package dvdstore.report.view.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Result;
import dvdstore.report.Text;
import dvdstore.report.Window;
import dvdstore.report.analysis.internal.Disk;
import dvdstore.report.analysis.internal.Explanation;
import dvdstore.report.analysis.internal.HostFigures;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.analysis.internal.Waits;
import dvdstore.report.internal.DiskUse;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.Wait;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.Metrics;
import dvdstore.report.view.Chart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The parts of a run's report that show its named series. None of them needs to know a new counter. */
record MonitorSections(RunAnalysis run, RunCharts charts) {
    /** The tables have the others. */
    private static final int MOST_LINES = 16;

    private static final int MOST_CHARTS = 60;

    private record DiskFigure(String suffix, ToDoubleFunction<DiskUse> value) {}

    /** Of all databases together, to stand under OPM. */
    List<Chart> waitsOfAll() {
        List<Waits> databases = Waits.all(metrics());
        return databases.isEmpty()
                ? List.of()
                : List.of(waits(databases.size() == 1 ? "the database" : "all databases", databases));
    }

    private Metrics metrics() {
        return run.raw().metrics();
    }

    List<Section> sections() {
        Result result = run.result();
        List<Waits> databases = Waits.all(metrics());
        List<Section> sections = new ArrayList<>();
        if (!databases.isEmpty()) {
            String text =
                    "What each database's active sessions were doing, sampled once a second. The class cpu has those that ran or waited for a core.";
            List<Chart> each = databases.stream()
                    .limit(databases.size() == 1 ? 0 : MOST_LINES)
                    .map(one -> waits(one.database().name(), List.of(one)))
                    .toList();
            sections.add(Section.of("Waits", text, MonitorTables.waits(result))
                    .withCharts(each)
                    .withTablesFirst());
        }
        if (!run.explanation().disks().isEmpty()) {
            String text =
                    "A database's files are on its machine's disks, and those on its host's, so rows of different sources must not be added.";
            Table<?> table = MonitorTables.disks(result).withoutEmptyColumns();
            sections.add(Section.of("Disks", text, table, MonitorTables.scopes(result))
                    .withCharts(diskCharts())
                    .withTablesFirst());
        }
        List<String> imported = metrics().imports().stream()
                .flatMap(one -> one.sources().stream())
                .toList();
        List<String> ofHypervisor = metrics().sources().stream()
                .filter(source -> metrics().sampleSeconds(source) > 1)
                .toList();
        List<String> own = metrics().sources().stream()
                .filter(source -> !imported.contains(source) && !ofHypervisor.contains(source))
                .toList();
        if (!ofHypervisor.isEmpty()) {
            sections.add(
                    others("Hosts and VMs", aboutSamples(metrics().sampleSeconds(ofHypervisor.get(0))), ofHypervisor));
        }
        if (!imported.isEmpty()) {
            sections.add(others("Imported counters", "", imported, MonitorTables.imports(result)));
        }
        if (!own.isEmpty()) {
            sections.add(
                    others("Memory, network, pools and other counters", "", own).withCollapsed());
        }
        return sections;
    }

    /** What could not be read, and how to allow it. Databases with the same gap share a sentence. */
    String notes() {
        Map<String, List<String>> sources = new LinkedHashMap<>();
        for (MonitorInfo monitor : metrics().monitors()) {
            for (String note : monitor.notes()) {
                sources.computeIfAbsent(note, key -> new ArrayList<>()).add(monitor.name());
            }
        }
        return sources.entrySet().stream()
                .map(note -> "The " + String.join(", ", note.getValue()) + ": " + note.getKey())
                .collect(joining(" "));
    }

    private String aboutSamples(int seconds) {
        HostFigures hosts = new HostFigures(run);
        return (Double.isNaN(hosts.opmPerWatt())
                        ? ""
                        : "The hosts drew " + Text.count(hosts.watts()) + " W, which makes "
                                + Text.figure(hosts.opmPerWatt()) + " OPM for each watt. ")
                + "Each of vSphere's samples is the mean of " + seconds
                + " s. A VM's CPU times are added over its virtual CPUs, so 100% is one core. ";
    }

    private Chart waits(String whose, List<Waits> added) {
        List<Chart.Series> classes = new ArrayList<>();
        for (String waitClass : Wait.CLASSES) {
            ToDoubleFunction<Window> sessions = step -> added.stream()
                    .mapToDouble(one -> one.sessions(waitClass, step))
                    .sum();
            classes.add(Plot.series(waitClass, run.chartSteps(), sessions));
        }
        return charts.overTime("What the active sessions of " + whose + " were doing", "sessions", classes)
                .withStackedAreas();
    }

    private List<Chart> diskCharts() {
        return List.of(
                diskChart(
                        "Reads and writes of each disk",
                        "a second",
                        new DiskFigure(" reads", DiskUse::readIops),
                        new DiskFigure(" writes", DiskUse::writeIops)),
                diskChart(
                        "Throughput of each disk",
                        "MB/s",
                        new DiskFigure(" read", use -> use.readBytesPerSecond() / 1e6),
                        new DiskFigure(" written", use -> use.writeBytesPerSecond() / 1e6)),
                diskChart(
                        "Latency of each disk",
                        "ms",
                        new DiskFigure(" reads", DiskUse::readMillis),
                        new DiskFigure(" writes", DiskUse::writeMillis),
                        new DiskFigure(" flushes", DiskUse::flushMillis)));
    }

    private Chart diskChart(String title, String unit, DiskFigure... figures) {
        List<Chart.Series> lines = new ArrayList<>();
        for (Disk disk : run.explanation().disks()) {
            List<DiskUse> uses =
                    run.chartSteps().stream().map(step -> disk.in(step)).toList();
            for (DiskFigure figure : figures) {
                keepLargest(lines, Plot.series(disk.source() + " " + disk.name() + figure.suffix, uses, figure.value));
            }
        }
        return chart(title, unit, lines);
    }

    /** A chart for each counter, with a line for each source and instance. */
    private Section others(String title, String intro, List<String> sources, Table<?>... first) {
        Map<Metric, List<Chart.Series>> lines = new LinkedHashMap<>();
        for (String source : sources.stream().distinct().toList()) {
            metrics().of(source).stream().filter(Explanation::isOther).forEach(metric -> {
                String name = (source + " " + metric.instance()).strip();
                Chart.Series line =
                        Plot.series(name, run.chartSteps(), step -> metrics().mean(source, metric, step));
                keepLargest(lines.computeIfAbsent(metric.of(""), key -> new ArrayList<>()), line);
            });
        }
        lines.remove(Metric.CORES);
        List<Chart> all = new ArrayList<>();
        lines.forEach((counter, own) -> all.add(chart(counter.name(), counter.unit(), own)));
        all.removeIf(chart -> !Plot.hasData(chart));
        String text = intro + "A series that was 0 throughout is in the table only."
                + (all.size() > MOST_CHARTS ? " So are the counters after the first " + MOST_CHARTS + "." : "");
        Stream<Table<?>> tables =
                Stream.concat(Stream.of(first), Stream.of(MonitorTables.metrics(run.result(), sources)));
        return Section.of(title, text, tables.toArray(Table<?>[]::new))
                .withCharts(all.stream().limit(MOST_CHARTS).toList());
    }

    private Chart chart(String title, String unit, List<Chart.Series> lines) {
        return lines.size() > MOST_LINES
                ? charts.overTime(title + ", the " + MOST_LINES + " largest", unit, withoutSmallest(lines))
                : charts.overTime(title, unit, lines);
    }

    /** Keeps one line more than is drawn, which shows that some were left out. */
    private static void keepLargest(List<Chart.Series> lines, Chart.Series line) {
        if (size(line) > 0) {
            lines.add(line);
        }
        if (lines.size() > MOST_LINES + 1) {
            withoutSmallest(lines);
        }
    }

    private static List<Chart.Series> withoutSmallest(List<Chart.Series> lines) {
        lines.stream().min(Comparator.comparingDouble(MonitorSections::size)).ifPresent(lines::remove);
        return lines;
    }

    private static double size(Chart.Series line) {
        return line.y().stream().filter(Double::isFinite).mapToDouble(Math::abs).sum();
    }
}
