package dvdstore.report.analysis.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Events;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The seconds that tell an event's story.
 *
 * @param before its baseline: the nearest earlier stretch that no event disturbed
 * @param during its start and end, rounded to seconds
 * @param touched every second that it reached into
 * @param after from its recovery, or else its end, to the next event
 * @param recoveries of each target that was at work both before and after it; empty for one that did not recover
 * @param comparable the targets that were active both before and during it, which its totals cover
 * @param overlapping the events that were under way during it
 * @param unrecovered an earlier event from which the load had not recovered when this one began
 */
record EventWindows(
        Events.Event event,
        Window before,
        Window during,
        Window touched,
        Window after,
        Map<Integer, Optional<Recovery>> recoveries,
        List<Integer> comparable,
        boolean hasShortBaseline,
        List<String> overlapping,
        Optional<String> unrecovered) {
    static final int SHORTEST_BASELINE = 10;

    /** A command that is meant to take whole seconds ends this much later. */
    private static final double OVERHANG = 0.1;

    /** The events must be in order of their start. */
    static List<EventWindows> of(List<Events.Event> events, Timeline timeline) {
        int end = timeline.measured().to();
        List<EventWindows> all = new ArrayList<>();
        List<Window> calm = new ArrayList<>();
        NavigableSet<Integer> steps = new TreeSet<>();
        timeline.phases().forEach(phase -> steps.add(phase.from()));
        int calmFrom = 0;
        for (Events.Event event : events) {
            Window during = during(event, end);
            Window touched = touched(event, end);
            calm.add(new Window(Math.min(calmFrom, touched.from()), touched.from()));
            // Behind a step the load is another, so neither the baseline nor what follows reaches across one.
            int lastStep = requireNonNullElse(steps.lower(touched.from()), 0);
            int nextStep = requireNonNullElse(steps.higher(touched.to()), end);
            // Inside another event, the load to compare with is that under the other one.
            Optional<EventWindows> outer = all.stream()
                    .filter(earlier -> !(earlier.event.end() <= event.end()) && Double.isFinite(event.end()))
                    .reduce((earlier, later) -> later);
            Stream<Window> inside = outer.stream().flatMap(around -> calmInside(around, all, touched.from()).stream());
            List<Window> candidates = Stream.concat(calm.stream(), inside)
                    .map(one -> clipped(Math.max(one.from(), lastStep), Math.max(one.to(), lastStep), end))
                    .toList();
            Window before = baseline(candidates, during, timeline);
            int limit = outer.map(EventWindows::during)
                    .filter(around -> before.from() >= around.from() && around.to() >= touched.to() + Recovery.SPAN)
                    .map(around -> Math.min(around.to(), nextStep))
                    .orElse(nextStep);
            // One that was marked around this one does not end the time after it.
            int next = events.stream()
                    .filter(other -> other.start() > event.start())
                    .map(other -> touched(other, end))
                    .filter(other -> other.to() > touched.to())
                    .mapToInt(other -> Math.max(other.from(), touched.to()))
                    .reduce(limit, Math::min);
            Window search = new Window(touched.to(), next);
            Map<Integer, Optional<Recovery>> recoveries = new TreeMap<>();
            timeline.targets()
                    .filter(target -> timeline.opmWhileActive(target, before) > 0
                            && timeline.activeSeconds(target, search) > 0
                            && hasOneLoad(timeline, target, before, search))
                    .forEach(target ->
                            recoveries.put(target, Recovery.of(timeline, target, before, event.end(), search)));
            EventWindows windows = new EventWindows(
                    event,
                    before,
                    during,
                    touched,
                    new Window(last(recoveries.values()).map(Recovery::second).orElse(search.from()), search.to()),
                    recoveries,
                    comparable(before, during, timeline),
                    usableSeconds(before, during, timeline) < SHORTEST_BASELINE,
                    events.stream()
                            .filter(other -> !other.equals(event) && overlap(event, other))
                            .map(Events.Event::name)
                            .toList(),
                    all.stream()
                            .filter(earlier -> earlier.event.end() <= event.start())
                            .filter(earlier -> earlier.stayedLow(earlier.recoveries.keySet())
                                    && earlier.after.from() >= before.to())
                            .map(earlier -> earlier.event.name())
                            .findFirst());
            all.add(windows);
            calmFrom = Math.max(calmFrom, windows.disturbed().to());
        }
        return all;
    }

    /** Those of these targets that can be set against their baseline; or all, for figures without any change, if none can. */
    List<Integer> compared(List<Integer> targets) {
        List<Integer> alike = targets.stream().filter(comparable::contains).toList();
        return alike.isEmpty() ? targets : alike;
    }

    /** That of the last of these targets to recover: in a sum over many, the one that was moved would not show. */
    Optional<Recovery> recovery(List<Integer> targets) {
        return last(recoveries.entrySet().stream()
                .filter(target -> targets.contains(target.getKey()))
                .map(Map.Entry::getValue)
                .toList());
    }

    /** From its start to its recovery. Without a baseline nothing can be said to recover, and what follows counts as calm. */
    Window disturbed() {
        return new Window(touched.from(), recoveries.containsValue(Optional.empty()) ? after.to() : after.from());
    }

    /** False for one that lay wholly in the warm-up, or behind the run's end. */
    boolean wasMeasured() {
        return touched.length() > 0;
    }

    /** Until when a stall is its doing. After a lasting drop, one that comes much later is not. */
    int stallsUntil() {
        return recoveries.containsValue(Optional.empty())
                ? Math.min(after.to(), touched.to() + Recovery.SPAN)
                : after.from();
    }

    /** One that was never ended lasts to the end of the run. */
    private static boolean overlap(Events.Event one, Events.Event other) {
        return !(one.end() - OVERHANG <= other.start()) && !(other.end() - OVERHANG <= one.start());
    }

    /** Whether one of these targets did not recover, though it had the time. */
    boolean stayedLow(Collection<Integer> targets) {
        return after.length() >= Recovery.SPAN
                && targets.stream().map(recoveries::get).anyMatch(Optional.empty()::equals);
    }

    private static Optional<Recovery> last(Collection<Optional<Recovery>> each) {
        BinaryOperator<Recovery> later =
                (a, b) -> new Recovery(Math.max(a.second(), b.second()), Math.max(a.took(), b.took()));
        return each.stream().flatMap(Optional::stream).reduce(later).filter(any -> !each.contains(Optional.empty()));
    }

    /** An event of under a second gets the second of its middle. */
    private static Window during(Events.Event event, int end) {
        double to = Double.isFinite(event.end()) ? event.end() : end;
        double middle = Math.floor((event.start() + to) / 2);
        return Math.round(event.start()) < Math.round(to)
                ? clipped((double) Math.round(event.start()), (double) Math.round(to), end)
                : clipped(middle, middle + 1, end);
    }

    private static Window touched(Events.Event event, int end) {
        double to = Double.isFinite(event.end()) ? Math.ceil(event.end() - OVERHANG) : end;
        int duringTo = during(event, end).to();
        return clipped(Math.floor(event.start()), Math.max(to, duringTo), end);
    }

    private static Window clipped(double from, double to, int end) {
        return new Window((int) Math.max(0, Math.min(from, end)), (int) Math.max(0, Math.min(to, end)));
    }

    /** The stretches of an event, up to some second, that no later event disturbed. */
    private static List<Window> calmInside(EventWindows outer, List<EventWindows> all, int to) {
        List<Window> calm = new ArrayList<>();
        int from = (int) Math.max(0, Math.ceil(outer.event.start()));
        for (EventWindows inner : all.subList(all.indexOf(outer) + 1, all.size())) {
            calm.add(new Window(Math.min(from, inner.touched.from()), inner.touched.from()));
            from = Math.max(from, inner.disturbed().to());
        }
        calm.add(new Window(Math.min(from, to), to));
        return calm;
    }

    private static Window baseline(List<Window> calm, Window during, Timeline timeline) {
        ToIntFunction<Window> usable = window -> usableSeconds(window, during, timeline);
        return IntStream.rangeClosed(1, calm.size())
                .mapToObj(back -> calm.get(calm.size() - back))
                .filter(window -> usable.applyAsInt(window) >= SHORTEST_BASELINE)
                .findFirst()
                .orElseGet(() ->
                        Collections.max(calm, Comparator.comparingInt(usable).thenComparingInt(Window::length)));
    }

    /** The most active seconds in the window of any target that is active during the event. */
    private static int usableSeconds(Window window, Window during, Timeline timeline) {
        return timeline.targets()
                .filter(target -> timeline.activeSeconds(target, during) > 0)
                .map(target -> timeline.activeSeconds(target, window))
                .max()
                .orElse(window.length());
    }

    /** A neighbour that hardly worked before the event is left out, or its own start would pass for the event's effect. */
    private static List<Integer> comparable(Window before, Window during, Timeline timeline) {
        int needed = Math.min(SHORTEST_BASELINE, usableSeconds(before, during, timeline)) / 2;
        return timeline.targets()
                .filter(target -> timeline.activeSeconds(target, during) > 0
                        && timeline.activeSeconds(target, before) >= Math.max(needed, Math.min(1, before.length()))
                        && hasOneLoad(timeline, target, before, during))
                .boxed()
                .toList();
    }

    /** Whether the target was on one and the same step whenever it was active in these windows. */
    static boolean hasOneLoad(Timeline timeline, int target, Window one, Window other) {
        DoubleStream loads =
                IntStream.concat(one.seconds(), other.seconds()).mapToDouble(at -> timeline.percent(target, at));
        return loads.filter(percent -> percent > 0).distinct().count() <= 1;
    }
}
