package dvdstore.report.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.internal.Columns;
import dvdstore.report.internal.Group;
import dvdstore.report.internal.LongStall;
import dvdstore.report.internal.StepResult;
import dvdstore.report.view.internal.EventTables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** A run's tables and sentences, the same in the report and on the terminal. */
public final class RunTables {
    private static final String WHOLE = "whole order";

    private RunTables() {}

    public static String answer(Result result) {
        Result.Figures f = result.figures();
        if (f.measuredSeconds() == 0) {
            return "Nothing was measured: the run ended in its warm-up.";
        }
        boolean bursty = result.targets().stream().anyMatch(target -> target.activeSeconds() < f.measuredSeconds());
        return Text.count(f.opm()) + " orders a minute"
                + (bursty ? " (" + Text.count(f.opmWhileActive()) + " while active)" : "") + " over "
                + Text.count(f.measuredSeconds()) + " s"
                + (f.orders() == 0
                        ? ""
                        : "; 95% of orders took up to "
                                + Text.withUnit(f.orderMillis().p95(), "ms")) + "."
                + (result.qosMet() == null ? "" : result.qosMet() ? " Every limit was met." : " A limit was NOT met.")
                + (result.targets().stream().anyMatch(target -> Objects.equals(target.rateReached(), false))
                        ? " The rate was NOT reached."
                        : "")
                + (Objects.equals(result.steady().verdict(), false) ? " The load was NOT steady." : "")
                + (result.audit() == null || result.audit().passed() ? "" : " AUDIT FAILED.")
                + (result.complete() ? "" : " The run is incomplete.");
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

    public static Grid calls(Result result) {
        Result.Figures f = result.figures();
        Map<String, Result.Call> calls = new LinkedHashMap<>(f.calls());
        calls.values().removeIf(call -> call.count() == 0);
        calls.put(WHOLE, new Result.Call(f.orders(), f.failedOrders(), 0, f.orderMillis()));
        Function<String, Result.Call> call = name -> requireNonNull(calls.get(name));
        Columns<String> columns = new Columns<>(calls.keySet())
                .add("call", name -> name)
                .add("count", call.andThen(c -> Text.count(c.count())))
                .add(
                        "per order",
                        name -> name.equals(WHOLE)
                                ? ""
                                : Text.figure((double) call.apply(name).count() / f.orders()))
                .add("errors", call.andThen(c -> Text.count(c.errors())))
                .add(
                        "empty",
                        name -> name.equals(WHOLE)
                                ? ""
                                : Text.count(call.apply(name).empty()));
        for (String figure : f.orderMillis().byName().keySet()) {
            columns.add(
                    figure.equals("mean") ? "mean ms" : figure,
                    call.andThen(
                            c -> Text.figure(requireNonNull(c.millis().byName().get(figure)))));
        }
        return grid(1, columns).withCaption("Calls");
    }

    public static Grid targets(Result result) {
        return grid(
                        2,
                        new Columns<>(result.targets())
                                .add("target", Result.Target::name)
                                .add("profile", Result.Target::profile)
                                .add("threads", Result.Target::threads, Text::count)
                                .add("OPM", t -> t.figures().opm(), Text::count)
                                .add("while active", t -> t.figures().opmWhileActive(), Text::count)
                                .add("active s", Result.Target::activeSeconds, Text::count)
                                .add("failed", t -> Text.count(t.figures().failedOrders()))
                                .add("mean ms", t -> t.figures().orderMillis().mean(), Text::figure)
                                .add("p95", t -> t.figures().orderMillis().p95(), Text::figure)
                                .add("p99", t -> t.figures().orderMillis().p99(), Text::figure))
                .withCaption("Targets");
    }

    public static Grid groups(Result result) {
        Columns<Group> columns = new Columns<>(result.groups())
                .add("group", Group::name)
                .add("targets", group -> group.targets().size())
                .add("threads", Group::threads, Text::count)
                .add("OPM", g -> g.figures().opm(), Text::count)
                .add("while active", g -> g.figures().opmWhileActive(), Text::count)
                .add("failed", g -> Text.count(g.figures().failedOrders()))
                .add("mean ms", g -> g.figures().orderMillis().mean(), Text::figure)
                .add("p95", g -> g.figures().orderMillis().p95(), Text::figure)
                .add("p99", g -> g.figures().orderMillis().p99(), Text::figure);
        return grid(1, columns).withCaption("Groups");
    }

    public static Grid steps(Result result) {
        List<Map.Entry<String, StepResult>> steps = new ArrayList<>();
        result.groups()
                .forEach(group -> group.steps().forEach(step -> steps.add(Map.entry("group " + group.name(), step))));
        result.targets().forEach(target -> target.steps().forEach(step -> steps.add(Map.entry(target.name(), step))));
        Columns<Map.Entry<String, StepResult>> columns = new Columns<>(steps)
                .add("target", Map.Entry::getKey)
                .add("from s", s -> s.getValue().start())
                .add("to s", s -> s.getValue().end())
                .add("load", s -> s.getValue().percent(), Text::percent)
                .add("OPM", s -> s.getValue().opm(), Text::count)
                .add("mean ms", s -> s.getValue().orderMillis().mean(), Text::figure)
                .add("p95", s -> s.getValue().orderMillis().p95(), Text::figure)
                .add("p99", s -> s.getValue().orderMillis().p99(), Text::figure);
        return grid(1, columns).withCaption("Steps");
    }

    public static Grid limits(Result result) {
        List<List<String>> rows = new ArrayList<>();
        result.targets()
                .forEach(target -> target.qos()
                        .forEach(limit -> rows.add(List.of(
                                target.name(),
                                limit.limit(),
                                limit.met() ? "met" : "NOT MET",
                                Text.figure(limit.value())))));
        return new Grid(3, List.of("target", "limit", "verdict", "measured"), rows).withCaption("Limits");
    }

    public static Grid errors(Result result) {
        return grid(
                3,
                new Columns<>(result.errors())
                        .add("target", RunInfo.ErrorKind::target)
                        .add("error", RunInfo.ErrorKind::kind)
                        .add("example", RunInfo.ErrorKind::example)
                        .add("count", error -> Text.count(error.count())));
    }

    public static Grid resources(Result result) {
        String perOrder = result.targets().size() == 1 ? "CPU ms/order" : "CPU ms/order of its targets";
        Columns<Resources.Use> columns = new Columns<>(result.resources())
                .add("source", Resources.Use::source)
                .add("CPU", Resources.Use::cpuPercent, Text::percent)
                .add(perOrder, Resources.Use::cpuMillisPerOrder, Text::figure)
                .add("IOPS", Resources.Use::iops, Text::figure)
                .add("reads", Resources.Use::readPercent, Text::percent)
                .add("read MB/s", use -> use.readBytesPerSecond() / 1e6, Text::figure)
                .add("written MB/s", use -> use.writeBytesPerSecond() / 1e6, Text::figure);
        return grid(1, columns).withoutEmptyColumns();
    }

    public static Grid stalls(Result result) {
        return grid(
                2,
                new Columns<LongStall>(requireNonNullElse(result.stalls(), List.of()))
                        .add("stalled target", LongStall::target)
                        .add("event", stall -> requireNonNullElse(stall.event(), "none marked"))
                        .add("at s", LongStall::start, Text::plain)
                        .add("ms", LongStall::millis, Text::count));
    }

    static Grid grid(int textColumns, Columns<?> columns) {
        return new Grid(textColumns, columns.header(), columns.rows());
    }

    /** @deprecated see {@link EventTables} */
    @Deprecated
    public static String story(Result.Event event) {
        return EventTables.story(event);
    }

    /** @deprecated see {@link EventTables} */
    @Deprecated
    public static Grid impact(Result.Event event) {
        return EventTables.impact(event);
    }

    /** Name and value; several values of one name each get a row. */
    static Grid pairs(String what, Map<String, ?> values) {
        List<List<String>> rows = new ArrayList<>();
        values.forEach((name, value) -> (value instanceof List<?> many ? many : List.of(value))
                .forEach(each -> rows.add(List.of(name, String.valueOf(each)))));
        return new Grid(2, List.of(what, ""), rows);
    }
}
