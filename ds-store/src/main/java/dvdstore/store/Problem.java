package dvdstore.store;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Something the user can act on. The message says what went wrong, why, and what to try. */
public class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean wrongUsage;

    protected Problem(String what, String remedy, boolean wrongUsage, @Nullable Throwable cause) {
        super(Secrets.redact(what) + (remedy.isEmpty() ? "" : "\n" + Secrets.redact(remedy)), cause);
        this.wrongUsage = wrongUsage;
    }

    /** A wrong setting, found before any work starts. */
    public static Problem usage(String what, String remedy) {
        return new Problem(what, remedy, true, null);
    }

    public static void refuseIf(boolean wrongUsage, String what, String remedy) {
        if (wrongUsage) {
            throw usage(what, remedy);
        }
    }

    public static Problem failed(String what, String remedy) {
        return new Problem(what, remedy, false, null);
    }

    public static Problem failed(String what, String remedy, Throwable cause) {
        return new Problem(what, remedy, false, cause);
    }

    /** What went wrong, without the remedy. */
    public String summary() {
        return getMessage().lines().findFirst().orElse("");
    }

    public boolean isWrongUsage() {
        return wrongUsage;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
