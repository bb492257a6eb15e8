package dvdstore.report.analysis.internal;

import dvdstore.report.Events;
import dvdstore.report.RunInfo;
import dvdstore.report.Window;
import dvdstore.report.internal.LongStall;
import dvdstore.report.internal.Stall;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stalls of the measured time. Where a result has none recorded, every figure is NaN. */
final class Stalls {
    private static final int MOST_LISTED = 20;

    private final Optional<List<Stall>> recorded;

    Stalls(Optional<List<Stall>> all, Window measured) {
        recorded = all.map(stalls -> stalls.stream()
                .filter(stall -> stall.overlaps(measured.from(), measured.to()))
                .map(stall -> stall.within(measured))
                .toList());
    }

    /** The stalls of a run from those of its shards: a target stalls only while no shard gets an answer from it. */
    static List<Stall> common(List<List<Stall>> shards) {
        return shards.stream().reduce(Stalls::common).orElse(List.of()).stream()
                .map(stall -> new Stall(
                        stall.target(), stall.lastSuccess(), Math.max(stall.start(), stall.lastSuccess()), stall.end()))
                .filter(stall -> stall.millis() > 0)
                .toList();
    }

    private static List<Stall> common(List<Stall> one, List<Stall> other) {
        Map<Integer, NavigableMap<Double, Stall>> byEnd = new HashMap<>();
        other.forEach(stall ->
                byEnd.computeIfAbsent(stall.target(), target -> new TreeMap<>()).put(stall.end(), stall));
        List<Stall> both = new ArrayList<>();
        for (Stall a : one) {
            for (Stall b : byEnd.getOrDefault(a.target(), new TreeMap<>())
                    .tailMap(a.lastSuccess(), false)
                    .values()) {
                if (b.lastSuccess() >= a.end()) {
                    break;
                }
                both.add(new Stall(
                        a.target(),
                        Math.max(a.lastSuccess(), b.lastSuccess()),
                        Math.min(a.start(), b.start()),
                        Math.min(a.end(), b.end())));
            }
        }
        return both;
    }

    double longestMillis(List<Integer> targets) {
        return longestMillis(stall -> targets.contains(stall.target()));
    }

    /** One that reaches into the event is counted whole. */
    double longestMillis(List<Integer> targets, EventWindows event) {
        return longestMillis(stall -> targets.contains(stall.target()) && isOf(event, stall));
    }

    /** Longest first. */
    @Nullable
    List<LongStall> longest(RunInfo info, List<EventWindows> events) {
        return recorded.map(stalls -> stalls.stream()
                        .filter(stall -> stall.millis() >= Stall.NOTABLE_MILLIS)
                        .sorted(Comparator.comparingDouble(Stall::millis).reversed())
                        .limit(MOST_LISTED)
                        .map(stall -> new LongStall(
                                info.targets().get(stall.target()).name(),
                                stall.start(),
                                stall.millis(),
                                events.stream()
                                        .filter(event -> isOf(event, stall))
                                        .map(event -> event.event().name())
                                        .findFirst()
                                        .orElse(null)))
                        .toList())
                .orElse(null);
    }

    private double longestMillis(Predicate<Stall> wanted) {
        return recorded.map(stalls -> stalls.stream()
                        .filter(wanted)
                        .mapToDouble(Stall::millis)
                        .max()
                        .orElse(0))
                .orElse(Double.NaN);
    }

    private static boolean isOf(EventWindows windows, Stall stall) {
        Events.Event event = windows.event();
        // The rest of an event's last second is not its own, unless the load had yet to recover.
        boolean overAtItsEnd = windows.stallsUntil() == windows.touched().to() && Double.isFinite(event.end());
        return stall.overlaps(event.start(), overAtItsEnd ? event.end() : windows.stallsUntil());
    }
}
