package dvdstore.store.internal;

import java.util.Map;

/** Whose tables and routines a target has, as the entries of its manifest say. */
public final class Schemas {
    public static final String KEY = "schema";

    /** Behind another program's web tier, whose database was not given. */
    public static final String UNKNOWN = "unknown";

    /** For DVD Store's databases: {@code routines}, or {@code plain SQL} where most are missing. */
    public static final String CALLS = "calls";

    /** For those of them whose routines have no parameter for it. */
    public static final String FIXED_SEARCH_DEPTH = "fixedSearchDepth";

    private Schemas() {}

    /** Manifests of the first release have no such entry, and for another program's web tier no format either. */
    public static String of(Map<String, ?> manifest) {
        Object schema = manifest.get(KEY);
        return schema != null ? schema.toString() : manifest.containsKey("format") ? "ds revision 1" : UNKNOWN;
    }

    /** Whether DVD Store 3.5, 3 or 2.1 built it. */
    public static boolean isOriginal(Map<String, ?> manifest) {
        return of(manifest).startsWith("DVD Store");
    }
}
