package dvdstore.store;

import java.sql.SQLException;

/** An error of the database, with its meaning and what to try. */
public final class StoreException extends Problem {
    private static final long serialVersionUID = 1;

    private final Failure failure;
    private final String summary;

    StoreException(Failure failure, String what, String remedy, SQLException cause) {
        super(what, remedy, false, cause);
        this.failure = failure;
        this.summary = Secrets.redact(what);
    }

    public Failure failure() {
        return failure;
    }

    /** With all of the server's lines. */
    @Override
    public String summary() {
        return summary;
    }
}
