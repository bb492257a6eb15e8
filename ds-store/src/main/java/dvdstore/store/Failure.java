package dvdstore.store;

import java.util.Locale;

/** What a database's error means, whatever the engine. */
public enum Failure {
    CONNECTION,
    TIMEOUT,
    TOO_MANY_CONNECTIONS,
    LOCK_CONFLICT,
    TLS,
    LOGIN,
    NO_DATABASE,
    DENIED,
    DUPLICATE,
    MISSING_PARENT,
    DISK_FULL,
    OTHER,
    /** The server answers, but cannot write: a replica, or a primary that was demoted. */
    READ_ONLY;

    /** Whether the same work may succeed a little later. */
    public boolean isPassing() {
        return this == CONNECTION
                || this == TIMEOUT
                || this == TOO_MANY_CONNECTIONS
                || this == LOCK_CONFLICT
                || this == READ_ONLY;
    }

    /** Whether the server undid the work, and the connection is still good. */
    public boolean isRolledBack() {
        return this == LOCK_CONFLICT;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
