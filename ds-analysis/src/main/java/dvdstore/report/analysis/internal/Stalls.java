package dvdstore.report.analysis.internal;

import static java.util.Comparator.comparingDouble;

import dvdstore.report.Events;
import dvdstore.report.RunInfo;
import dvdstore.report.Window;
import dvdstore.report.internal.LongStall;
import dvdstore.report.internal.Stall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stalls of the measured time. Where a result has none recorded, every figure is NaN. */
final class Stalls {
    private static final int MOST_LISTED = 20;

    private final boolean recorded;
    private final List<Stall> stalls;

    Stalls(Optional<List<Stall>> all, Window measured) {
        recorded = all.isPresent();
        stalls = all.orElse(List.of()).stream()
                .filter(stall -> stall.overlaps(measured.from(), measured.to()))
                .map(stall -> stall.within(measured))
                .toList();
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
        List<LongStall> longest = new ArrayList<>();
        stalls.stream()
                .filter(stall -> stall.millis() >= Stall.NOTABLE_MILLIS)
                .sorted(comparingDouble(Stall::millis).reversed())
                .limit(MOST_LISTED)
                .forEach(stall -> {
                    Optional<EventWindows> cause =
                            events.stream().filter(event -> isOf(event, stall)).findFirst();
                    String event = cause.map(found -> found.event().name()).orElse(null);
                    longest.add(new LongStall(
                            info.targets().get(stall.target()).name(), stall.start(), stall.millis(), event));
                });
        return recorded ? longest : null;
    }

    private double longestMillis(Predicate<Stall> wanted) {
        return stalls.stream().filter(wanted).mapToDouble(Stall::millis).max().orElse(recorded ? 0 : Double.NaN);
    }

    private static boolean isOf(EventWindows windows, Stall stall) {
        Events.Event event = windows.event();
        // The rest of an event's last second is not its own, unless the load had yet to recover.
        boolean overAtItsEnd = windows.stallsUntil() == windows.touched().to() && Double.isFinite(event.end());
        return stall.overlaps(event.start(), overAtItsEnd ? event.end() : windows.stallsUntil());
    }
}
