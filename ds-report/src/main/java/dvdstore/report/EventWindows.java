package dvdstore.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * The seconds that tell an event's story.
 *
 * @param before its baseline: the nearest earlier stretch that no event disturbed
 * @param after from its recovery, or else its end, to the next event
 * @param disturbed from its start to its recovery
 * @param targets those that were active both before and during it, and so can be compared
 */
record EventWindows(
        Events.Event event,
        Window before,
        Window during,
        Window after,
        Window disturbed,
        List<Integer> targets,
        boolean hasShortBaseline,
        double recoverySeconds,
        int longestStallSeconds) {
    static final int SHORTEST_BASELINE = 10;
    private static final int RECOVERY_SPAN = 5;
    private static final double RECOVERED = 0.9;

    /** The events must be in order of their start. */
    static List<EventWindows> of(List<Events.Event> events, Timeline timeline) {
        int end = timeline.measured().to();
        List<EventWindows> all = new ArrayList<>();
        List<Window> calm = new ArrayList<>();
        int calmFrom = 0;
        for (Events.Event event : events) {
            Window during = during(event, end);
            calm.add(new Window(Math.min(calmFrom, during.from()), during.from()));
            Window before = baseline(calm, during, timeline);
            int next = events.stream()
                    .filter(other -> !other.equals(event))
                    .map(other -> during(other, end))
                    .filter(other -> other.to() > during.to())
                    .mapToInt(other -> Math.max(other.from(), during.to()))
                    .min()
                    .orElse(end);
            OptionalInt recovered = recovery(before, new Window(during.to(), next), timeline);
            Window disturbed = new Window(during.from(), recovered.orElse(next));
            // Without a baseline nothing can be said to recover, and what follows counts as calm.
            calmFrom = Math.max(calmFrom, before.length() == 0 ? during.to() : disturbed.to());
            List<Integer> targets = timeline.targets()
                    .filter(target -> timeline.activeSeconds(target, during) > 0
                            && (before.length() == 0 || timeline.activeSeconds(target, before) > 0))
                    .boxed()
                    .toList();
            all.add(new EventWindows(
                    event,
                    before,
                    during,
                    new Window(recovered.orElse(during.to()), next),
                    disturbed,
                    targets,
                    usableSeconds(before, during, timeline) < SHORTEST_BASELINE,
                    recovered.isPresent()
                            ? activeSeconds(new Window(during.to(), recovered.getAsInt()), timeline)
                            : Double.NaN,
                    timeline.targets()
                            .map(target -> longestStall(target, disturbed, timeline))
                            .max()
                            .orElse(0)));
        }
        return all;
    }

    private static Window during(Events.Event event, int end) {
        long from = Math.round(event.start());
        long to = Double.isFinite(event.end()) ? Math.max(from + 1, Math.round(event.end())) : end;
        return new Window((int) Math.max(0, Math.min(from, end)), (int) Math.max(0, Math.min(to, end)));
    }

    private static Window baseline(List<Window> calm, Window during, Timeline timeline) {
        ToIntFunction<Window> usable = window -> usableSeconds(window, during, timeline);
        return calm.stream()
                .filter(window -> usable.applyAsInt(window) >= SHORTEST_BASELINE)
                .reduce((earlier, later) -> later)
                .orElseGet(() ->
                        Collections.max(calm, Comparator.comparingInt(usable).thenComparingInt(Window::length)));
    }

    /** The fewest active seconds in the window of any target that is active during the event. */
    private static int usableSeconds(Window window, Window during, Timeline timeline) {
        return timeline.targets()
                .filter(target -> timeline.activeSeconds(target, during) > 0)
                .map(target -> timeline.activeSeconds(target, window))
                .min()
                .orElse(window.length());
    }

    /** When the last target recovered: in a sum over many, the one that was moved would not show. */
    private static OptionalInt recovery(Window before, Window search, Timeline timeline) {
        List<OptionalInt> each = timeline.targets()
                .filter(target ->
                        timeline.opmWhileActive(target, before) > 0 && timeline.activeSeconds(target, search) > 0)
                .mapToObj(target -> recovery(target, timeline.opmWhileActive(target, before) / 60, search, timeline))
                .toList();
        return each.stream().anyMatch(OptionalInt::isEmpty)
                ? OptionalInt.empty()
                : each.stream().mapToInt(OptionalInt::getAsInt).max();
    }

    /** The first active second that has 90% of the baseline's orders, and starts five that have. */
    private static OptionalInt recovery(int target, double baseline, Window search, Timeline timeline) {
        int[] active = search.seconds()
                .filter(second -> timeline.isActive(target, second))
                .toArray();
        int span = Math.min(RECOVERY_SPAN, active.length);
        return IntStream.rangeClosed(0, active.length - span)
                .filter(i -> timeline.orders(target, active[i]) >= RECOVERED * baseline
                        && Arrays.stream(active, i, i + span)
                                        .map(second -> timeline.orders(target, second))
                                        .sum()
                                >= RECOVERED * baseline * span)
                .map(i -> i == 0 ? search.from() : active[i])
                .findFirst();
    }

    /** The most active seconds in a row without an order. One that reaches into the window is counted whole. */
    private static int longestStall(int target, Window window, Timeline timeline) {
        int longest = 0;
        int run = 0;
        for (int second = 0; second < timeline.measured().to() && (second < window.to() || run > 0); second++) {
            run = timeline.isActive(target, second) && timeline.orders(target, second) == 0 ? run + 1 : 0;
            if (second >= window.from() && window.length() > 0) {
                longest = Math.max(longest, run);
            }
        }
        return longest;
    }

    private static long activeSeconds(Window window, Timeline timeline) {
        return window.seconds()
                .filter(second -> timeline.targets().anyMatch(target -> timeline.isActive(target, second)))
                .count();
    }
}
