package dvdstore.report;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.format.internal.SecondsReader;
import dvdstore.report.format.internal.SecondsReader.Detail;
import dvdstore.report.internal.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The order counts of a run, by target and second. */
public final class Timeline {
    /** One target's seconds. */
    private static final class Points {
        final BitSet active = new BitSet();
        final List<List<Integer>> backlogs = new ArrayList<>();
        int[] orders = new int[64];
        int[] failed = new int[64];

        void add(Second second) {
            int index = backlogs.size();
            if (index == orders.length) {
                orders = Arrays.copyOf(orders, 2 * index);
                failed = Arrays.copyOf(failed, 2 * index);
            }
            active.set(index, second.activeUsers() > 0);
            orders[index] = (int) second.tally().get(Tally.Orders.COMPLETED);
            failed[index] = (int) second.tally().get(Tally.Orders.FAILED);
            backlogs.add(second.backlog());
        }
    }

    private final int first;
    private final List<List<Step>> steps;
    private final Points[] targets;
    private final List<Tally> measuredCounts;

    private Timeline(RunInfo info) {
        first = -info.warmupSeconds();
        targets = info.targets().stream().map(target -> new Points()).toArray(Points[]::new);
        steps = info.targets().stream().map(RunInfo.Target::steps).toList();
        measuredCounts = info.targets().stream()
                .map(target -> new Tally(info.calls().size()))
                .toList();
    }

    public static Timeline read(ResultFolder folder, RunInfo info) throws IOException {
        Timeline timeline = new Timeline(info);
        // Only in a killed run can the log of histograms end before the timeline does.
        try (SecondsReader reader =
                new SecondsReader(folder, info, info.ending() == null ? Detail.LOGGED_COUNTS : Detail.COUNTS)) {
            for (List<Second> seconds = reader.next(); !seconds.isEmpty(); seconds = reader.next()) {
                seconds.forEach(timeline::append);
            }
        }
        return timeline;
    }

    private void append(Second second) {
        if (second.elapsed() >= 0) {
            measuredCounts.get(second.target()).add(second.tally());
        }
        targets[second.target()].add(second);
    }

    /** Adds all that the target counted in the measured time. */
    public void addMeasuredCounts(int target, Tally sum) {
        sum.add(measuredCounts.get(target));
    }

    public Window all() {
        return new Window(first, first + targets[0].backlogs.size());
    }

    public Window measured() {
        return new Window(0, Math.max(0, all().to()));
    }

    public IntStream targets() {
        return IntStream.range(0, targets.length);
    }

    public boolean isActive(int target, int second) {
        return targets[target].active.get(index(second));
    }

    /** The share of its load that the target was to carry; 0 between its bursts. */
    public double percent(int target, int second) {
        return isActive(target, second) ? Step.percentAt(steps.get(target), second) : 0;
    }

    /** The measured time, cut wherever one of these targets has a step. */
    public List<Window> phases(List<Integer> of) {
        int end = measured().to();
        NavigableSet<Integer> starts = new TreeSet<>(List.of(0));
        of.forEach(target -> steps.get(target).forEach(step -> starts.add(step.start())));
        return starts.subSet(0, end).stream()
                .map(start -> new Window(start, Math.min(end, requireNonNullElse(starts.higher(start), end))))
                .toList();
    }

    public int orders(int target, int second) {
        return targets[target].orders[index(second)];
    }

    public long orders(int second) {
        return targets().mapToLong(target -> orders(target, second)).sum();
    }

    public double opm(Window window) {
        return 60 * window.seconds().mapToLong(this::orders).average().orElse(Double.NaN);
    }

    public double opm(int target, Window window) {
        return opm(target, window.seconds());
    }

    public double opmWhileActive(int target, Window window) {
        return opm(target, window.seconds().filter(second -> isActive(target, second)));
    }

    private double opm(int target, IntStream seconds) {
        return 60 * seconds.map(second -> orders(target, second)).average().orElse(Double.NaN);
    }

    public long failed(Window window) {
        return targets().mapToLong(target -> failed(target, window)).sum();
    }

    public long failed(int target, Window window) {
        return window.seconds()
                .mapToLong(second -> targets[target].failed[index(second)])
                .sum();
    }

    /** See {@link Second#backlog}. */
    public List<Integer> backlog(int target, int second) {
        return targets[target].backlogs.get(index(second));
    }

    public int activeSeconds(int target, Window window) {
        return (int) window.seconds().filter(second -> isActive(target, second)).count();
    }

    private int index(int second) {
        return Objects.checkIndex(second - first, targets[0].backlogs.size());
    }

    /** Of all targets together. */
    public List<Window> phases() {
        return phases(targets().boxed().toList());
    }
}
