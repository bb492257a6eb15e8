package dvdstore.study.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.internal.Row;
import dvdstore.report.internal.Subject;
import dvdstore.report.internal.SweepAnswer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HeadlineTest {
    private static Row event(String name, double seconds, double stall, int failedRuns) {
        return new Row(
                Subject.Scope.RUN,
                "",
                name,
                null,
                Map.of("durationSeconds", seconds, "longestStallMillis", stall, "failedRuns", failedRuns),
                Map.of(),
                Map.of());
    }

    @Test
    void aStudyOfOneEventStartsWithWhatItCost() {
        assertThat(Headline.event(List.of(event("move", 480, 600, 0), event("move", 120, 600, 0))))
                .isEqualTo("The event move took 120 to 480 s, and its longest stall was 600 ms. ");
    }

    @Test
    void saysNothingOfFailedUnknownOrDifferentEvents() {
        Row good = event("move", 120, 600, 0);
        for (Row other :
                List.of(event("move", 1, 5, 1), event("move", Double.NaN, 5, 0), event("backup", 100, 600, 0))) {
            assertThat(Headline.event(List.of(good, other))).isEmpty();
        }
    }

    @Test
    void eachCombinationsAnswerStartsWithItsValues() {
        List<SweepAnswer> answers = List.of(
                new SweepAnswer(Map.of("label.gb", "32"), "All passed. Bottleneck with gb=32: cpu.", ""),
                new SweepAnswer(Map.of("label.gb", "16"), "None passed.", ""));
        assertThat(Headline.of(answers, List.of(), true))
                .isEqualTo("With gb=32: All passed. Bottleneck with gb=32: cpu. With gb=16: None passed.");
    }
}
