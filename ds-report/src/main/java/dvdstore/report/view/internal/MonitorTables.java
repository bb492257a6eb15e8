package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dvdstore.report.Result;
import dvdstore.report.Text;
import dvdstore.report.internal.Bottleneck;
import dvdstore.report.internal.DiskUse;
import dvdstore.report.internal.MetricChange;
import dvdstore.report.internal.Wait;
import dvdstore.report.view.Grid;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables and sentences about waits, disks and the bottleneck, the same in the report and on the terminal. */
public final class MonitorTables {
    private static final int TOLD = 3;

    private MonitorTables() {}

    /** Of a lone target with its evidence; of several, who has which. Empty if the result cannot tell. */
    public static String bottleneck(Result result) {
        List<List<String>> rows = bottlenecks(result).rows();
        if (rows.size() == 1) {
            return "Bottleneck: " + rows.get(0).get(1) + ". " + rows.get(0).get(2);
        }
        Map<String, List<String>> targets = rows.stream()
                .collect(groupingBy(row -> row.get(1), LinkedHashMap::new, mapping(row -> row.get(0), toList())));
        return rows.isEmpty()
                ? ""
                : targets.entrySet().stream()
                        .map(kind -> kind.getKey() + " for "
                                + (kind.getValue().size() > TOLD
                                        ? kind.getValue().size() + " targets"
                                        : String.join(", ", kind.getValue())))
                        .collect(joining("; ", "Bottleneck: ", "."));
    }

    public static Grid bottlenecks(Result result) {
        return new Grid(
                        3,
                        List.of("target", "bottleneck", "evidence"),
                        result.targets().stream()
                                .flatMap(target -> Stream.<Bottleneck>ofNullable(target.bottleneck())
                                        .map(found -> List.of(target.name(), found.kind(), found.evidence())))
                                .toList())
                .withCaption("Bottlenecks");
    }

    public static Grid waits(Result result) {
        return new Grid(
                        3,
                        List.of("target", "class", "wait", "sessions", "share"),
                        result.targets().stream()
                                .flatMap(target -> {
                                    List<Wait> waits = orNone(target.waits());
                                    double all = waits.stream()
                                            .mapToDouble(Wait::sessions)
                                            .sum();
                                    return waits.stream()
                                            .map(wait -> List.of(
                                                    target.name(),
                                                    wait.waitClass(),
                                                    wait.name(),
                                                    Text.figure(wait.sessions()),
                                                    Text.percent(100 * wait.sessions() / all)));
                                })
                                .toList())
                .withCaption("Waits");
    }

    public static Grid disks(Result result) {
        return new Grid(
                        2,
                        List.of(
                                "source",
                                "disk or file",
                                "IOPS",
                                "reads",
                                "reads/s",
                                "writes/s",
                                "read MB/s",
                                "written MB/s",
                                "read ms",
                                "write ms",
                                "flushes/s",
                                "flush ms"),
                        orNone(result.disks()).stream()
                                .map(disk -> List.of(
                                        disk.source(),
                                        disk.name(),
                                        Text.figure(disk.iops()),
                                        Text.percent(disk.readPercent()),
                                        Text.figure(disk.readIops()),
                                        Text.figure(disk.writeIops()),
                                        Text.figure(disk.readBytesPerSecond() / 1e6),
                                        Text.figure(disk.writeBytesPerSecond() / 1e6),
                                        Text.figure(disk.readMillis()),
                                        Text.figure(disk.writeMillis()),
                                        Text.figure(disk.flushesPerSecond()),
                                        Text.figure(disk.flushMillis())))
                                .toList())
                .withCaption("Disks");
    }

    public static Grid scopes(Result result) {
        List<DiskUse> disks = orNone(result.disks());
        return new Grid(
                        2,
                        List.of("file", "what it covers"),
                        disks.stream()
                                .filter(disk -> !disk.scope().isEmpty())
                                .map(disk -> List.of(disk.name(), disk.scope()))
                                .distinct()
                                .toList())
                .withCaption("Files of the databases");
    }

    public static Grid metrics(Result result, List<String> sources) {
        return new Grid(
                        4,
                        List.of("source", "counter", "instance", "unit", "mean", "highest"),
                        orNone(result.metrics()).stream()
                                .filter(use -> sources.contains(use.source()))
                                .map(use -> List.of(
                                        use.source(),
                                        use.name(),
                                        use.instance(),
                                        use.unit(),
                                        Text.figure(use.mean()),
                                        Text.figure(use.max())))
                                .toList())
                .withCaption("Counters over the measured time");
    }

    public static Grid imports(Result result) {
        return new Grid(
                        4,
                        List.of("file", "from", "to", "notes", "rows", "counters", "clock offset s"),
                        result.imports().stream()
                                .map(one -> List.of(
                                        one.file(),
                                        one.from().toString(),
                                        one.to().toString(),
                                        String.join(" ", one.notes()),
                                        Text.count(one.samples()),
                                        Text.count(one.counters()),
                                        Text.plain(one.clockOffsetSeconds())))
                                .toList())
                .withCaption("Imported files");
    }

    public static Grid changed(Result.Event event) {
        return new Grid(
                        4,
                        List.of("source", "what changed", "instance", "unit", "before", "during"),
                        orNone(event.changed()).stream()
                                .map(change -> List.of(
                                        change.source(),
                                        change.name(),
                                        change.instance(),
                                        change.unit(),
                                        Text.figure(change.before()),
                                        Text.figure(change.during())))
                                .toList())
                .withCaption("What changed during " + event.name());
    }

    /** The first few changes. Empty if the result cannot tell. */
    public static String story(Result.Event event) {
        List<MetricChange> changed = event.changed();
        if (changed == null) {
            return "";
        }
        return changed.isEmpty()
                ? "No wait, disk or other counter changed clearly during it."
                : changed.stream()
                        .limit(TOLD)
                        .map(change -> change.source() + ", " + (change.instance() + " " + change.name()).strip()
                                + ", from " + Text.figure(change.before()) + " to "
                                + (Text.figure(change.during()) + " " + change.unit()).strip())
                        .collect(joining(
                                "; ",
                                "What changed during it: ",
                                changed.size() > TOLD ? "; and " + (changed.size() - TOLD) + " more." : "."));
    }

    private static <T> List<T> orNone(@Nullable List<T> list) {
        return requireNonNullElse(list, List.of());
    }
}
