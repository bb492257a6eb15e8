package dvdstore.loader;

import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How many rows some tables hold, for a message that must not wait for a scan of hundreds of gigabytes. */
final class RowCount {
    private static final long COUNTED_BELOW = 1_000_000;

    private RowCount() {}

    /** Such as "12,000 rows", or "about 35,000,000 rows" where the server's estimate stands in for a large table. */
    static String of(Session session, List<String> tables) {
        Map<String, String> estimates = session.pairs(SqlScript.read(session.engine(), "original")
                .step("row_estimates")
                .sql());
        String count = "SELECT " + Dialect.of(session.engine()).countRows() + " FROM ";
        long rows = 0;
        boolean exact = true;
        for (String table : tables) {
            String known = estimates.getOrDefault(table, "");
            long estimate = known.isEmpty() ? 0 : Long.parseLong(known);
            exact &= estimate < COUNTED_BELOW;
            rows += estimate < COUNTED_BELOW ? session.number(count + table) : estimate;
        }
        return String.format(Locale.ROOT, "%s%,d rows", exact ? "" : "about ", rows);
    }
}
