package dvdstore.study.internal;

import dvdstore.report.Millis;
import dvdstore.report.Result;
import dvdstore.report.RunInfo;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Subject;
import dvdstore.statistics.internal.Uncertain;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A run of one target, as a sweep sees it. */
final class MadeUpSummary {
    private MadeUpSummary() {}

    static RunSummary of(int threads, double opm) {
        Result.Figures figures =
                new Result.Figures(60, (long) opm, opm, opm, 0, 0, 0, 0, new Millis(1, 1, 1, 1, 1, 1), Map.of());
        Result.Target target = new Result.Target(
                "a",
                "http://a",
                "steady",
                threads,
                60,
                figures,
                null,
                List.of(),
                Map.of(),
                Map.of(),
                RunInfo.Server.UNKNOWN);
        Result result = new Result(
                1,
                true,
                Instant.EPOCH,
                figures,
                null,
                0,
                0,
                List.of(),
                null,
                List.of(target),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                RunInfo.Server.UNKNOWN,
                Map.of());
        return new RunSummary(
                result, List.of(), Map.of(Subject.RUN, Map.of(Quantity.OPM, Uncertain.single(opm))), 5, TestBed.NONE);
    }
}
