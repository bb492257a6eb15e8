package dvdstore.driver.vsphere.internal;

import java.io.IOException;

/** The server understood a request and refused it. */
final class Fault extends IOException {
    private static final long serialVersionUID = 1;

    private final String type;

    Fault(String type, String message) {
        super((type + " " + message).strip());
        this.type = type;
    }

    /** @param types a pattern */
    boolean is(String types) {
        return type.matches(types);
    }
}
