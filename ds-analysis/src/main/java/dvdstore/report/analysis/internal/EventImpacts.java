package dvdstore.report.analysis.internal;

import dvdstore.report.Events;
import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.internal.Impact;
import dvdstore.report.internal.UnknownCount;
import dvdstore.statistics.internal.Uncertain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What each event did to the load: in all, and to each target. */
record EventImpacts(Measures measures, Explanation explanation, List<EventWindows> all) {
    private record EventImpact(Impact totals, Result.Period before, Result.Period during, Result.Period after) {}

    List<Result.Event> results() {
        return all.stream().map(this::result).toList();
    }

    private Result.Event result(EventWindows windows) {
        Events.Event event = windows.event();
        List<Integer> everyTarget = measures.run().allTargets();
        EventImpact total = impact(windows, everyTarget, 1);
        List<Result.TargetImpact> targets = everyTarget.stream()
                .map(target -> part(name(target), windows, List.of(target), everyTarget.size()))
                .toList();
        Map<String, List<Integer>> members = measures.info().groups();
        List<Result.TargetImpact> groups = new ArrayList<>();
        members.forEach((name, own) -> groups.add(part(name, windows, own, members.size())));
        return new Result.Event(
                event.name(),
                event.start(),
                event.end(),
                event.end() - event.start(),
                total.totals.longestStallSeconds(),
                total.totals.recoverySeconds(),
                total.totals.failedOrders(),
                total.totals.lostOrders(),
                total.before(),
                total.during(),
                total.after(),
                targets,
                event.command(),
                event.status(),
                event.output(),
                total.totals.longestStallMillis(),
                groups,
                explanation.changed(windows.before(), windows.during()));
    }

    /** @param parts how many targets, or groups, share one risk of a false difference */
    private Result.TargetImpact part(String name, EventWindows event, List<Integer> targets, int parts) {
        EventImpact own = impact(event, targets, parts);
        return new Result.TargetImpact(
                name,
                own.before().opm(),
                own.during().opm(),
                own.after().opm(),
                own.during().opmChangePercent(),
                event.comparable().containsAll(targets),
                own.totals);
    }

    /** The stalls and failures are those of all these targets, whichever of them can be compared with their baseline. */
    private EventImpact impact(EventWindows event, List<Integer> hit, int parts) {
        List<Integer> compared = event.compared(hit);
        Baseline baseline = new Baseline(measures, event, compared, 1 - (1 - Uncertain.CONFIDENCE) / parts);
        Result.Period during = baseline.against(event.during(), Slice.during(compared, event), true);
        Result.Period after = baseline.against(event.after(), Slice.after(compared, event), !event.stayedLow(hit));
        Window stalled = new Window(event.touched().from(), event.stallsUntil());
        IntStream silent = hit.stream().mapToInt(target -> secondsWithoutOrders(target, stalled));
        LongStream failed = hit.stream().mapToLong(target -> measures.timeline().failed(target, event.disturbed()));
        boolean measured = event.wasMeasured();
        Impact totals = new Impact(
                measured ? silent.max().orElse(0) : UnknownCount.VALUE,
                measured ? measures.stalls().longestMillis(hit, event) : Double.NaN,
                event.recovery(hit).map(Recovery::took).orElse(Double.NaN),
                measured ? failed.sum() : UnknownCount.VALUE,
                measured ? lost(event, hit) : null,
                baseline.period(),
                during,
                after);
        return new EventImpact(totals, baseline.period(), during, after);
    }

    /** The most active seconds in a row without an order. A stretch that reaches into the window is counted whole. */
    private int secondsWithoutOrders(int target, Window window) {
        Timeline timeline = measures.timeline();
        IntPredicate empty = second -> timeline.measured().contains(second)
                && timeline.isActive(target, second)
                && timeline.orders(target, second) == 0;
        int second = window.from();
        while (empty.test(second) && empty.test(second - 1)) {
            second--;
        }
        int longest = 0;
        for (int run = 0; window.length() > 0 && (second < window.to() || run > 0); second++) {
            run = empty.test(second) ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        return longest;
    }

    private @Nullable Long lost(EventWindows event, List<Integer> targets) {
        RunInfo.Ending ending = measures.info().ending();
        if (ending == null || !ending.audit().knowsWhen()) {
            return null;
        }
        RunInfo.Audit audit = ending.audit();
        boolean inTotal = targets.size() == measures.info().targets().size()
                || (audit.lostBySecond().isEmpty() && audit.lostByTarget().isEmpty());
        Window blamed = blamedOn(event);
        long lost = 0;
        for (int target : inTotal ? targets.subList(0, 1) : targets) {
            Map<Integer, Long> losses =
                    inTotal ? audit.lostBySecond() : audit.lostByTarget().get(name(target));
            if (losses == null) {
                return null;
            }
            for (var second : losses.entrySet()) {
                lost += blamed.contains(second.getKey()) ? second.getValue() : 0;
            }
        }
        return lost;
    }

    private String name(int target) {
        return measures.info().targets().get(target).name();
    }

    /** An order is lost some time after it was acknowledged, so it counts against the next event to end, or else the last. */
    private Window blamedOn(EventWindows event) {
        int end = event.during().to();
        List<EventWindows> all =
                this.all.stream().filter(EventWindows::wasMeasured).toList();
        int index = all.indexOf(event);
        int[] earlier = IntStream.range(0, all.size())
                .filter(other -> all.get(other).during().to() < end + (other < index ? 1 : 0))
                .map(other -> all.get(other).during().to())
                .toArray();
        return new Window(
                IntStream.of(earlier).max().orElse(Integer.MIN_VALUE),
                earlier.length == all.size() - 1 ? Integer.MAX_VALUE : end);
    }
}
