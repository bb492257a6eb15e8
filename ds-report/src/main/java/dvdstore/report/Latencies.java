package dvdstore.report;

import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** One pass over a run's histograms, which adds them up for each target and for each window that is asked for. */
final class Latencies {
    private final List<Totals> targets;
    private final Map<Window, Millis> windows = new HashMap<>();

    Latencies(ResultFolder folder, RunInfo info, Window all, Collection<Window> wanted) throws IOException {
        targets = Stream.generate(() -> new Totals(info.calls()))
                .limit(info.targets().size())
                .toList();
        Map<Integer, List<Window>> starting = wanted.stream()
                .distinct()
                .filter(window -> window.length() > 0)
                .collect(Collectors.groupingBy(Window::from));
        Map<Window, Histogram> open = new HashMap<>();
        try (SecondsReader reader = new SecondsReader(folder, info, true)) {
            for (int elapsed = all.from(); elapsed < all.to(); elapsed++) {
                Histogram together = Second.histogram();
                for (Second second : reader.next()) {
                    together.add(second.orderTimes());
                    if (elapsed >= 0) {
                        targets.get(second.target()).add(second);
                    }
                }
                starting.getOrDefault(elapsed, List.of()).forEach(window -> open.put(window, Second.histogram()));
                for (var window : List.copyOf(open.entrySet())) {
                    window.getValue().add(together);
                    if (!window.getKey().contains(elapsed + 1)) {
                        windows.put(window.getKey(), Millis.of(window.getValue()));
                        open.remove(window.getKey());
                    }
                }
            }
        }
    }

    /** Over the measured time. */
    Totals of(int target) {
        return targets.get(target);
    }

    Millis in(Window window) {
        return windows.getOrDefault(window, Millis.of(Second.histogram()));
    }
}
