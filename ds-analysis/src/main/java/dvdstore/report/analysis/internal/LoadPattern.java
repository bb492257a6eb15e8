package dvdstore.report.analysis.internal;

import dvdstore.report.Timeline;
import dvdstore.report.Window;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Sorts a run's seconds by what was planned or marked in them, since a change that has such a cause is not noise. */
final class LoadPattern {
    /**
     * @param loads each target's share of its load
     * @param epoch rises at each step, and at each start and end of an event
     * @param settling in the first second of a burst or a step, whose orders are still under way
     */
    private record State(List<Double> loads, int epoch, boolean settling, boolean disturbed) {}

    private final Timeline timeline;
    private final List<State> states = new ArrayList<>();

    LoadPattern(Timeline timeline, List<EventWindows> events) {
        this.timeline = timeline;
        Set<Integer> borders = new HashSet<>();
        timeline.phases().forEach(phase -> borders.add(phase.from()));
        BitSet disturbed = new BitSet();
        for (EventWindows event : events) {
            Window window = event.disturbed();
            borders.addAll(List.of(window.from(), window.to()));
            disturbed.set(window.from(), window.from() + window.length());
        }
        Map<State, State> distinct = new HashMap<>();
        for (int second = 0, epoch = 0; second < timeline.measured().to(); second++) {
            int now = second;
            List<Double> loads = timeline.targets()
                    .mapToObj(target -> timeline.percent(target, now))
                    .toList();
            epoch += borders.contains(second) ? 1 : 0;
            boolean settling = second > 0 && !loads.equals(states.get(second - 1).loads);
            states.add(distinct.computeIfAbsent(new State(loads, epoch, settling, disturbed.get(now)), state -> state));
        }
    }

    /** The window's seconds in which one of these targets was at work, grouped by their load and the events around them. */
    Collection<int[]> groups(List<Integer> targets, Window window) {
        return groups(targets, window, state -> true).values();
    }

    /** For each epoch that no event disturbed, its groups. */
    List<List<int[]>> calmEpochs(List<Integer> targets) {
        Map<Integer, List<int[]>> epochs = new TreeMap<>();
        groups(targets, timeline.measured(), state -> !state.disturbed && !state.settling)
                .forEach((state, seconds) -> epochs.computeIfAbsent(state.epoch, key -> new ArrayList<>())
                        .add(seconds));
        return List.copyOf(epochs.values());
    }

    private Map<State, int[]> groups(List<Integer> targets, Window window, Predicate<State> wanted) {
        // Equal states are one object, and hashing a hundred loads for each second would be slow.
        IdentityHashMap<State, IntStream.Builder> seconds = new IdentityHashMap<>();
        window.seconds()
                .filter(second -> wanted.test(states.get(second))
                        && targets.stream().anyMatch(target -> timeline.isActive(target, second)))
                .forEach(second -> seconds.computeIfAbsent(states.get(second), key -> IntStream.builder())
                        .add(second));
        Map<State, int[]> groups = new HashMap<>();
        seconds.forEach((state, builder) -> groups.put(state, builder.build().toArray()));
        return groups;
    }
}
