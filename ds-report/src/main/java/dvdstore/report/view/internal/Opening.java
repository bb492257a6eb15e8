package dvdstore.report.view.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.report.analysis.internal.Headline;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What stands with the answer on the first screen of a page.
 *
 * @param caveats why the answer may not hold; they stand above the charts, so that nobody misses them
 * @param charts side by side
 * @param detail the rest of the answer, below them
 * @param study the words of a link to the report in the folder above; empty for none
 */
public record Opening(String caveats, List<Plot> charts, String detail, String study) {
    public static final Opening NONE = new Opening("", List.of(), "", "");

    /** Any other part of an answer is a caveat, so that a new kind is never hidden. */
    private static final Set<Kind> DETAILS = Set.of(
            Kind.THROUGHPUT,
            Kind.LIMITS_MET,
            Kind.EVENT_EFFECT,
            Kind.GROWTH_LIMIT,
            Kind.POINT_MISSED_LIMIT,
            Kind.DIFFERENCE);

    /** The first warning of each of these kinds is a caveat too. */
    private static final List<Kind> GRAVE = List.of(
            Kind.LOST_ORDERS,
            Kind.RUN_KILLED,
            Kind.RUN_CUT_SHORT,
            Kind.EVENT_FAILED,
            Kind.RUN_LEFT_OUT,
            Kind.OTHER_DATA,
            Kind.LAB_CHANGED,
            Kind.TEST_BED_DIFFERS,
            Kind.NOT_DURABLE);

    /** @param sentences those of the warnings, as they were saved beside them */
    static Opening of(
            Finding lead, List<Finding> answer, List<Finding> warnings, List<String> sentences, List<Plot> charts) {
        List<Finding> rest =
                answer.stream().filter(finding -> !isSaid(finding, lead)).toList();
        Predicate<Finding> isDetail =
                finding -> DETAILS.contains(finding.kind()) || Headline.ANSWERS.contains(finding.kind());
        Stream<String> grave = GRAVE.stream()
                .flatMap(kind -> IntStream.range(0, warnings.size())
                        .filter(n -> warnings.get(n).kind() == kind)
                        .limit(1)
                        .mapToObj(sentences::get));
        Stream<String> caveats =
                Stream.concat(rest.stream().filter(isDetail.negate()).map(Sentences.TYPESET::of), grave);
        List<Plot> drawn =
                charts.stream().filter(plot -> Plot.hasData(plot.chart())).toList();
        String detail =
                Sentences.TYPESET.paragraph(rest.stream().filter(isDetail).toList());
        return new Opening(caveats.distinct().collect(joining(" ")), drawn, detail, "");
    }

    Opening withDetail(String more) {
        return new Opening(caveats, charts, (detail + " " + more).strip(), study);
    }

    Opening inStudy(String words) {
        return new Opening(caveats, charts, detail, words);
    }

    /** The lead may have it as a clause, or with more figures. */
    private static boolean isSaid(Finding finding, @Nullable Object lead) {
        if (lead instanceof Finding other) {
            Map<String, @Nullable Object> figures = other.figures();
            boolean alike = other.kind() == finding.kind() && other.subject().equals(finding.subject());
            return (alike && figures.entrySet().containsAll(finding.figures().entrySet()))
                    || figures.values().stream().anyMatch(part -> isSaid(finding, part));
        }
        return lead instanceof List<?> parts && parts.stream().anyMatch(part -> isSaid(finding, part));
    }
}
