package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Millis;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.internal.DriverInfo;
import dvdstore.report.internal.Group;
import dvdstore.report.internal.LongStall;
import dvdstore.report.internal.StepResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run's tables, the same in the report and on the terminal. */
public final class ResultTables {
    /** @param name null for the whole order */
    private record CallRow(@Nullable String name, Result.Call call) {
        Cell unlessWhole(Cell.Format format, double value) {
            return name == null ? Cell.of("") : Cell.of(format, value);
        }
    }

    private ResultTables() {}

    /** Each call that was made, and the whole order. */
    private static Table<CallRow> callCounts(Result.Figures f) {
        List<CallRow> rows = new ArrayList<>();
        f.calls().forEach((name, call) -> rows.add(new CallRow(name, call)));
        rows.removeIf(row -> row.call.count() == 0);
        rows.add(new CallRow(null, new Result.Call(f.orders(), f.failedOrders(), 0, f.orderMillis())));
        return new Table<>("Calls", rows)
                .text("call", row -> requireNonNullElse(row.name, "whole order"))
                .count("count", row -> (double) row.call.count());
    }

    public static Table<?> callsInBrief(Result result) {
        return times(callCounts(result.figures()), row -> row.call.millis());
    }

    public static Table<?> calls(Result result) {
        Result.Figures f = result.figures();
        Table<CallRow> table = callCounts(f)
                .cells("per order", row -> row.unlessWhole(Cell.Format.FIGURE, (double) row.call.count() / f.orders()))
                .count("errors", row -> (double) row.call.errors())
                .cells("empty", row -> row.unlessWhole(Cell.Format.COUNT, (double) row.call.empty()));
        return times(table, row -> row.call.millis(), f.orderMillis().byName().keySet());
    }

    public static Table<?> targets(Result result) {
        Table<Result.Target> table = new Table<>("Targets", result.targets())
                .text("target", Result.Target::name)
                .text("profile", Result.Target::profile)
                .count("threads", Result.Target::threads)
                .count("OPM", target -> target.figures().opm())
                .count("while active", target -> target.figures().opmWhileActive())
                .count("active s", Result.Target::activeSeconds)
                .count("failed", target -> (double) target.figures().failedOrders())
                .marking(target -> Objects.equals(target.qosMet(), false));
        return times(table, target -> target.figures().orderMillis());
    }

    public static Table<?> groups(Result result) {
        Table<Group> table = new Table<>("Groups", result.groups())
                .text("group", Group::name)
                .count("targets", group -> group.targets().size())
                .count("threads", Group::threads)
                .count("OPM", group -> group.figures().opm())
                .count("while active", group -> group.figures().opmWhileActive())
                .count("failed", group -> (double) group.figures().failedOrders());
        return times(table, group -> group.figures().orderMillis());
    }

    public static Table<?> steps(Result result) {
        List<Map.Entry<String, StepResult>> steps =
                new ArrayList<>(each(result.groups(), group -> "group " + group.name(), Group::steps));
        steps.addAll(each(result.targets(), Result.Target::name, Result.Target::steps));
        Table<Map.Entry<String, StepResult>> table = new Table<>("Steps", steps)
                .text("target", Map.Entry::getKey)
                .number("from s", Cell.Format.PLAIN, step -> step.getValue().start())
                .number("to s", Cell.Format.PLAIN, step -> step.getValue().end())
                .percent("load", step -> step.getValue().percent())
                .count("OPM", step -> step.getValue().opm());
        return times(table, step -> step.getValue().orderMillis());
    }

    public static Table<?> limits(Result result) {
        return new Table<>("Limits", each(result.targets(), Result.Target::name, Result.Target::qos))
                .text("target", Map.Entry::getKey)
                .text("limit", limit -> limit.getValue().limit())
                .text("verdict", limit -> limit.getValue().met() ? "met" : "NOT MET")
                .figure("measured", limit -> limit.getValue().value())
                .marking(limit -> !limit.getValue().met());
    }

    public static Table<?> errors(Result result) {
        return new Table<>("", result.errors())
                .text("target", RunInfo.ErrorKind::target)
                .text("error", RunInfo.ErrorKind::kind)
                .text("example", RunInfo.ErrorKind::example)
                .count("count", error -> (double) error.count());
    }

    public static Table<?> resources(Result result) {
        String cpu = result.targets().size() == 1 ? "CPU ms/order" : "CPU ms/order of its targets";
        return new Table<>("", result.resources())
                .text("source", Resources.Use::source)
                .percent("CPU", Resources.Use::cpuPercent)
                .figure(cpu, Resources.Use::cpuMillisPerOrder)
                .figure("IOPS", Resources.Use::iops)
                .percent("reads", Resources.Use::readPercent)
                .figure("read MB/s", use -> use.readBytesPerSecond() / 1e6)
                .figure("written MB/s", use -> use.writeBytesPerSecond() / 1e6)
                .withoutEmptyColumns();
    }

    public static Table<?> stalls(Result result) {
        return new Table<LongStall>("", requireNonNullElse(result.stalls(), List.of()))
                .text("stalled target", LongStall::target)
                .text("event", stall -> requireNonNullElse(stall.event(), "none marked"))
                .number("at s", Cell.Format.PLAIN, LongStall::start)
                .count("ms", LongStall::millis);
    }

    static Table<?> drivers(List<DriverInfo> drivers) {
        return new Table<>("", drivers)
                .text("driver", DriverInfo::name)
                .text("complete", driver -> driver.complete() ? "yes" : "NO")
                .count("threads", DriverInfo::threads)
                .percent("CPU", DriverInfo::cpuPercent)
                .count("clock ahead ms", DriverInfo::clockOffsetMillis)
                .figure("clock error ms", DriverInfo::clockErrorMillis);
    }

    /** Name and value; several values of one name each get a row. */
    public static Table<?> pairs(String what, Map<String, ?> values) {
        List<Map.Entry<String, Object>> pairs = each(
                values.entrySet(),
                Map.Entry::getKey,
                pair -> pair.getValue() instanceof List<?> many
                        ? List.<Object>copyOf(many)
                        : List.<Object>of(pair.getValue()));
        return new Table<>("", pairs).text(what, Map.Entry::getKey).text("", Map.Entry::getValue);
    }

    /** The items of all owners, each with its owner's name. */
    public static <O, T> List<Map.Entry<String, T>> each(
            Collection<O> owners, Function<O, String> name, Function<O, List<T>> items) {
        return owners.stream()
                .flatMap(owner -> items.apply(owner).stream().map(item -> Map.entry(name.apply(owner), item)))
                .toList();
    }

    private static <T> Table<T> times(Table<T> table, Function<T, Millis> millis) {
        return times(table, millis, List.of("mean", "p95", "p99"));
    }

    /** Only the first heading has the unit. */
    private static <T> Table<T> times(Table<T> table, Function<T, Millis> millis, Collection<String> names) {
        for (String name : names) {
            table.figure(
                    name + " ms",
                    item -> requireNonNull(millis.apply(item).byName().get(name)));
            table.shownAs(name.equals("mean") ? "mean ms" : name);
        }
        return table;
    }

    public static String audit(Result result) {
        RunInfo.Audit audit = result.audit();
        if (audit == null) {
            return "not done";
        }
        Long lost = audit.lost();
        if (lost == null) {
            return audit.failed() ? "could not be done" : "not done (needs --db)";
        }
        return Text.count(lost) + " of " + Text.count(audit.acknowledged()) + " lost";
    }
}
