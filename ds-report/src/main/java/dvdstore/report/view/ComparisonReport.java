package dvdstore.report.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dvdstore.report.Comparison;
import dvdstore.report.ResultFolder;
import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.ComparisonResult;
import dvdstore.report.format.internal.SavedFindings;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Quantity;
import dvdstore.report.view.internal.ComparisonPage;
import dvdstore.report.view.internal.Sentences;
import dvdstore.report.view.internal.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** @deprecated the report of a comparison in its released form, which forwards to {@link ComparisonPage} */
@Deprecated
public final class ComparisonReport {
    public static final String METHOD = ComparisonPage.METHOD;

    private ComparisonReport() {}

    public static void write(ResultFolder folder, List<Comparison.Side> sides, Comparison comparison)
            throws IOException {
        write(folder, comparison, sides.stream().map(Comparison.Side::compared).toList());
    }

    public static void write(ResultFolder folder, Comparison comparison, List<Compared> sides) throws IOException {
        ComparisonPage.write(folder, typed(comparison), sides, List.of());
    }

    public static String answer(Comparison comparison) {
        return Sentences.ENGLISH.paragraph(typed(comparison).answer());
    }

    public static List<Grid> tables(Comparison comparison) {
        return ComparisonPage.tables(typed(comparison)).stream()
                .map(Table::printed)
                .toList();
    }

    public static Grid differences(Comparison comparison) {
        return ComparisonPage.table("", typed(comparison.differences())).printed();
    }

    private static ComparisonResult typed(Comparison c) {
        return new ComparisonResult(
                c.names(),
                typed(c.differences()),
                typed(c.targets()),
                typed(c.groups()),
                typed(c.steps()),
                typed(c.events()),
                c.warnings().stream().map(SavedFindings::recorded).toList(),
                Change.MATTERS_PERCENT,
                false);
    }

    private static List<ComparisonResult.Difference> typed(List<Comparison.Difference> differences) {
        Map<String, Quantity> byFigure =
                Stream.of(Quantity.values()).collect(toMap(Quantity::label, quantity -> quantity));
        return differences.stream()
                .map(d -> new ComparisonResult.Difference(
                        d.name(),
                        d.point(),
                        requireNonNull(byFigure.get(d.figure())),
                        d.baseline(),
                        d.value(),
                        Change.ofMargin(d.changePercent(), d.marginPercent()),
                        d.basis(),
                        d.subject(),
                        d.figure().equals(Comparison.OPM)))
                .toList();
    }
}
