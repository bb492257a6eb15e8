package dvdstore.selftest.internal;

import java.time.Duration;
import java.util.Locale;

/**
 * How one step of a self-test went. Its texts hold no password.
 *
 * @param summary for the screen; empty if there is nothing to add to the name
 * @param details for the file alone
 */
public record Outcome(String name, Status status, String summary, String details, Duration took) {
    public enum Status {
        OK,
        FAILED,
        SKIPPED
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%-8s%s%s",
                status == Status.FAILED ? status : status.name().toLowerCase(Locale.ROOT),
                name,
                summary.isEmpty() ? "" : "\n" + summary.indent(8).stripTrailing());
    }

    /** With its details. */
    public String inFull() {
        return String.format(Locale.ROOT, "%s\n%s        (%.1f s)\n", this, details.indent(8), took.toMillis() / 1e3);
    }
}
