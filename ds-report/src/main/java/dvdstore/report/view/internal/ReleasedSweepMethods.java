package dvdstore.report.view.internal;

import dvdstore.report.Json;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.Change;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The work of the two released methods that {@link Sweep} forwards by name. */
public final class ReleasedSweepMethods {
    private ReleasedSweepMethods() {}

    public static Sweep write(Sweep sweep, ResultFolder folder) throws IOException {
        folder.replace("sweep.json", Json.pretty(sweep));
        folder.replace("sweep.csv", SweepCsv.points(sweep));
        return sweep;
    }

    /** Without the rows, which need more than a run's result. */
    public static Sweep.Point point(
            Sweep.Kind kind,
            List<Sweep.Point> earlier,
            String label,
            int threads,
            boolean verification,
            Map<String, Result> runs) {
        Map<String, RunSummary> summaries = new LinkedHashMap<>();
        runs.forEach((name, result) ->
                summaries.put(name, new RunSummary(result, List.of(), Map.of(), Change.MATTERS_PERCENT, TestBed.NONE)));
        MeasuredPoint point = new MeasuredPoint(Map.of(), label, threads, verification, summaries, false);
        return Points.of(kind, earlier.stream().findFirst(), point, List.of(), Sentences.ENGLISH);
    }
}
