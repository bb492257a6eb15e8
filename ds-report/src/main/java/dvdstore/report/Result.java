package dvdstore.report;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code result.json}. Its keys are promised to later releases. */
public record Result(
        int format,
        boolean complete,
        Instant start,
        @JsonUnwrapped Figures figures,
        @Nullable Boolean qosMet,
        double cpuPercent,
        double cpuMillisPerOrder,
        List<String> warnings,
        RunInfo.@Nullable Audit audit,
        List<Target> targets,
        List<Event> events,
        List<Resources.Use> resources,
        List<RunInfo.ErrorKind> errors,
        Map<String, String> labels,
        Map<String, Object> settings,
        Map<String, Object> manifest,
        RunInfo.Server database,
        Map<String, String> versions) {

    /** Over the measured time. */
    public record Figures(
            int measuredSeconds,
            long orders,
            double opm,
            double opmWhileActive,
            long rollbacks,
            long failedOrders,
            long unknownPurchases,
            long unstartedOrders,
            Millis orderMillis,
            Map<String, Call> calls) {

        public double failedPercent() {
            return 100.0 * failedOrders / (orders + failedOrders);
        }
    }

    /** Errors are in the count, but not in the times. */
    public record Call(long count, long errors, long empty, Millis millis) {}

    public record Target(
            String name,
            String url,
            String profile,
            int threads,
            int activeSeconds,
            @JsonUnwrapped Figures figures,
            @Nullable Boolean qosMet,
            List<QosLimit.Verdict> qos,
            Map<String, Object> settings,
            Map<String, Object> manifest,
            RunInfo.Server database) {}

    /** Times are seconds since the measurement started. */
    public record Event(
            String name,
            double start,
            double end,
            double durationSeconds,
            int longestStallSeconds,
            double recoverySeconds,
            long failedOrders,
            @Nullable Long lostOrders,
            Period before,
            Period during,
            Period after,
            List<TargetImpact> targets,
            String command,
            @Nullable Integer status,
            String output) {}

    /** One target's OPM while active. */
    public record TargetImpact(
            String name, double opmBefore, double opmDuring, double opmAfter, double opmChangePercent) {}

    /** OPM is while active. The changes are against the event's {@code before}. */
    public record Period(
            int from,
            int to,
            double opm,
            Millis orderMillis,
            double cpuMillisPerOrder,
            double opmChangePercent,
            double meanChangePercent,
            double p99ChangePercent,
            double cpuChangePercent) {}

    /** Whether every limit was met and the audit passed. */
    public boolean passed() {
        return !Objects.equals(qosMet, false) && (audit == null || audit.passed());
    }
}
