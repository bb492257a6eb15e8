package dvdstore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.cli.internal.ResultEnding;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.view.internal.LikeWarnings;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunConsoleTest {
    private static List<String> said(Stream<Finding> warnings) {
        return ResultEnding.few(LikeWarnings.of(warnings.toList()));
    }

    @Test
    void aWarningOfEachOfManyTargetsDoesNotBuryAnother() {
        assertThat(said(Stream.concat(
                        IntStream.range(0, 120)
                                .mapToObj(n -> Kind.NOT_DURABLE
                                        .of(List.of("fsync=off"))
                                        .about(Finding.Scope.TARGET, "vm" + n)),
                        Stream.of(Kind.AUDIT_FAILED.of()))))
                .containsExactly(
                        "vm0: Commits are not durable (fsync=off), which inflates OPM. (And 119 more like it.)",
                        "AUDIT FAILED.");
    }

    @Test
    void warningsThatAreAllUnlikeStillFitAScreen() {
        assertThat(said(IntStream.range(0, 500).mapToObj(n -> Kind.DATABASE_GAP.of("note " + n, List.of("vm")))))
                .hasSize(21)
                .last()
                .asString()
                .startsWith("And 480 more.");
    }
}
