package dvdstore.report.format.internal;

import dvdstore.report.Events;
import dvdstore.report.Resources;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Timeline;
import dvdstore.report.internal.DriverInfo;
import dvdstore.report.internal.Stall;
import dvdstore.report.metrics.internal.Metrics;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What a run's folder holds. Its histograms are too many to keep, so they are streamed. */
public record RawRun(
        ResultFolder folder,
        RunInfo info,
        Timeline timeline,
        Resources resources,
        Metrics metrics,
        List<Events.Event> events,
        Optional<List<Stall>> stalls,
        List<Pause> pauses,
        RunWarnings warnings,
        List<DriverInfo> drivers,
        TestBed testBed,
        Optional<Boolean> isRunning) {

    public static RawRun read(ResultFolder folder) throws IOException {
        RunInfo info = folder.info();
        Timeline timeline = Timeline.read(folder, info);
        RunInfo.Ending ending = info.ending();
        int held = timeline.measured().length();
        if (ending != null && ending.complete() && held < info.plannedSeconds()) {
            throw new ResultException(
                    folder.path() + " holds " + held + " of the " + info.plannedSeconds()
                            + " seconds that its run wrote.",
                    "Put back the whole timeline.csv and latency.hlog.");
        }
        return new RawRun(
                folder,
                info,
                timeline,
                Resources.read(folder),
                Metrics.read(folder),
                Events.read(folder, info.start()),
                StallLog.read(folder, info),
                Pause.read(folder),
                RunWarnings.read(folder, info),
                DriverInfo.FILE.read(folder),
                TestBed.read(folder, info),
                ending == null ? Progress.isRunning(folder.path()) : Optional.of(false));
    }

    public List<Integer> allTargets() {
        return timeline.targets().boxed().toList();
    }
}
