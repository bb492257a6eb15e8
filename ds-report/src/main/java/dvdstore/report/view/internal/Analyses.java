package dvdstore.report.view.internal;

import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.internal.PointKey;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.store.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Reads folders, and hands their raw data to the analysis. */
public final class Analyses {
    private Analyses() {}

    public static RunAnalysis ofRun(ResultFolder folder) throws IOException {
        return ofRun(folder, null);
    }

    /** @param matters the smallest difference that matters, in percent; null for the run's own setting */
    public static RunAnalysis ofRun(ResultFolder folder, @Nullable Double matters) throws IOException {
        return new RunAnalysis(RawRun.read(folder), Sentences.ENGLISH, matters);
    }

    /** A search's answer comes first, under a key of its own, so that two are paired at whatever load each found. */
    public static Compared toCompare(String name, ResultFolder folder, IOFunction<ResultFolder, RunAnalysis> analyse)
            throws IOException {
        if (!Sweep.isIn(folder)) {
            return new Compared(
                    name, Map.of(PointKey.RUN, new Compared.Point("", List.of(analyse.apply(folder)), false)), true);
        }
        SweepFile file = SweepFile.read(folder);
        if (file.rehearsal()) {
            throw Problem.usage(
                    folder.path() + " holds a rehearsal, whose figures mean nothing.", "Compare the study itself.");
        }
        Sweep.Kind kind = file.sweep().kind();
        List<Sweep.Point> best = file.foundBySearch();
        Map<PointKey, Compared.Point> answers = new LinkedHashMap<>();
        Map<PointKey, Compared.Point> points = new LinkedHashMap<>();
        for (var entry : PointKey.index(kind, file.sweep().points()).entrySet()) {
            Sweep.Point point = entry.getValue();
            List<RunAnalysis> runs = new ArrayList<>();
            for (String run : point.runs()) {
                runs.add(analyse.apply(new ResultFolder(folder.path().resolve(run))));
            }
            points.put(entry.getKey(), new Compared.Point(point.label(), runs, file.hasAutoRepeat()));
            if (best.contains(point)) {
                Finding label = Kind.SEARCH_RESULT
                        .of(kind.name().toLowerCase(Locale.ROOT))
                        .about(Finding.Scope.COMBINATION, SweepAnswer.describe(point.values()));
                answers.put(
                        new PointKey(point.values(), 0, 0, kind),
                        new Compared.Point(Sentences.of(label), runs, file.hasAutoRepeat()));
            }
        }
        answers.putAll(points);
        return new Compared(name, answers, file.sweep().complete());
    }
}
