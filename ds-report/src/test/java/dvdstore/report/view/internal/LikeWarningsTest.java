package dvdstore.report.view.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.SavedFindings;
import dvdstore.report.internal.Change;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LikeWarningsTest {
    private static List<Integer> folded(Finding... warnings) {
        return LikeWarnings.of(List.of(warnings)).stream()
                .map(like -> like.others().size())
                .toList();
    }

    private static Finding drift(String figure, String target) {
        return Kind.DRIFT.of(figure, Change.ofMargin(-12.5, 1), false).about(Finding.Scope.TARGET, target);
    }

    @Test
    void manyOfOneKindAreFoldedAndTheOthersStayInView() {
        assertThat(folded(
                        drift("opm", "a"),
                        drift("opm", "b"),
                        Kind.LOST_ORDERS.of(3),
                        drift("opm", "c"),
                        drift("mean", "c"),
                        drift("opm", "")))
                .containsExactly(3, 0, 0);
        assertThat(folded(drift("opm", "a"), drift("opm", "b"), drift("opm", "c")))
                .containsExactly(0, 0, 0);
    }

    @Test
    void soAreSentencesOfAReleaseThatDifferOnlyInNamesAndNumbers() {
        assertThat(folded(Stream.of(
                                "01-hdd: vm1: OPM moved by -12.5%.",
                                "heavy: OPM moved by +30%.",
                                "3 were lost.",
                                "02-ssd: vm1: OPM moved by -8%.",
                                "OPM moved by -9%.")
                        .map(SavedFindings::recorded)
                        .toArray(Finding[]::new)))
                .containsExactly(3, 0);
    }
}
