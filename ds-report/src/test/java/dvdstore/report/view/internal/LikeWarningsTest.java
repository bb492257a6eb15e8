package dvdstore.report.view.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LikeWarningsTest {
    @Test
    void manyOfOneKindAreFoldedAndTheOthersStayInView() {
        List<String> drifts = List.of(
                "01-hdd: vm1: OPM moved by -12.5%.",
                "01-hdd: heavy: OPM moved by +30%.", "02-ssd: vm1: OPM moved by -8%.", "OPM moved by -9%.");
        String audit = "vm2: 3 orders were lost.";
        assertThat(LikeWarnings.of(List.of(drifts.get(0), drifts.get(1), audit, drifts.get(2), drifts.get(3))))
                .containsExactly(
                        new LikeWarnings(drifts.get(0), drifts.subList(1, 4)), new LikeWarnings(audit, List.of()));
        assertThat(LikeWarnings.of(drifts.subList(0, 3)))
                .extracting(LikeWarnings::first)
                .isEqualTo(drifts.subList(0, 3));
    }
}
