package dvdstore.study.drivers.internal;

import dvdstore.store.Failure;
import dvdstore.store.Problem;
import dvdstore.study.drivers.messages.internal.Message;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What went wrong on a driver machine, or on the way to it. */
public final class DriverProblem extends Problem {
    private static final long serialVersionUID = 1;

    private final @Nullable Failure failure;

    private DriverProblem(String what, String remedy, boolean wrongUsage, @Nullable Failure failure) {
        super(what, remedy, wrongUsage, null);
        this.failure = failure;
    }

    static DriverProblem unreachable(String what, String remedy) {
        return new DriverProblem(what, remedy, false, Failure.CONNECTION);
    }

    static DriverProblem of(String driver, Message.Refused refused) {
        return new DriverProblem(
                "On the driver " + driver + ": " + refused.text(), "", refused.wrongUsage(), refused.failure());
    }

    /** What a database, a web tier or a driver did, where that is the cause, on this machine or on a driver. */
    public static Optional<Failure> failureOf(Throwable error) {
        return Optional.ofNullable(
                error instanceof DriverProblem remote ? remote.failure : Message.Refused.failureOf(error));
    }
}
