package dvdstore.report.live.internal;

import dvdstore.report.Events;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.format.internal.RecentTimes;
import dvdstore.report.format.internal.RunWarnings;
import dvdstore.report.format.internal.TimelineTail;
import dvdstore.report.live.internal.WatchedFolder.Remembered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run, as far as its files have come.
 *
 * @param recent null before its first second is written
 * @param written when that last happened
 */
record LiveRun(
        RunInfo info,
        TimelineTail timeline,
        @Nullable Recent recent,
        List<Events.Event> events,
        List<Finding> warnings,
        Instant written) {
    record Recent(TimelineTail.Stretch counts, RecentTimes times) {}

    /** The first second that is not written yet. */
    int elapsed() {
        return recent == null ? -info.warmupSeconds() : recent.counts.window().to();
    }

    /** Keeps its place in a run's timeline from one look to the next. Not thread-safe. */
    static final class Follower {
        private final Remembered<RunInfo> info = new Remembered<>("run.json", ResultFolder::info);
        private List<?> followed = List.of();
        private @Nullable TimelineTail tail;

        Optional<LiveRun> look(WatchedFolder folder) throws IOException {
            // In this order: an automatic warm-up changes run.json before it starts the timeline.
            Optional<Path> timeline = folder.file("timeline.csv");
            Optional<Path> log = folder.file("latency.hlog");
            RunInfo run = info.in(folder).orElse(null);
            if (run == null) {
                return Optional.empty();
            }
            // A run that is made again has the same folder, and another start.
            List<?> identity = List.of(timeline, run.start());
            if (tail == null || !identity.equals(followed)) {
                tail = new TimelineTail(
                        timeline.orElse(folder.root()), run.targets().size(), run.warmupSeconds());
                followed = identity;
            }
            Recent recent = null;
            Instant written = run.start().minusSeconds(run.warmupSeconds());
            if (timeline.isPresent() && log.isPresent()) {
                tail.catchUp();
                written = Files.getLastModifiedTime(timeline.get()).toInstant();
                Optional<TimelineTail.Stretch> counts = tail.recent();
                if (counts.isPresent()) {
                    recent = new Recent(
                            counts.get(),
                            RecentTimes.read(log.get(), run, counts.get().window()));
                }
            }
            List<Events.Event> events = folder.read("events.jsonl", files -> Events.read(files, run.start()))
                    .orElse(List.of());
            RunWarnings warnings = folder.read(RunWarnings.FILE, files -> RunWarnings.read(files, run))
                    .orElse(RunWarnings.NONE.completedFrom(run));
            return Optional.of(new LiveRun(run, tail, recent, events, warnings.start(), written));
        }
    }
}
