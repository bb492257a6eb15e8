package dvdstore.study.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.internal.Row;
import dvdstore.report.internal.Subject;
import dvdstore.report.internal.SweepAnswer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HeadlineTest {
    private static EventCost event(String point, String name, double seconds, double opmChange, int failedRuns) {
        return new EventCost(
                point,
                new Row(
                        Subject.Scope.RUN,
                        "",
                        name,
                        null,
                        Map.of(
                                "durationSeconds",
                                seconds,
                                "longestStallMillis",
                                600,
                                "opmChangePercent",
                                opmChange,
                                "failedRuns",
                                failedRuns),
                        Map.of("opmChangePercent", 6.0),
                        Map.of()));
    }

    @Test
    void aStudyOfOneEventStartsWithWhatItCostAtEachPoint() {
        assertThat(EventCost.sentences(List.of(
                        event("gb=1", "move", 120, -24, 0),
                        event("gb=2", "move", 480, -5, 0),
                        event("gb=3", "move", Double.NaN, -20, 0),
                        event("gb=4", "move", 1, 0, 2))))
                .contains(
                        "With gb=1, the event \"move\" took 120 s: longest stall 600 ms, OPM lower during it (-24.0% +/- 6.0%). "
                                + "With gb=2, the event \"move\" took 480 s: longest stall 600 ms, no clear difference in OPM (-5.0% +/- 6.0%). "
                                + "With gb=3, the event \"move\" outlasted a run, so its cost is not known. Raise the duration. "
                                + "With gb=4, the event \"move\" FAILED in 2 runs.");
    }

    @Test
    void theRangesOfManyPointsLeaveOutEventsThatFailedOrDidNotEnd() {
        EventCost good = event("a", "move", 120, -24, 0);
        assertThat(EventCost.sentences(List.of(
                        good,
                        good,
                        event("b", "move", 480, -5, 0),
                        event("c", "move", Double.NaN, -90, 0),
                        event("d", "move", 1, 0, 1))))
                .contains(
                        "The event \"move\" failed or did not end in time at 2 of 5 points. At the others it took 120 to 480 s, "
                                + "its longest stall was 600 ms, and OPM changed by -24.0% to -5.0% during it.");
    }

    @Test
    void saysNothingOfDifferentEvents() {
        assertThat(EventCost.sentences(List.of(event("a", "move", 120, -24, 0), event("a", "backup", 100, -5, 0))))
                .isEmpty();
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
