package dvdstore.report.view;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Millis;
import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.view.internal.EventTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A run's tables and sentences, the same in the report and on the terminal. */
public final class RunTables {
    private static final List<String> TIMES = List.of("mean ms", "p50", "p95", "p99", "p99.9", "max");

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
        List<List<String>> rows = new ArrayList<>();
        f.calls().forEach((name, call) -> {
            if (call.count() > 0) {
                rows.add(withTimes(
                        call.millis(),
                        name,
                        Text.count(call.count()),
                        Text.figure((double) call.count() / f.orders()),
                        Text.count(call.errors()),
                        Text.count(call.empty())));
            }
        });
        rows.add(withTimes(
                f.orderMillis(), "whole order", Text.count(f.orders()), "", Text.count(f.failedOrders()), ""));
        return new Grid(1, join(List.of("call", "count", "per order", "errors", "empty"), TIMES), rows);
    }

    public static Grid targets(Result result) {
        return new Grid(
                2,
                List.of(
                        "target",
                        "profile",
                        "threads",
                        "OPM",
                        "while active",
                        "active s",
                        "failed",
                        "mean ms",
                        "p95",
                        "p99"),
                result.targets().stream()
                        .map(target -> {
                            Result.Figures f = target.figures();
                            return List.of(
                                    target.name(),
                                    target.profile(),
                                    Text.count(target.threads()),
                                    Text.count(f.opm()),
                                    Text.count(f.opmWhileActive()),
                                    Text.count(target.activeSeconds()),
                                    Text.count(f.failedOrders()),
                                    Text.figure(f.orderMillis().mean()),
                                    Text.figure(f.orderMillis().p95()),
                                    Text.figure(f.orderMillis().p99()));
                        })
                        .toList());
    }

    public static Grid limits(Result result) {
        return new Grid(
                3,
                List.of("target", "limit", "verdict", "measured"),
                result.targets().stream()
                        .flatMap(target -> target.qos().stream()
                                .map(verdict -> List.of(
                                        target.name(),
                                        verdict.limit(),
                                        verdict.met() ? "met" : "NOT MET",
                                        Text.figure(verdict.value()))))
                        .toList());
    }

    public static Grid errors(Result result) {
        return new Grid(
                3,
                List.of("target", "error", "example", "count"),
                result.errors().stream()
                        .map(error -> List.of(error.target(), error.kind(), error.example(), Text.count(error.count())))
                        .toList());
    }

    public static Grid resources(Result result) {
        return new Grid(
                        1,
                        List.of(
                                "source",
                                "CPU",
                                result.targets().size() == 1 ? "CPU ms/order" : "CPU ms/order of all targets",
                                "IOPS",
                                "reads",
                                "read MB/s",
                                "written MB/s"),
                        result.resources().stream()
                                .map(use -> List.of(
                                        use.source(),
                                        Text.percent(use.cpuPercent()),
                                        Text.figure(use.cpuMillisPerOrder()),
                                        Text.figure(use.iops()),
                                        Text.percent(use.readPercent()),
                                        Text.figure(use.readBytesPerSecond() / 1e6),
                                        Text.figure(use.writeBytesPerSecond() / 1e6)))
                                .toList())
                .withoutEmptyColumns();
    }

    public static Grid stalls(Result result) {
        return new Grid(
                2,
                List.of("stalled target", "event", "at s", "ms"),
                Stream.ofNullable(result.stalls())
                        .flatMap(List::stream)
                        .map(stall -> List.of(
                                stall.target(),
                                requireNonNullElse(stall.event(), "none marked"),
                                Text.plain(stall.start()),
                                Text.count(stall.millis())))
                        .toList());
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
        return new Grid(
                2,
                List.of(what, ""),
                values.entrySet().stream()
                        .flatMap(entry -> (entry.getValue() instanceof List<?> many
                                        ? many.stream()
                                        : Stream.of(entry.getValue()))
                                .map(value -> List.of(entry.getKey(), String.valueOf(value))))
                        .toList());
    }

    private static List<String> withTimes(Millis millis, String... cells) {
        return join(
                List.of(cells),
                millis.byName().values().stream().map(Text::figure).toList());
    }

    private static List<String> join(List<String> left, List<String> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }
}
