package dvdstore.driver.internal;

import dvdstore.store.Problem;
import org.jspecify.annotations.Nullable;

/** A web tier that cannot be reached, or is not ready. It may be restarting. */
public final class NotAnswering extends Problem {
    private static final long serialVersionUID = 1;

    NotAnswering(String what, String remedy, @Nullable Throwable cause) {
        super(what, remedy, false, cause);
    }
}
