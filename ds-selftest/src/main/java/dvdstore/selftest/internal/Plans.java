package dvdstore.selftest.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** The server's plans for the statements of {@code plans.sql}, by the name of the index that each should use. */
public final class Plans {
    private static final Set<String> SWITCHES = Set.of("plans_on", "plans_off");

    private Plans() {}

    public static Map<String, String> read(Session session, boolean fullText) {
        Map<String, String> plans = new LinkedHashMap<>();
        for (SqlScript.Step step : SqlScript.read(session.engine(), "plans").steps()) {
            if (SWITCHES.contains(step.name())) {
                session.execute(step.sql());
            } else if (fullText || step.feature().isEmpty()) {
                session.attempt("The plan for " + step.name(), () -> plans.put(step.name(), rows(session, step.sql())));
            }
        }
        return plans;
    }

    /** Not prepared: SQL Server would show the plan of the preparing. */
    private static String rows(Session session, String sql) throws SQLException {
        StringJoiner text = new StringJoiner("\n");
        try (Statement statement = session.connection().createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            text.add("(" + row.getMetaData().getColumnLabel(1) + ")");
            while (row.next()) {
                StringJoiner cells = new StringJoiner(" | ");
                for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                    cells.add(requireNonNullElse(row.getString(column), ""));
                }
                text.add(cells.toString());
            }
        }
        return text.toString();
    }
}
