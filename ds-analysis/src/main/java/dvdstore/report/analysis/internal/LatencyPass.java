package dvdstore.report.analysis.internal;

import static java.util.stream.Collectors.groupingBy;

import dvdstore.report.Millis;
import dvdstore.report.Second;
import dvdstore.report.Timeline;
import dvdstore.report.Totals;
import dvdstore.report.Window;
import dvdstore.report.format.internal.LatencyLog;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.format.internal.Times;
import dvdstore.report.format.internal.TimesSum;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** One pass over a run's histograms, which adds them up for each target and for each slice that is asked for. */
final class LatencyPass {
    private static final int FINEST_WEIGHT = 100;

    private static final class Sum {
        final Slice slice;
        final Map<Integer, Long> weights;
        private TimesSum times = new TimesSum();
        private @Nullable Histogram packed;
        long orders;

        Sum(Slice slice, Map<Integer, Long> weights) {
            this.slice = slice;
            this.weights = weights;
        }

        void add(int target, Times more) {
            Long weight = weights.get(target);
            if (weight == null) {
                return;
            }
            orders += more.count();
            if (packed == null) {
                times.add(more, weight);
            } else {
                more.addTo(packed, weight);
            }
        }

        /** Makes it small, and slower to add to. */
        void pack() {
            packed = Second.sparseHistogram();
            times.times().addTo(packed, 1);
            times = new TimesSum();
        }

        Times times() {
            return packed == null ? times.times() : Times.of(packed);
        }
    }

    /** What is being added up for one target. */
    private final class Target {
        final TimesSum orderTimes = new TimesSum();
        final Map<String, TimesSum> callTimes = new HashMap<>();
        final SecondSketches seconds = new SecondSketches(timeline.measured().length());
        final List<Sum> open = new ArrayList<>();
    }

    private final Timeline timeline;
    private final RawRun run;
    private final List<Target> targets;
    private final Set<Slice> judged;
    private final Map<Slice, Distribution> distributions = new HashMap<>();
    private final Map<Slice, Millis> done = new HashMap<>();
    /** The open slices, by their end. */
    private final Map<Integer, List<Sum>> ending = new HashMap<>();
    /** Slices that are over but for the orders that were under way at their end, by that end. */
    private final NavigableMap<Integer, List<Sum>> waiting = new TreeMap<>();

    /** @param judged the slices that need a margin */
    LatencyPass(RawRun run, Set<Slice> judged) {
        this.run = run;
        this.timeline = run.timeline();
        this.judged = judged;
        targets = timeline.targets().mapToObj(target -> new Target()).toList();
    }

    /** To be called once, with the slices that are only shown. */
    Latencies addUp(Stream<Slice> shown) throws IOException {
        Map<Integer, List<Slice>> starting = Stream.concat(shown, judged.stream())
                .distinct()
                .filter(slice -> slice.window().length() > 0)
                .collect(groupingBy(slice -> slice.window().from()));
        boolean withCarried = starting.values().stream().flatMap(List::stream).anyMatch(Slice::needsStarts);
        try (LatencyLog log = new LatencyLog(run.folder().latencies(), withCarried)) {
            for (int second = timeline.all().from(); second < timeline.all().to(); second++) {
                starting.getOrDefault(second, List.of()).forEach(this::open);
                for (int target = 0; target < targets.size(); target++) {
                    add(second, target, log.require(second));
                }
                closeAt(second + 1);
            }
        }
        waiting.values().forEach(sums -> sums.forEach(this::finish));
        List<Totals> totals = timeline.targets().mapToObj(this::total).toList();
        return new Latencies(totals, targets.stream().map(one -> one.seconds).toList(), done, distributions);
    }

    private Totals total(int target) {
        Totals total = new Totals(run.info().calls());
        timeline.addMeasuredCounts(target, total.tally());
        targets.get(target).orderTimes.times().addTo(total.orderTimes(), 1);
        targets.get(target).callTimes.forEach((call, sum) -> sum.times().addTo(total.callTimes(call), 1));
        return total;
    }

    private void finish(Sum sum) {
        Times times = sum.times();
        done.put(sum.slice, times.millis());
        if (judged.contains(sum.slice)) {
            distributions.put(sum.slice, new Distribution(times, sum.orders));
        }
    }

    private void add(int second, int index, LatencyLog.Entry entry) {
        Target target = targets.get(index);
        Times times = entry.orderTimes();
        if (second >= 0) {
            target.orderTimes.add(times, 1);
            for (var call : entry.callTimes().entrySet()) {
                TimesSum sum = target.callTimes.computeIfAbsent(call.getKey(), name -> new TimesSum());
                sum.add(call.getValue(), 1);
            }
            target.seconds.set(second, times);
        }
        Map<Integer, Times> carried = entry.carried();
        int oldest = second - (carried.isEmpty() ? 0 : Collections.max(carried.keySet()));
        for (Sum sum : target.open) {
            int from = sum.slice.beganFrom();
            sum.add(index, oldest >= from ? times : noOlderThan(second - from, entry));
        }
        carried.forEach((age, late) -> {
            for (List<Sum> sums : waiting.tailMap(second - age, false).values()) {
                sums.forEach(sum -> sum.add(index, late));
            }
        });
    }

    /** Without the orders that began more seconds earlier than this. */
    private static Times noOlderThan(int seconds, LatencyLog.Entry entry) {
        Histogram rest = Second.histogram();
        Histogram older = Second.histogram();
        entry.orderTimes().addTo(rest, 1);
        entry.carried().forEach((age, carried) -> {
            if (age > seconds) {
                carried.addTo(older, 1);
            }
        });
        rest.subtract(older);
        return Times.of(rest);
    }

    private void open(Slice slice) {
        Sum sum = new Sum(slice, weights(slice));
        slice.targets().forEach(target -> targets.get(target).open.add(sum));
        ending.computeIfAbsent(slice.window().to(), end -> new ArrayList<>()).add(sum);
    }

    private void closeAt(int end) {
        for (Sum sum : ending.getOrDefault(end, List.of())) {
            sum.slice.targets().forEach(target -> targets.get(target).open.remove(sum));
            if (sum.slice.withLater()) {
                // There can be thousands of these, and all wait to the end of the run.
                sum.pack();
                waiting.computeIfAbsent(end, key -> new ArrayList<>()).add(sum);
            } else {
                finish(sum);
            }
        }
        ending.remove(end);
    }

    private Map<Integer, Long> weights(Slice slice) {
        Window window = slice.window();
        Map<Integer, Long> weights = new HashMap<>();
        slice.targets()
                .forEach(target ->
                        weights.put(target, slice.whileActive() ? timeline.activeSeconds(target, window) : 0L));
        boolean even = Set.copyOf(weights.values()).size() == 1;
        weights.replaceAll((target, active) -> even ? 1 : (long) FINEST_WEIGHT * window.length() / Math.max(1, active));
        return weights;
    }
}
