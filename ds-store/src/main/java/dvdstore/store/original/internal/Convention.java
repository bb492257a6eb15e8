package dvdstore.store.original.internal;

import dvdstore.store.Engine;
import java.util.Map;
import java.util.Optional;

/**
 * How DVD Store uses an engine.
 *
 * @param quotesSearches whether a search's words go in double quotes
 * @param idsAreParameters whether a new id comes in an OUT parameter, rather than as a row
 * @param allowsPlainSql whether its driver can do without most routines
 */
record Convention(boolean quotesSearches, boolean idsAreParameters, boolean allowsPlainSql) {
    private static final Map<String, Convention> BY_ENGINE = Map.of(
            "postgresql", new Convention(true, false, false),
            "sqlserver", new Convention(true, false, false),
            "mysql", new Convention(false, true, true));

    /** Empty for an engine that DVD Store does not run on. */
    static Optional<Convention> of(Engine engine) {
        return Optional.ofNullable(BY_ENGINE.get(engine.name()));
    }
}
