package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.StoreException;

/** A call that writes was sent and got no answer. The database may have committed it, or may yet. */
final class Unconfirmed extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Call call;
    private final StoreException error;

    Unconfirmed(Call call, StoreException error) {
        super(error);
        this.call = call;
        this.error = error;
    }

    Call call() {
        return call;
    }

    StoreException error() {
        return error;
    }
}
