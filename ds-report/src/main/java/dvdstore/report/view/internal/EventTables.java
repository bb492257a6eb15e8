package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.report.Result;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Impact;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An event's tables, the same in the report and on the terminal. */
public final class EventTables {
    public static final String METHOD =
            "OPM counts active seconds only. \"During\" has the response time of every order that was due or under way in the event, whenever it ended. "
                    + "\"After\" starts once OPM is back and any backlog is gone. Each change has its 95% interval. It is \"same\" if all of that is too small to matter, and \"unknown\" if it has both zero and changes that matter.";

    private EventTables() {}

    public static String title(Result.Event event) {
        return event.name() + (event.failed() ? " (its command FAILED)" : "");
    }

    public static Table<?> impact(Result.Event event) {
        record Line(
                String name,
                Function<Result.Period, Cell> value,
                @Nullable Figure figure) {}
        List<Line> lines = new ArrayList<>();
        lines.add(new Line(
                "seconds",
                period -> Cell.of(period.to() > period.from() ? period.from() + " to " + period.to() : "none"),
                null));
        Stream.of(Figure.values())
                .filter(figure ->
                        figure != Figure.CPU || Double.isFinite(event.before().cpuMillisPerOrder()))
                .forEach(figure -> lines.add(new Line(
                        figure.quantity().label(),
                        period -> Cell.of(Cell.Format.FIGURE, period.value(figure)),
                        figure)));
        lines.add(new Line(
                "max ms",
                period -> Cell.of(Cell.Format.FIGURE, period.orderMillis().max()),
                null));
        BiFunction<Result.Period, Function<Change, Cell>, Function<Line, Cell>> compared =
                (period, cell) -> line -> line.figure == null ? Cell.of("") : cell.apply(period.change(line.figure));
        return new Table<>(title(event), lines)
                .text("figure", Line::name)
                .cells("before", line -> line.value.apply(event.before()))
                .cells("during", line -> line.value.apply(event.during()))
                .cells("change during", compared.apply(event.during(), Cell::of))
                .cells("verdict", compared.apply(event.during(), Cell::conclusion))
                .cells("after", line -> line.value.apply(event.after()))
                .cells("change after", compared.apply(event.after(), Cell::of))
                .cells("verdict after", compared.apply(event.after(), Cell::conclusion));
    }

    /** Empty for a run with one target. */
    public static Table<?> byTarget(Result.Event event) {
        List<Result.TargetImpact> parts = new ArrayList<>(event.groups());
        parts.addAll(event.targets().size() > 1 ? event.targets() : List.of());
        Table<Result.TargetImpact> table = new Table<>(title(event) + ", for each target", parts)
                .text(
                        "target",
                        target -> (event.targets().contains(target) ? "" : "group ")
                                + target.name()
                                + (target.inTotal() ? "" : " (not in the total)"));
        for (Figure figure : List.of(Figure.OPM, Figure.MEAN)) {
            String during = figure.quantity().label() + " during";
            table.figure(
                            figure.quantity().label() + " before",
                            target -> own(target).before().value(figure))
                    .figure(during, target -> own(target).during().value(figure))
                    .cells(
                            during + " change",
                            target -> Cell.of(own(target).during().change(figure)))
                    .shownAs("change")
                    .cells(
                            during + " change verdict",
                            target -> Cell.conclusion(own(target).during().change(figure)))
                    .shownAs("verdict");
        }
        return table.figure("OPM after", target -> own(target).after().value(Figure.OPM))
                .cells("OPM after change", target -> Cell.of(own(target).after().change(Figure.OPM)))
                .shownAs("change")
                .cells(
                        "OPM after change verdict",
                        target -> Cell.conclusion(own(target).after().change(Figure.OPM)))
                .shownAs("verdict")
                .count("stall ms", target -> own(target).longestStallMillis())
                .figure("recovery s", target -> own(target).recoverySeconds());
    }

    private static Impact own(Result.TargetImpact target) {
        return requireNonNull(target.impact());
    }
}
