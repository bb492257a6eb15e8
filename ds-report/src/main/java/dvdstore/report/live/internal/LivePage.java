package dvdstore.report.live.internal;

import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Progress;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.live.internal.WatchedFolder.Remembered;
import dvdstore.report.view.internal.LikeWarnings;
import dvdstore.report.view.internal.Opening;
import dvdstore.report.view.internal.Page;
import dvdstore.report.view.internal.ResultFile.Summary;
import dvdstore.report.view.internal.Section;
import dvdstore.report.view.internal.Sentences;
import dvdstore.report.view.internal.SweepPage;
import dvdstore.report.view.internal.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a folder's run or study is doing now, as a report's page. Not thread-safe. */
final class LivePage {
    private static final Duration SILENCE = Duration.ofSeconds(30);

    private final Path given;
    private final WatchedFolder folder;
    private final Remembered<SweepFile> sweep = new Remembered<>("sweep.json", SweepFile::read);
    private final Remembered<Summary> result = new Remembered<>("result.json", Summary::read);
    private final LiveRun.Follower follower = new LiveRun.Follower();

    /** What one look at the folder has found so far. */
    private static final class Draft {
        private final List<Page.Fact> facts = new ArrayList<>();
        private final List<LikeWarnings> warnings = new ArrayList<>();
        private final List<Section> sections = new ArrayList<>();

        void warn(List<Finding> more) {
            warnings.addAll(LikeWarnings.of(more));
        }
    }

    /** @param given the folder as the user named it */
    LivePage(Path given, WatchedFolder folder) {
        this.given = given;
        this.folder = folder;
    }

    Page at(Instant now) throws IOException {
        // Asked first: whatever has ended by now has written its last files.
        Optional<Boolean> lives = Progress.isRunning(folder.root());
        Draft draft = new Draft();
        if (lives.isEmpty()) {
            draft.warn(List.of(Kind.NO_LOCKS.of()));
        }
        Optional<SweepFile> study = sweep.in(folder);
        return study.isPresent() ? ofStudy(study.get(), lives, now, draft) : ofRun(lives.orElse(true), now, draft);
    }

    private Page ofStudy(SweepFile file, Optional<Boolean> lives, Instant now, Draft draft) throws IOException {
        Sweep study = file.sweep();
        Progress progress = folder.read(Progress.FILE, Progress::read).orElse(Progress.NONE);
        boolean isRunning = lives.orElse(!study.complete() && progress.stop() == null);
        Progress.Current current = progress.run();
        Optional<WatchedFolder> own = current == null ? Optional.empty() : folder.folder(current.name());
        Optional<LiveRun> run = own.isEmpty() ? Optional.empty() : follower.look(own.get());
        List<String> runs = file.runs();
        String answer;
        if (!isRunning) {
            answer = study.complete()
                    ? Sentences.TYPESET.paragraph(file.findings().answer())
                    : Sentences.of(progress.stopped(runs.size(), given));
        } else if (current == null) {
            answer = "The study is getting ready, with " + Text.counted(runs.size(), "run") + " so far.";
        } else {
            long planned =
                    current.seconds() - Duration.between(current.since(), now).toSeconds();
            Optional<Long> measured = run.filter(live -> live.recent() != null).map(LivePage::secondsLeft);
            long left = current.laterSeconds() + measured.orElse(Math.max(0, planned));
            answer = "Run " + current.number() + " of " + (current.isGuess() ? "perhaps " : "") + current.total()
                    + ", with about " + time(left) + " left. " + current.name() + " "
                    + run.map(LivePage::phase).orElse("is getting ready") + ".";
        }
        if (run.isPresent() && (isRunning || !study.complete())) {
            addRun(run.get(), isRunning, now, draft);
        }
        draft.warnings.addAll(LikeWarnings.of(file.findings().warnings(), study.warnings()));
        if (!study.points().isEmpty()) {
            draft.sections.add(Section.of("Finished points", "", new SweepPage(file).points(study.points())));
        }
        addReports(runs, draft);
        return page(isRunning ? "Running" : study.complete() ? "Finished" : "Stopped", answer, draft);
    }

    private Page ofRun(boolean lives, Instant now, Draft draft) throws IOException {
        LiveRun run = follower.look(folder).orElse(null);
        if (run == null) {
            String empty = "This folder holds no run or study yet. ds list finds those in the folders below it.";
            return page("Waiting", lives ? "A run or study is getting ready in this folder." : empty, draft);
        }
        RunInfo.Ending ending = run.info().ending();
        Optional<Summary> summary = ending == null ? Optional.empty() : result.in(folder);
        boolean isRunning = lives && summary.isEmpty();
        addRun(run, isRunning, now, draft);
        summary.ifPresent(saved -> {
            draft.warnings.clear();
            draft.warnings.addAll(saved.folded());
        });
        addReports(List.of(), draft);
        String saved = summary.map(Summary::answer).orElse("");
        if (isRunning) {
            String left =
                    run.recent() != null && secondsLeft(run) > 0 ? ", with " + time(secondsLeft(run)) + " left" : "";
            return page("Running", "The run " + phase(run) + left + ".", draft);
        } else if (ending == null) {
            String killed =
                    "The run was killed or failed, after " + time(Math.max(0, run.elapsed())) + " of measuring.";
            return page("Stopped", killed + " ds report makes a result of what it wrote.", draft);
        }
        return ending.complete()
                ? page("Finished", saved.isEmpty() ? "The run has ended." : saved, draft)
                : page("Stopped", ("The run was interrupted. " + saved).strip(), draft);
    }

    private static void addRun(LiveRun run, boolean isRunning, Instant now, Draft draft) {
        LiveRun.Recent recent = run.recent();
        if (recent != null) {
            boolean isDriving = isRunning && !hasMeasuredAll(run);
            Duration silence = Duration.between(run.written(), now);
            if (isDriving && silence.compareTo(SILENCE) > 0) {
                draft.warn(List.of(Kind.RUN_SILENT.of(time(silence.toSeconds()))));
            }
            LiveRunSections shown = new LiveRunSections(run, recent);
            draft.facts.addAll(shown.facts());
            draft.warn(shown.warnings(isDriving));
            draft.sections.addAll(shown.sections(isRunning));
        }
        draft.warnings.addAll(LikeWarnings.of(run.warnings(), run.info().warnings()));
    }

    private void addReports(List<String> runs, Draft draft) {
        List<String> folders = Stream.concat(
                        Stream.of(""), runs.stream().sorted().map(run -> run + "/"))
                .filter(name -> folder.file(name + ResultFolder.REPORT).isPresent())
                .toList();
        if (!folders.isEmpty()) {
            Table<?> links = new Table<>("", folders)
                    .text("report", name -> name + ResultFolder.REPORT)
                    .linkedTo(name -> name + ResultFolder.REPORT);
            draft.sections.add(Section.of("Reports", "", links));
        }
    }

    private Page page(String state, String answer, Draft draft) {
        return new Page(state, given.toString(), answer, draft.facts, draft.warnings, draft.sections, Opening.NONE);
    }

    private static String phase(LiveRun run) {
        if (hasMeasuredAll(run)) {
            return run.info().ending() == null ? "is being audited" : "has ended";
        } else if (run.recent() == null) {
            return "auto".equals(run.info().settings().get("warmup"))
                    ? "is warming up until the load is steady, and writes its figures then"
                    : "is starting";
        }
        return run.elapsed() < 0 ? "is warming up" : "has measured " + time(run.elapsed());
    }

    private static boolean hasMeasuredAll(LiveRun run) {
        return run.info().ending() != null || (run.info().plannedSeconds() > 0 && secondsLeft(run) == 0);
    }

    /** 0 for a run that lasts until it is stopped. */
    private static long secondsLeft(LiveRun run) {
        return run.info().plannedSeconds() == 0 ? 0 : Math.max(0, run.info().plannedSeconds() - run.elapsed());
    }

    private static String time(long seconds) {
        long minutes = Math.round(seconds / 60.0);
        return seconds < 120
                ? seconds + " s"
                : minutes < 60 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }
}
