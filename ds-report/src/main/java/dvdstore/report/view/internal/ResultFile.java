package dvdstore.report.view.internal;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.analysis.internal.HostFigures;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Findings;
import dvdstore.report.format.internal.SavedFindings;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.DriverInfo;
import dvdstore.report.io.internal.JsonFiles;
import java.io.IOException;
import java.util.List;

/** {@code result.json}: the released keys, and all that were added since. */
public record ResultFile(
        @JsonUnwrapped Result result,
        String answer,
        Findings findings,
        double mattersPercent,
        TestBed testBed,
        List<DriverInfo> drivers,
        double watts,
        double opmPerWatt) {
    public static ResultFile of(RunAnalysis run) {
        List<Finding> answer = run.answer();
        HostFigures hosts = new HostFigures(run);
        return new ResultFile(
                run.result(),
                Sentences.ENGLISH.paragraph(answer),
                new Findings(answer, run.warnings()),
                run.mattersPercent(),
                run.raw().testBed(),
                run.drivers(),
                hosts.watts(),
                hosts.opmPerWatt());
    }

    /** What is said last of a run. The first release saved no answer. */
    public record Summary(String answer, List<String> warnings, Findings findings) {
        public static Summary read(ResultFolder folder) throws IOException {
            return JsonFiles.read(folder, "result.json", Summary.class).orElseThrow();
        }

        public List<LikeWarnings> folded() {
            return LikeWarnings.of(SavedFindings.typed(warnings, findings.warnings()), warnings);
        }
    }
}
