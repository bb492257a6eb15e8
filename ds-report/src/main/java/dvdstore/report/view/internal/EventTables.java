package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.report.Result;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Impact;
import dvdstore.report.internal.PeriodFigures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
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
        lines.add(new Line("seconds", p -> Cell.of(p.to() > p.from() ? p.from() + " to " + p.to() : "none"), null));
        for (Figure figure : Figure.values()) {
            if (figure != Figure.CPU || Double.isFinite(event.before().cpuMillisPerOrder())) {
                lines.add(new Line(figure.quantity().label(), period -> Cell.figure(period.value(figure)), figure));
            }
        }
        lines.add(new Line("max ms", period -> Cell.figure(period.orderMillis().max()), null));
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
        Function<Result.TargetImpact, String> name = part -> (event.targets().contains(part) ? "" : "group ")
                + part.name()
                + (part.inTotal() ? "" : " (not in the total)");
        Table<Result.TargetImpact> table = new Table<>(title(event) + ", for each target", parts).text("target", name);
        for (Figure figure : List.of(Figure.OPM, Figure.MEAN)) {
            String label = figure.quantity().label();
            table.figure(label + " before", target -> own(target).before().value(figure));
            addPeriod(table, label + " during", figure, Impact::during);
        }
        return addPeriod(table, "OPM after", Figure.OPM, Impact::after)
                .count("stall ms", target -> own(target).longestStallMillis())
                .figure("recovery s", target -> own(target).recoverySeconds());
    }

    private static Table<Result.TargetImpact> addPeriod(
            Table<Result.TargetImpact> table, String key, Figure figure, Function<Impact, PeriodFigures> period) {
        Function<Result.TargetImpact, Change> change =
                target -> period.apply(own(target)).change(figure);
        table.figure(key, target -> period.apply(own(target)).value(figure));
        table.cells(key + " change", change.andThen(Cell::of)).shownAs("change");
        return table.cells(key + " change verdict", change.andThen(Cell::conclusion))
                .shownAs("verdict");
    }

    private static Impact own(Result.TargetImpact target) {
        return requireNonNull(target.impact());
    }
}
