package dvdstore.driver;

import dvdstore.driver.monitor.internal.Readings;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.internal.Stall;
import dvdstore.report.internal.StallLog;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run's raw files as it goes. They count seconds from the start of the measurement, so during an automatic
 * warm-up everything is held back until that is known.
 */
final class Recording implements Closeable {
    /** @param readings and stalls that have come in since the second before */
    private record Entry(List<Second> seconds, Readings readings, List<Stall> stalls) {}

    private final ResultFolder folder;
    private final SideWork sideWork;
    private final List<Entry> heldBack = new ArrayList<>();
    private final List<Stall> unwrittenStalls = new ArrayList<>();
    private RunInfo info;
    private @Nullable SecondsWriter writer;
    private int zero;

    /** @param info with the longest warm-up that the run may have */
    Recording(ResultFolder folder, RunInfo info, SideWork sideWork) {
        this.folder = folder;
        this.info = info;
        this.sideWork = sideWork;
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
            folder.save(info);
        }
        writer = new SecondsWriter(folder, info);
        StallLog.append(folder, info, List.of());
        for (Entry entry : heldBack) {
            add(entry.seconds, entry.readings, entry.stalls);
        }
        heldBack.clear();
    }

    /** One second of every target; none for what comes in after the last. */
    void add(List<Second> seconds, Readings readings, List<Stall> stalls) throws IOException {
        if (writer == null) {
            heldBack.add(new Entry(seconds.stream().map(Recording::small).toList(), readings, stalls));
            return;
        }
        writer.write(seconds.stream().map(second -> second.countedFrom(zero)).toList());
        sideWork.warnOnFailure(() -> readings.appendTo(folder, zero, info.start()));
        stalls.forEach(stall -> unwrittenStalls.add(stall.countedFrom(zero)));
        sideWork.warnOnFailure(() -> {
            StallLog.append(folder, info, unwrittenStalls);
            unwrittenStalls.clear();
        });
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
