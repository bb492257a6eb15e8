package dvdstore.store;

/** A call named a customer, product or review that does not exist. */
public final class UnknownIdException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnknownIdException(String what, long id) {
        super("There is no " + what + " " + id + ".");
    }
}
