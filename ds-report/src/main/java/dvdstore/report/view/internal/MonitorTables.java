package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingDouble;

import dvdstore.report.Result;
import dvdstore.report.Text;
import dvdstore.report.internal.Bottleneck;
import dvdstore.report.internal.DiskUse;
import dvdstore.report.internal.Import;
import dvdstore.report.internal.MetricChange;
import dvdstore.report.internal.MetricUse;
import dvdstore.report.internal.Wait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables and sentences about waits, disks and the bottleneck, the same in the report and on the terminal. */
public final class MonitorTables {
    private static final int TOLD = 3;

    private MonitorTables() {}

    /** Of a lone target with its evidence; of several, who has which. Empty if the result cannot tell. */
    public static String bottleneck(Result result) {
        List<Map.Entry<String, Bottleneck>> all = causes(result);
        if (all.size() <= 1) {
            return all.isEmpty() ? "" : describe("", all.get(0).getValue());
        }
        Map<String, List<String>> byKind = new LinkedHashMap<>();
        all.forEach(cause -> byKind.computeIfAbsent(cause.getValue().kind(), kind -> new ArrayList<>())
                .add(cause.getKey()));
        StringJoiner said = new StringJoiner("; ", "Bottleneck: ", ".");
        byKind.forEach((kind, names) -> said.add(
                kind + " for " + (names.size() > TOLD ? names.size() + " targets" : String.join(", ", names))));
        return said.toString();
    }

    /** A sentence for each target. */
    public static List<String> eachBottleneck(Result result) {
        return causes(result).stream()
                .map(cause -> describe(result.targets().size() > 1 ? " of " + cause.getKey() : "", cause.getValue()))
                .toList();
    }

    public static Table<?> bottlenecks(Result result) {
        return new Table<>("Bottlenecks", causes(result))
                .text("target", Map.Entry::getKey)
                .text("bottleneck", cause -> cause.getValue().kind())
                .text("evidence", cause -> cause.getValue().evidence());
    }

    public static Table<?> waits(Result result) {
        List<Map.Entry<String, Wait>> waits =
                ResultTables.each(result.targets(), Result.Target::name, target -> orNone(target.waits()));
        Map<String, Double> all = waits.stream()
                .collect(groupingBy(
                        Map.Entry::getKey, summingDouble(wait -> wait.getValue().sessions())));
        return new Table<>("Waits", waits)
                .text("target", Map.Entry::getKey)
                .text("class", wait -> wait.getValue().waitClass())
                .text("wait", wait -> wait.getValue().name())
                .figure("sessions", wait -> wait.getValue().sessions())
                .percent("share", wait -> 100 * wait.getValue().sessions() / requireNonNull(all.get(wait.getKey())));
    }

    public static Table<?> disks(Result result) {
        return new Table<>("Disks", orNone(result.disks()))
                .text("source", DiskUse::source)
                .text("disk or file", DiskUse::name)
                .figure("IOPS", DiskUse::iops)
                .percent("reads", DiskUse::readPercent)
                .figure("reads/s", DiskUse::readIops)
                .figure("writes/s", DiskUse::writeIops)
                .figure("read MB/s", disk -> disk.readBytesPerSecond() / 1e6)
                .figure("written MB/s", disk -> disk.writeBytesPerSecond() / 1e6)
                .figure("read ms", DiskUse::readMillis)
                .figure("write ms", DiskUse::writeMillis)
                .figure("flushes/s", DiskUse::flushesPerSecond)
                .figure("flush ms", DiskUse::flushMillis);
    }

    public static Table<?> scopes(Result result) {
        List<Map.Entry<String, String>> scopes = orNone(result.disks()).stream()
                .filter(disk -> !disk.scope().isEmpty())
                .map(disk -> Map.entry(disk.name(), disk.scope()))
                .distinct()
                .toList();
        return new Table<>("Files of the databases", scopes)
                .text("file", Map.Entry::getKey)
                .text("what it covers", Map.Entry::getValue);
    }

    public static Table<?> metrics(Result result, List<String> sources) {
        List<MetricUse> uses = orNone(result.metrics()).stream()
                .filter(use -> sources.contains(use.source()))
                .toList();
        return new Table<>("Counters over the measured time", uses)
                .text("source", MetricUse::source)
                .text("counter", MetricUse::name)
                .text("instance", MetricUse::instance)
                .text("unit", MetricUse::unit)
                .figure("mean", MetricUse::mean)
                .figure("highest", MetricUse::max);
    }

    public static Table<?> imports(Result result) {
        return new Table<>("Imported files", result.imports())
                .text("file", Import::file)
                .text("from", Import::from)
                .text("to", Import::to)
                .text("notes", one -> String.join(" ", one.notes()))
                .count("rows", Import::samples)
                .count("counters", Import::counters)
                .number("clock offset s", Cell.Format.PLAIN, Import::clockOffsetSeconds);
    }

    public static Table<?> changed(Result.Event event) {
        return new Table<>("What changed during " + event.name(), orNone(event.changed()))
                .text("source", MetricChange::source)
                .text("what changed", MetricChange::name)
                .text("instance", MetricChange::instance)
                .text("unit", MetricChange::unit)
                .figure("before", MetricChange::before)
                .figure("during", MetricChange::during);
    }

    /** The first few changes. Empty if the result cannot tell. */
    public static String story(Result.Event event) {
        List<MetricChange> changed = event.changed();
        if (changed == null || changed.isEmpty()) {
            return changed == null ? "" : "No wait, disk or other counter changed clearly during it.";
        }
        String end = changed.size() > TOLD ? "; and " + (changed.size() - TOLD) + " more." : ".";
        return changed.stream()
                .limit(TOLD)
                .map(change -> change.source() + ", " + (change.instance() + " " + change.name()).strip() + ", from "
                        + Text.figure(change.before()) + " to "
                        + (Text.figure(change.during()) + " " + change.unit()).strip())
                .collect(joining("; ", "What changed during it: ", end));
    }

    private static <T> List<T> orNone(@Nullable List<T> list) {
        return requireNonNullElse(list, List.of());
    }

    private static List<Map.Entry<String, Bottleneck>> causes(Result result) {
        return ResultTables.each(
                result.targets(),
                Result.Target::name,
                target -> Stream.<Bottleneck>ofNullable(target.bottleneck()).toList());
    }

    private static String describe(String whose, Bottleneck found) {
        return "Bottleneck" + whose + ": " + found.kind() + ". " + found.evidence();
    }
}
