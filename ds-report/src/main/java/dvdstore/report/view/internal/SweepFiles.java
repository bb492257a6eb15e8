package dvdstore.report.view.internal;

import dvdstore.report.ResultFolder;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.view.RunReport;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes all that stands beside the runs in a sweep's folder. */
public final class SweepFiles {

    private SweepFiles() {}

    public static void write(ResultFolder folder, SweepFile file, List<MeasuredPoint> measured) throws IOException {
        file.save(folder);
        folder.replace("sweep.csv", SweepCsv.points(file.sweep()));
        folder.replace("targets.csv", SweepCsv.targets(file.sweep(), measured));
        folder.replace("events.csv", SweepCsv.events(file.sweep(), measured));
        folder.replace("event-summary.csv", SweepCsv.eventSummary(file.sweep()));
        folder.replace("steps.csv", SweepCsv.steps(file.sweep()));
        new SweepPage(file).page().write(folder);
    }

    /** Writes the run's own result and report again. */
    public static RunAnalysis rewrite(ResultFolder run, @Nullable Double matters) throws IOException {
        RunAnalysis analysis = Analyses.ofRun(run, matters);
        RunReport.write(run, analysis);
        return analysis;
    }

    /** Tells the saved sweep that it no longer runs. Its figures stay as they are. */
    public static SweepFile markStopped(ResultFolder folder) throws IOException {
        SweepFile file = SweepFile.read(folder).stopped(folder, Sentences.ENGLISH);
        if (!file.sweep().complete()) {
            file.save(folder);
            new SweepPage(file).page().write(folder);
        }
        return file;
    }
}
