package dvdstore.study.drivers.messages.internal;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dvdstore.driver.internal.NotAnswering;
import dvdstore.driver.load.internal.Load;
import dvdstore.driver.monitor.internal.Readings;
import dvdstore.report.RunInfo;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.Stall;
import dvdstore.store.Failure;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import dvdstore.store.StoreException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Both ends run the same build, so nothing here is promised. A run goes: Prepare, Prepared, Start, a Took for each second,
 * Measured, Audited, Done. Times in nanoseconds are the controller's {@link System#nanoTime} unless named otherwise.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
public sealed interface Message {
    /** @param offsetNanos how far the worker's {@link System#nanoTime} is ahead, as far as is known */
    record Ping(long nanos, long offsetNanos, long timeoutSeconds) implements Message {}

    record Pong(long pingNanos, long workerNanos, Instant workerTime) implements Message {}

    /** Asks whether the targets could be driven. With {@code connect}, their connections stay open until Release. */
    record Check(PackedPlan plan, boolean connect) implements Message {}

    /** @param source the driver's name among the monitors */
    record Prepare(PackedPlan plan, String source) implements Message {}

    record Start(long warmupNanos, long offsetNanos) implements Message {}

    record MeasureFrom(int second) implements Message {}

    /** Ends the run with the second that is under way. */
    record Stop() implements Message {}

    /** Nothing more is wanted of this job. */
    record Release() implements Message {}

    record Quit() implements Message {}

    record Note(String text, boolean waiting) implements Message {}

    /** @param refused by the name of the target */
    record Checked(List<RunInfo.Target> targets, List<Finding> warnings, Map<String, Refused> refused)
            implements Message {}

    record Prepared(
            List<RunInfo.Target> targets,
            List<Finding> warnings,
            Map<String, String> versions,
            List<TestBed.Entry> testBed,
            MonitorInfo monitor)
            implements Message {}

    /** @param zero the second at which the worker takes the measurement to start */
    record Took(int zero, List<PackedSecond> seconds, List<Stall> stalls, Readings readings) implements Message {}

    record Measured(Load.Conduct conduct, Readings readings) implements Message {}

    /** @param ids as {@link OrderIdBytes} has them */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Audited(int zero, Load.Outcome outcome, byte[] ids) implements Message {}

    /** @param failure what a database or web tier did, if one was the cause */
    record Refused(
            String text, boolean wrongUsage, @Nullable Failure failure) implements Message {
        public static Refused of(Exception cause) {
            if (!(cause instanceof Problem problem)) {
                return new Refused(Secrets.redact(cause.toString()), false, null);
            }
            return new Refused(problem.getMessage(), problem.isWrongUsage(), failureOf(cause));
        }

        public static @Nullable Failure failureOf(Throwable error) {
            return error instanceof StoreException known
                    ? known.failure()
                    : error instanceof NotAnswering ? Failure.CONNECTION : null;
        }
    }

    /** The job holds no connection and no lease any more. */
    record Done() implements Message {}
}
