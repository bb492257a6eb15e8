package dvdstore.study.internal;

import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Amendment;
import dvdstore.report.format.internal.StudyHistory;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.view.internal.Sentences;
import dvdstore.report.view.internal.SweepFiles;
import dvdstore.report.view.internal.SweepPage;
import dvdstore.store.Names;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Judges a sweep anew from the runs in its folder. */
public final class SavedSweep {
    private final ResultFolder folder;
    private final SweepFile file;
    private StudyHistory history;

    public SavedSweep(ResultFolder folder) throws IOException {
        this.folder = folder;
        file = SweepFile.read(folder).stopped(folder, Sentences.ENGLISH);
        history = file.history().asFoundIn(folder);
    }

    /** @param run the name or the path of its folder */
    public void exclude(String run, String why) {
        StudyHistory.Run found = find(run);
        Problem.refuseIf(
                found.state() != StudyHistory.State.COUNTED,
                found.name() + " is in no figure already.",
                "The report says why.");
        set(
                found.with(StudyHistory.State.EXCLUDED),
                Amendment.now(Amendment.Action.EXCLUDED, found.name(), Secrets.redact(why, System.getenv())));
    }

    public void include(String run) {
        StudyHistory.Run found = find(run);
        Problem.refuseIf(
                found.state() != StudyHistory.State.EXCLUDED,
                found.name() + " is not excluded.",
                "--include takes back a run that --exclude left out.");
        Problem.refuseIf(
                !of(found.name()).isRun(),
                "The folder of " + found.name() + " is gone.",
                "Put it back in " + folder.path() + ".");
        set(found.with(StudyHistory.State.COUNTED), Amendment.now(Amendment.Action.INCLUDED, found.name(), null));
    }

    /**
     * Writes every file of the sweep and of its runs again.
     *
     * @param matters null for what the sweep was run with
     */
    public SweepFile refresh(@Nullable Double matters) throws IOException {
        if (history.points().isEmpty() || isWithoutItsRuns()) {
            return fromSavedFigures();
        }
        List<MeasuredPoint> measured = new ArrayList<>();
        for (StudyHistory.Point point : history.points()) {
            Map<String, RunSummary> runs = new LinkedHashMap<>();
            for (String name : point.counted()) {
                runs.put(name, SweepFiles.rewrite(of(name), matters).summary());
            }
            measured.add(new MeasuredPoint(
                    point.values(), point.label(), point.threads(), point.verification(), runs, file.hasAutoRepeat()));
        }
        Series one = Series.of(file, SweepSummary.matters(measured));
        Map<Map<String, String>, Series> series = new LinkedHashMap<>();
        measured.forEach(point -> series.put(point.values(), one));
        boolean namesLoads =
                one.kind() != Sweep.Kind.THREADS || series.containsKey(Map.of()) || measured.size() > series.size();
        SweepSummary summary = new SweepSummary(series, namesLoads, measured, history, file.rehearsal());
        long runs = SweepSummary.runs(measured).count();
        Finding saved = file.findings().answer().get(0);
        Finding unfinished = saved.kind() == Kind.RECORDED
                ? Kind.SWEEP_INCOMPLETE.of(runs, folder.path().toString())
                : saved.with("runs", runs);
        Optional<Finding> inPlaceOfAnswer = file.sweep().complete() ? Optional.empty() : Optional.of(unfinished);
        SweepFile fresh = summary.file(file.sweep().settings(), ownWarnings(summary), inPlaceOfAnswer);
        SweepFiles.write(folder, fresh, summary.measured());
        return fresh;
    }

    /** Why an amended search ended follows from its figures, unless no more users could be started. */
    private List<Finding> ownWarnings(SweepSummary summary) {
        List<Finding> own = new ArrayList<>(file.findings().warnings());
        own.removeIf(SweepSummary::isDerived);
        if (file.sweep().complete() && !history.amendments().isEmpty()) {
            own.removeIf(warning -> warning.kind() == Kind.UNREPEATABLE
                    || (warning.kind() == Kind.SEARCH_ENDED
                            && !"most-users".equals(warning.figures().get("reason"))));
            summary.searchWarnings().stream()
                    .filter(warning -> !own.contains(warning))
                    .forEach(own::add);
        }
        return own;
    }

    /** As when only the sweep's own files were handed on. They are then all that is left of what was measured. */
    private boolean isWithoutItsRuns() {
        return !file.sweep().points().isEmpty()
                && history.runs().stream().noneMatch(run -> of(run.name()).isRun());
    }

    private SweepFile fromSavedFigures() throws IOException {
        SweepFile shown = isWithoutItsRuns() ? file.withWarning(Kind.RUNS_GONE.of(), Sentences.ENGLISH) : file;
        new SweepPage(shown).page().write(folder);
        return shown;
    }

    private ResultFolder of(String run) {
        return new ResultFolder(folder.path().resolve(run));
    }

    private StudyHistory.Run find(String typed) {
        String name = typed.strip().replaceFirst("[/\\\\]+$", "").replaceFirst("(?s).*[/\\\\]", "");
        List<String> names = history.runs().stream().map(StudyHistory.Run::name).toList();
        if (!names.contains(name)) {
            throw Problem.usage(
                    "No run of " + folder.path() + " that can count is called '" + name + "'.",
                    names.isEmpty()
                            ? "It has none yet."
                            : "Give the name of its folder. The nearest is " + Names.nearest(name, names) + ".");
        }
        return history.runs().get(names.indexOf(name));
    }

    private void set(StudyHistory.Run changed, Amendment why) {
        history = history.withRuns(run -> run.name().equals(changed.name()) ? changed : run)
                .with(List.of(why));
    }
}
