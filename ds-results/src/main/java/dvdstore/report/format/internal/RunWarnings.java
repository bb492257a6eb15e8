package dvdstore.report.format.internal;

import dvdstore.report.Json;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.io.internal.JsonFiles;
import java.io.IOException;
import java.util.List;

/** {@code warnings.json}: the typed form of the warnings in {@code run.json}, from the run's start and from its end. */
public record RunWarnings(List<Finding> start, List<Finding> end) {
    public static final String FILE = "warnings.json";
    public static final RunWarnings NONE = new RunWarnings(List.of(), List.of());

    public static RunWarnings read(ResultFolder folder, RunInfo info) throws IOException {
        return JsonFiles.read(folder, FILE, RunWarnings.class).orElse(NONE).completedFrom(info);
    }

    public RunWarnings completedFrom(RunInfo info) {
        List<String> atEnd = info.ending() == null ? List.of() : info.ending().warnings();
        return new RunWarnings(SavedFindings.typed(info.warnings(), start), SavedFindings.typed(atEnd, end));
    }

    public void save(ResultFolder folder) throws IOException {
        if (!start.isEmpty() || !end.isEmpty()) {
            folder.replace(FILE, Json.pretty(this));
        }
    }
}
