package dvdstore.driver.order;

import dvdstore.driver.settings.Profile;
import dvdstore.driver.settings.RunPlan;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.Tally;
import dvdstore.store.Call;
import dvdstore.store.Secrets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.HdrHistogram.Histogram;

/** Sorts one target's orders into seconds. The clock is read under the lock, so none lands in a second that was handed out. Thread-safe. */
final class Recorder {
    private static final int LONGEST_EXAMPLE = 300;

    private final int target;
    private final Profile profile;
    private final RunClock clock;
    private final Queue<Second> closed = new ArrayDeque<>();
    private final Histogram[] callTimes = new Histogram[Call.ALL.size()];
    private final Map<String, RunInfo.ErrorKind> errors = new LinkedHashMap<>();
    private int second;
    private int users;
    private Tally tally = new Tally(Call.ALL.size());
    private Histogram orderTimes = Second.histogram();

    Recorder(int target, Profile profile, RunClock clock) {
        this.target = target;
        this.profile = profile;
        this.clock = clock;
        this.second = clock.firstSecond();
        Arrays.setAll(callTimes, call -> Second.histogram());
    }

    synchronized void userStarted() {
        roll();
        users++;
    }

    synchronized void record(OrderLog log, OrderLog.End end) {
        roll();
        log.addCallsTo(tally, callTimes);
        if (end == OrderLog.End.BOUGHT || end == OrderLog.End.ROLLED_BACK) {
            tally.add(Tally.Orders.COMPLETED, 1);
            tally.add(Tally.Orders.ROLLBACKS, end == OrderLog.End.ROLLED_BACK ? 1 : 0);
            orderTimes.recordValue(log.micros());
        } else {
            tally.add(Tally.Orders.FAILED, 1);
            tally.add(Tally.Orders.UNKNOWN, end == OrderLog.End.UNKNOWN ? 1 : 0);
        }
    }

    synchronized void error(String targetName, Call call, Answer.Failed failure) {
        RunInfo.ErrorKind known = errors.get(failure.kind());
        String example = known != null ? known.example() : Secrets.redact(call + ": " + failure.example());
        errors.put(
                failure.kind(),
                new RunInfo.ErrorKind(
                        targetName,
                        failure.kind(),
                        known == null ? 1 : known.count() + 1,
                        example.substring(0, Math.min(example.length(), LONGEST_EXAMPLE))));
    }

    synchronized List<RunInfo.ErrorKind> errors() {
        return List.copyOf(errors.values());
    }

    /** The oldest second that was not handed out yet. It must be over. */
    synchronized Second take() {
        roll();
        return closed.remove();
    }

    private void roll() {
        for (long now = RunClock.secondOf(clock.now()); second < now; second++) {
            Map<String, Histogram> calls = new LinkedHashMap<>();
            if (Math.floorMod(second + 1, Second.CALL_TIMES_EVERY) == 0 || second + 1 == clock.endSecond()) {
                for (int call = 0; call < callTimes.length; call++) {
                    if (callTimes[call].getTotalCount() > 0) {
                        calls.put(RunPlan.CALLS.get(call), callTimes[call]);
                        callTimes[call] = Second.histogram();
                    }
                }
            }
            closed.add(new Second(second, target, profile.isActive(second) ? users : 0, tally, orderTimes, calls));
            tally = new Tally(Call.ALL.size());
            orderTimes = Second.histogram();
        }
    }
}
