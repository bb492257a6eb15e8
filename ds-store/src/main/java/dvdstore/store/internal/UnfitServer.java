package dvdstore.store.internal;

import dvdstore.store.Failure;
import java.sql.SQLException;

/** The server answers, but ds cannot work with it as it is set up. {@code Database.explain} shows the remedy. */
public final class UnfitServer extends SQLException {
    private static final long serialVersionUID = 1;

    private final Failure failure;
    private final String remedy;

    public UnfitServer(Failure failure, String what, String remedy) {
        super(what);
        this.failure = failure;
        this.remedy = remedy;
    }

    public Failure failure() {
        return failure;
    }

    public String remedy() {
        return remedy;
    }
}
