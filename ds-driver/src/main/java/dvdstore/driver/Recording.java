package dvdstore.driver;

import dvdstore.driver.monitor.internal.Readings;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.format.internal.Pause;
import dvdstore.report.format.internal.StallLog;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.Stall;
import dvdstore.report.internal.VmTask;
import dvdstore.report.io.internal.DiskFull;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run's raw files as it goes. They count seconds from the start of the measurement, so during an automatic
 * warm-up everything is held back until that is known.
 */
final class Recording implements Closeable {
    private static final String TIMELINE = "timeline.csv";
    private static final String RUN = "run.json";

    /** What a target's second takes in memory while it cannot be written, with its monitors' readings. */
    private static final long HELD_BYTES = 16_000;

    /** @param readings and stalls that have come in since the second before */
    private record Entry(List<Second> seconds, Readings readings, List<Stall> stalls) {}

    private final ResultFolder folder;
    private final PendingWrites writes;
    private final List<Entry> heldBack = new ArrayList<>();

    private RunInfo info;
    private @Nullable SecondsWriter writer;
    private int zero;
    private List<MonitorInfo> savedSources = List.of();
    private List<VmTask> savedTasks = List.of();

    /** @param info with the longest warm-up that the run may have */
    Recording(ResultFolder folder, RunInfo info, PendingWrites writes) {
        this.folder = folder;
        this.info = info;
        this.writes = writes;
    }

    RunInfo info() {
        return info;
    }

    boolean isHoldingBack() {
        return writer == null;
    }

    /** @param second on the run's clock */
    void measureFrom(int second) throws IOException {
        zero = second;
        if (second != 0) {
            info = info.timed(info.start().plusSeconds(second), info.warmupSeconds() + second, info.plannedSeconds());
            writes.add(RUN, () -> folder.save(info));
        }
        writer = new SecondsWriter(folder, info);
        writes.add(TIMELINE, writer::flush);
        for (Entry entry : heldBack) {
            add(entry.seconds, entry.readings, entry.stalls);
        }
        heldBack.clear();
    }

    /** One second of every target; none for what comes in after the last. */
    void add(List<Second> seconds, Readings readings, List<Stall> stalls) {
        if (writer == null) {
            heldBack.add(new Entry(seconds.stream().map(Recording::small).toList(), readings, stalls));
            return;
        }
        writer.add(seconds.stream().map(second -> second.countedFrom(zero)).toList());
        if (!writes.isWaiting(TIMELINE)) {
            writes.add(TIMELINE, writer::flush);
        }
        writes.add("resources.csv", () -> readings.appendSamples(folder, zero, info.start()));
        writes.add("metrics.csv", () -> readings.appendRows(folder, zero, info.start()));
        List<Stall> counted =
                stalls.stream().map(stall -> stall.countedFrom(zero)).toList();
        writes.add("stalls.csv", () -> StallLog.append(folder, info, counted));
        writes.retry();
    }

    /** Saves what the monitors have come to know since the last call: a VM's new host, and tasks. */
    void update(List<MonitorInfo> sources, List<VmTask> onClock) {
        if (!sources.equals(savedSources)) {
            savedSources = sources;
            writes.add(MonitorInfo.FILE.name(), () -> MonitorInfo.FILE.save(folder, sources));
        }
        List<VmTask> tasks =
                onClock.stream().map(task -> task.countedFrom(zero)).toList();
        if (!isHoldingBack() && !tasks.equals(savedTasks)) {
            savedTasks = tasks;
            writes.add(VmTask.FILE.name(), () -> VmTask.FILE.save(folder, tasks));
        }
    }

    void add(List<Pause> pauses) {
        writes.add(Pause.FILE, () -> Pause.append(folder, pauses));
    }

    /** False once the seconds that could not be written take a third of the memory. Readings are given up first. */
    boolean canHoldMore() {
        if (writes.behind().toSeconds() * info.targets().size() * HELD_BYTES
                < Runtime.getRuntime().maxMemory() / 3) {
            return true;
        }
        if (!writes.isWaiting(TIMELINE)) {
            giveUpSideFiles();
        }
        return !writes.isWaiting(TIMELINE);
    }

    /** Throws while the disk is full, and if the figures themselves cannot be written. Other files are given up. */
    void finish() throws IOException {
        Optional<IOException> failure = writes.retry();
        if (failure.isPresent()
                && (failure.get() instanceof DiskFull || writes.isWaiting(TIMELINE) || writes.isWaiting(RUN))) {
            throw failure.get();
        }
        giveUpSideFiles();
    }

    private void giveUpSideFiles() {
        writes.files().stream().filter(file -> !file.equals(RUN)).forEach(writes::giveUp);
    }

    @Override
    public void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
    }

    /** Ten minutes of forty targets would otherwise take gigabytes. */
    private static Second small(Second second) {
        UnaryOperator<Histogram> packed = times -> {
            Histogram copy = Second.sparseHistogram();
            copy.add(times);
            return copy;
        };
        second.callTimes().replaceAll((call, times) -> packed.apply(times));
        return new Second(
                second.elapsed(),
                second.target(),
                second.activeUsers(),
                second.tally(),
                packed.apply(second.orderTimes()),
                second.callTimes(),
                second.carried(),
                second.backlog());
    }
}
