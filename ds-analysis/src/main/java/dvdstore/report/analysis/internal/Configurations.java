package dvdstore.report.analysis.internal;

import dvdstore.report.Sweep;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.PointRow;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.SweepAnswer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the configurations of a study differ from the first. */
final class Configurations {
    private static final int MOST_SAID = 3;

    private record Pair(Sweep.Point point, Change opm, Change p95) {
        static Pair of(Sweep.Point point, Function<Quantity, Change> change) {
            return new Pair(point, change.apply(Quantity.OPM), change.apply(Quantity.P95));
        }
    }

    private Configurations() {}

    /** Empty if the first has no figures. */
    static Optional<Finding> againstFirst(Question question, List<Headline.Part> parts, double matters) {
        boolean searched = SweepFile.isSearch(question.kind());
        List<Pair> pairs = searched ? atFoundLoads(parts, matters) : atEqualLoads(question, parts);
        Map<String, String> first = parts.get(0).values();
        String baseline = searched ? SweepAnswer.describe(first) : SweepAnswer.describeFirst(first);
        List<Finding> changes = new ArrayList<>();
        for (Pair pair : PartChanges.few(pairs, MOST_SAID, pair -> pair.opm.changePercent())) {
            Stream<@Nullable Finding> both =
                    Stream.of(RunAnswer.change(pair.opm, Figure.OPM, ""), RunAnswer.change(pair.p95, Figure.P95, ""));
            Finding said = Kind.POINT_CHANGES.of(both.filter(Objects::nonNull).toList());
            changes.add(said.about(Finding.Scope.POINT, pair.point.label()));
        }
        Finding all = Kind.AGAINST_FIRST.of(baseline, changes, pairs.size() > MOST_SAID ? pairs.size() : null);
        return pairs.isEmpty()
                ? Optional.empty()
                : Optional.of(all.about(Finding.Scope.TARGET, searched ? "" : question.focus()));
    }

    static Finding atRate(Question question) {
        List<PointRow> rows = question.rows();
        Function<PointRow, String> label =
                item -> rows.size() > 1 ? item.point().label() : "";
        List<Finding> times = new ArrayList<>();
        for (PointRow item : PartChanges.few(rows, MOST_SAID + 1, item -> item.value(Quantity.P95))) {
            Change change = item.row().againstFirst(Quantity.P95);
            Finding againstFirst = Double.isFinite(change.changePercent()) ? PartChanges.change(change) : null;
            times.add(Kind.POINT_TIME
                    .of(item.value(Quantity.P95), againstFirst)
                    .with("p95MillisInterval", item.row().interval(Quantity.P95))
                    .about(Finding.Scope.POINT, label.apply(item)));
        }
        List<String> missed = rows.stream()
                .filter(item -> Question.missedRate(item.row()))
                .map(label)
                .toList();
        boolean many = missed.size() > MOST_SAID;
        Integer count = rows.size() > MOST_SAID + 1 ? rows.size() : null;
        List<String> named = many || rows.size() == 1 ? null : missed;
        return Kind.AT_RATE
                .of(times, count, missed.isEmpty(), named, many ? missed.size() : null)
                .about(Finding.Scope.TARGET, question.focus());
    }

    private static List<Pair> atFoundLoads(List<Headline.Part> parts, double matters) {
        return parts.get(0).best().stream()
                .flatMap(first -> parts.stream()
                        .skip(1)
                        .flatMap(part -> part.best().stream())
                        .map(point -> Pair.of(point, what -> Points.change(first, point, what, 1, matters))))
                .toList();
    }

    /** As the table has them. Of several loads, at the one that was best for the first configuration, or else the lightest. */
    private static List<Pair> atEqualLoads(Question question, List<Headline.Part> parts) {
        Sweep.Point load = parts.get(0).best().orElse(question.points().get(0));
        boolean oneLoad = parts.size() == question.points().size();
        ToIntFunction<Sweep.Point> size =
                question.kind() == Sweep.Kind.ADD_TARGETS ? Sweep.Point::targets : Sweep.Point::threads;
        return question.rows().stream()
                .filter(item ->
                        Double.isFinite(item.row().againstFirst(Quantity.OPM).changePercent()))
                .filter(item -> oneLoad || size.applyAsInt(item.point()) == size.applyAsInt(load))
                .map(item -> Pair.of(item.point(), item.row()::againstFirst))
                .toList();
    }
}
