package dvdstore.report.analysis.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.report.Millis;
import dvdstore.report.QosLimit;
import dvdstore.report.Result;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.Totals;

/** Judges one target against its limits. */
record LimitCheck(Result.Figures figures, Totals totals, double longestStallMillis, long failedEvents) {

    QosLimit.Verdict judge(QosLimit limit) {
        Millis millis = limit.call().isEmpty()
                ? figures.orderMillis()
                : requireNonNull(figures.calls().get(limit.call())).millis();
        return limit.judge(
                switch (limit.figure()) {
                    case "errors" -> figures.failedPercent();
                    case "opm" -> figures.opm();
                    case "failedEvents" -> (double) failedEvents;
                    case "stall" -> longestStallMillis;
                    case "max" -> Math.max(millis.max(), longestUnanswered(limit.call()));
                    default -> requireNonNull(millis.byName().get(limit.figure()));
                });
    }

    /** A hang that ends in a timeout is in no percentile, and must not meet a limit on the maximum. */
    private double longestUnanswered(String call) {
        String name = Second.FAILED + (call.isEmpty() ? SecondsWriter.ORDER : call);
        double failed = totals.callTimes(name).getMaxValue() / 1_000.0;
        return call.isEmpty() && longestStallMillis > failed ? longestStallMillis : failed;
    }
}
