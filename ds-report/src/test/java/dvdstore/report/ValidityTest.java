package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.analysis.internal.Validity;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Pause;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.format.internal.StallLog;
import dvdstore.report.internal.Stall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidityTest {
    private final List<Stall> stalls = new ArrayList<>();
    private final List<Pause> pauses = new ArrayList<>();
    private final List<Events.Event> events = new ArrayList<>();
    private int seconds = 120;
    private int ordersInASecond = 50;

    /** The kind of error with which orders fail in a stall; empty if they only wait. */
    private String error = "";

    @TempDir
    Path dir;

    private void stall(double start, double end) {
        stalls.add(new Stall(0, start, start, end));
    }

    private void event(double start, double end) {
        events.add(new Events.Event("move", start, end, "", null, ""));
    }

    private Optional<Finding> judged() throws IOException {
        RunInfo made = new MadeUpRun(second -> 0)
                .write(Files.createTempDirectory(dir, "plain"), seconds)
                .info();
        RunInfo info = made.ended(new RunInfo.Ending(
                true,
                made.ending().audit(),
                error.isEmpty() ? List.of() : List.of(new RunInfo.ErrorKind("a", error, 9, "")),
                List.of()));
        ResultFolder run = new ResultFolder(Files.createTempDirectory(dir, "run"));
        run.save(info);
        try (SecondsWriter writer = new SecondsWriter(run, info)) {
            for (int elapsed = -info.warmupSeconds(); elapsed < seconds; elapsed++) {
                int second = elapsed;
                boolean stalled = stalls.stream().anyMatch(stall -> stall.overlaps(second, second + 1));
                Tally tally = new Tally(1);
                tally.add(Tally.Orders.COMPLETED, stalled ? 0 : ordersInASecond);
                tally.add(Tally.Orders.FAILED, stalled && !error.isEmpty() ? 4 : 0);
                writer.write(List.of(new Second(elapsed, 0, 4, tally, Second.histogram(), Map.of())));
            }
        }
        StallLog.append(run, info, stalls);
        Pause.append(run, pauses);
        for (Events.Event event : events) {
            Events.add(run, info.start(), event);
        }
        return Validity.of(RawRun.read(run));
    }

    @Test
    void aSuspendedDriverIsNotTakenForItsTargetNorExcusedByAnEvent() throws IOException {
        seconds = 24;
        pauses.add(new Pause(2, 22));
        stall(2, 22);
        event(1, 3);
        assertThat(judged()).contains(invalid("driver-paused", "", 2, 20, 24));
    }

    @Test
    void aPauseCountsOnlyInTheMeasuredTimeAndASmallShareOnlyInAnEvent() throws IOException {
        seconds = 600;
        pauses.addAll(List.of(new Pause(-40, 0.5), new Pause(100, 103), new Pause(599.5, 700)));
        assertThat(judged()).isEmpty();
        event(90, 110);
        assertThat(judged()).contains(invalid("driver-paused", "", 100, 4, 600));
    }

    @Test
    void aPauseThatReachesInFromTheWarmUpSpoilsAShortRun() throws IOException {
        seconds = 10;
        pauses.add(new Pause(-2, 1));
        assertThat(judged()).contains(invalid("driver-paused", "", 0, 1, 10));
    }

    @Test
    void shardsOrDriversThatStoodStillTogetherCountThatTimeOnce() throws IOException {
        seconds = 6;
        pauses.addAll(List.of(new Pause(2, 3.2), new Pause(2, 3.2), new Pause(2.1, 3.1)));
        assertThat(judged()).isEmpty();

        pauses.addAll(List.of(new Pause(0, 2.5), new Pause(0, 4)));
        assertThat(judged()).contains(invalid("driver-paused", "", 0, 4, 6));
    }

    @Test
    void anOutageIsInvalidUnlessAnEventAnswersForIt() throws IOException {
        error = "connection";
        stall(50, 53);
        event(5, 10);
        assertThat(judged()).contains(invalid("outage", "a", 50, 3, 120));
        event(40, 40.2);
        assertThat(judged())
                .as("the command returned before the server went down")
                .isEmpty();
    }

    @Test
    void anOutageOfWhichOnlyAnEndWasMeasuredIsOneToo() throws IOException {
        error = "connection";
        stall(50, 50.5);
        assertThat(judged()).as("one connection was dropped").isEmpty();
        stall(119.25, 119.75);
        assertThat(judged()).contains(invalid("outage", "a", 119.25, 0.5, 120));
        stalls.clear();
        stall(-3, 0.5);
        assertThat(judged()).contains(invalid("outage", "a", 0, 0.5, 120));
    }

    @Test
    void anEventDoesNotAnswerForWhatBeganLongBeforeIt() throws IOException {
        stall(20, 100);
        event(60, Double.NaN);
        assertThat(judged()).contains(invalid("freeze", "a", 20, 40, 120));
        event(20.5, 21);
        assertThat(judged()).isEmpty();
    }

    @Test
    void aTierThatLostItsDatabaseIsDownButOneThatKeepsSheddingLoadIsNot() throws IOException {
        error = "HTTP 503";
        stall(20, 23);
        assertThat(judged()).map(why -> why.figures().get("cause")).contains("outage");
        stall(50, 52);
        stall(80, 83);
        assertThat(judged()).isEmpty();
    }

    @Test
    void aTargetThatHangsFromTheStartIsFrozenButOneWhoseCallsAllTimeOutHasFailed() throws IOException {
        stall(-5, 121);
        assertThat(judged()).contains(invalid("freeze", "a", 0, 120, 120));
        error = "timeout";
        assertThat(judged()).isEmpty();
    }

    @Test
    void overloadIsAResult() throws IOException {
        error = "timeout";
        stall(10, 14);
        assertThat(judged()).as("a short stall").isEmpty();
        stall(30, 40);
        assertThat(judged()).contains(invalid("freeze", "a", 30, 10, 120));
        ordersInASecond = 1;
        assertThat(judged()).as("a target that is slow throughout").isEmpty();
        ordersInASecond = 50;
        stall(60, 68);
        stall(90, 99);
        assertThat(judged()).as("a stall at each checkpoint").isEmpty();
    }

    private static Finding invalid(String cause, String target, double start, double seconds, int measured) {
        return Kind.INVALID.of(cause, start, seconds, measured).about(Finding.Scope.TARGET, target);
    }
}
