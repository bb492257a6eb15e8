package dvdstore.report.view.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.Json;
import dvdstore.report.analysis.internal.SweepWarnings;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.Change;
import java.util.List;
import org.junit.jupiter.api.Test;

class SentencesTest {
    @Test
    void everyKindHasASentenceThatUsesEachOfItsFigures() {
        for (Kind kind : Kind.values()) {
            SentenceTemplate template = new SentenceTemplate(
                    kind.of(kind.figures().stream().map(name -> 2.0).toArray()), false, false);
            assertThat(template.fill()).isNotBlank().doesNotContain("{", "}", "[", "]", "|");
            if (kind != Kind.RECORDED) {
                assertThat(kind.figures()).as(kind.key()).allMatch(template::names);
            }
        }
    }

    @Test
    void aSubjectThatTheSentenceDoesNotNameGoesInFront() {
        Finding warning = Kind.EVENT_FAILED
                .of(2)
                .about(Finding.Scope.EVENT, "[a|b] {status}")
                .about(Finding.Scope.RUN, "01-hdd");
        assertThat(Sentences.of(warning.with(SweepWarnings.OTHER_RUNS, 2).about(Finding.Scope.RESULT, "before")))
                .startsWith(
                        "before: 01-hdd and 2 more: The event \"[a|b] {status}\" failed: its command ended with status 2.");
    }

    @Test
    void whatIsNotKnownIsLeftOut() {
        assertThat(Sentences.of(Kind.THROUGHPUT.of(1_200.0, null, 60, Double.NaN, false)))
                .isEqualTo("1,200 orders a minute over 60 s.");
        assertThat(Sentences.of(Kind.MISMATCH
                        .of("fsync", "database-setting", 2, "on", null, "a")
                        .about(Finding.Scope.RESULT, "b")))
                .isEqualTo("a and b differ in target 2's database setting fsync (on and not set).");
    }

    @Test
    void aBottleneckIsPutTogetherFromItsSymptoms() {
        Finding pool = Kind.POOL_QUEUE
                .of()
                .with("poolWaiting", 14.0)
                .with("poolInUse", 2.0)
                .with("machinePercent", 20.4);
        assertThat(Sentences.of(pool))
                .isEqualTo(
                        "On average 14.0 calls waited for the driver's pool, with 2.00 connections in use, and the database's machine was at 20% CPU.");
        assertThat(Sentences.of(
                        pool.with("waitClass", "log").with("waiting", 1.9).with("active", 2.0)))
                .endsWith("in use; in the database, 1.90 of the 2.00 active sessions waited for the log.");
    }

    @Test
    void aFindingReadsTheSameFromItsFileAndOneOfALaterReleaseIsPassedOver() {
        Finding finding = Kind.NOT_DURABLE.of(List.of("fsync=off", "x=1")).about(Finding.Scope.TARGET, "vm1");
        assertThat(Json.compact(finding))
                .isEqualTo(
                        "{\"kind\":\"not-durable\",\"subject\":{\"target\":\"vm1\"},\"figures\":{\"settings\":[\"fsync=off\",\"x=1\"]}}");
        assertThat(Json.parse(Json.compact(finding), Finding.class)).isEqualTo(finding);
        assertThat(Json.parse(Json.compact(finding).replace("not-durable", "later"), Finding.class)
                        .kind())
                .isEqualTo(Kind.RECORDED);
    }

    @Test
    void aPageHasTheSignsOfItsFiguresAndLeavesTheUsersTextAlone() {
        Finding shift =
                Kind.DRIFT.of("opm", Change.of(-24, -29, -18, 5), false).about(Finding.Scope.TARGET, "disk -1 +/- 2");
        assertThat(Sentences.TYPESET.of(shift)).startsWith("disk -1 +/- 2: ").contains("drifted −24% (−29 to −18)");
        assertThat(Sentences.of(shift)).contains("drifted -24% (-29 to -18)");
    }

    @Test
    void aClauseKeepsTheFullStopOfTheUsersText() {
        Finding best = Kind.POINT_OPM.of(900.0).about(Finding.Scope.POINT, "vendor=Acme Inc.");
        Finding highest = Kind.HIGHEST_OPM.of(best, false, false);
        assertThat(Sentences.of(Kind.LOAD_FOUND.of(highest, null, "log")))
                .isEqualTo("900 OPM with vendor=Acme Inc.; the bottleneck is log.");
    }
}
