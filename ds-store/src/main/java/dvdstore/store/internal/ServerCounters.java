package dvdstore.store.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.store.Failure;
import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import dvdstore.store.StoreException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The statements of an engine's {@code counters.sql} that one server answers for one login. Steps of the same name are
 * alternatives, for other versions or fewer privileges; the first that works is used. A {@code -- needs:} line is the
 * note for a step that is denied. The steps and their columns are:
 *
 * <ul>
 *   <li>{@code waits}: those of {@link Wait}. A row of the class {@code hidden} makes the sample unknown.
 *   <li>{@code server}: the server's name, and this database's. With this step, {@code waits} covers the whole server,
 *       and has the database as a fourth column.
 *   <li>{@code files}, and any name that starts with {@code files_}: those of {@link FileUse}.
 *   <li>{@code totals}, and any name that starts with {@code totals_}: those of {@link Total}.
 *   <li>{@code notes}: a sentence for the user, which is read once.
 * </ul>
 */
public final class ServerCounters {
    private static final String WAITS = "waits";
    private static final String SERVER = "server";
    private static final String FILES = "files";
    private static final Pattern NEEDS = Pattern.compile("(?m)^-- needs: (.*)");

    /** @param name the engine's own */
    public record Wait(String waitClass, String name, int sessions) {
        /** Whether it stands for sessions that this login cannot see. Its name then says why. */
        public boolean isHidden() {
            return waitClass.equals("hidden");
        }
    }

    /**
     * Totals of a file or a kind of file; NaN where the server has none.
     *
     * @param scope what they cover
     * @param apart whether they stay out of the database's total
     */
    public record FileUse(
            String name,
            String scope,
            boolean apart,
            double reads,
            double writes,
            double flushes,
            double bytesRead,
            double bytesWritten,
            double readMillis,
            double writeMillis,
            double flushMillis) {}

    /** @param unit of its growth in a second */
    public record Total(String name, String unit, double value) {}

    private final Map<String, String> statements = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Function<Session, List<Wait>> waitsReader;

    public ServerCounters(Session session) {
        this(session, SqlScript.read(session.engine(), "counters").steps());
    }

    /** Tries the steps. An error that may pass is thrown, since it says nothing about them. */
    public ServerCounters(Session session, List<SqlScript.Step> steps) {
        Map<String, String> failures = new LinkedHashMap<>();
        for (SqlScript.Step step : steps) {
            try {
                if (!statements.containsKey(step.name())) {
                    List<String> firstColumn = session.strings(step.sql());
                    if (step.name().equals("notes")) {
                        notes.addAll(firstColumn);
                    } else if (!firstColumn.isEmpty() || !step.name().startsWith(FILES)) {
                        statements.put(step.name(), step.sql());
                    }
                }
            } catch (StoreException e) {
                if (e.failure().isPassing()) {
                    throw e;
                }
                Optional<String> grant = NEEDS.matcher(step.text())
                        .results()
                        .map(needs -> needs.group(1))
                        .filter(text -> e.failure() == Failure.DENIED)
                        .findFirst();
                grant.ifPresentOrElse(notes::add, () -> failures.put(step.name(), e.summary()));
            }
        }
        failures.keySet().removeAll(statements.keySet());
        failures.forEach((step, reason) -> notes.add("Its " + step.replace('_', ' ') + " are left out. " + reason));
        waitsReader = hasWaits() && statements.containsKey(SERVER)
                ? sharedWaits(session)
                : on -> rows(on, WAITS, ServerCounters::waitOf);
        waits(session).stream().filter(Wait::isHidden).map(Wait::name).forEach(notes::add);
    }

    private Function<Session, List<Wait>> sharedWaits(Session session) {
        Map.Entry<String, String> own = rows(
                        session, SERVER, row -> Map.entry(row.getString(1), requireNonNullElse(row.getString(2), "")))
                .get(0);
        // Clones of a machine call themselves the same, and a proxy has many servers at one address.
        String address = session.database().toString().replaceFirst("(?s).*?//([^/?]*).*", "$1");
        SharedSample sample = SharedSample.of(address + " " + own.getKey());
        return on ->
                sample.waitsOf(own.getValue(), () -> rows(on, WAITS, row -> Map.entry(row.getString(4), waitOf(row))));
    }

    /** What cannot be read, and how to allow it. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    public boolean hasWaits() {
        return statements.containsKey(WAITS);
    }

    /** What the active sessions of this database are doing now. */
    public List<Wait> waits(Session session) {
        return waitsReader.apply(session);
    }

    private static Wait waitOf(ResultSet row) throws SQLException {
        return new Wait(row.getString(1), row.getString(2), row.getInt(3));
    }

    public List<FileUse> files(Session session) {
        return rows(
                session,
                FILES,
                row -> new FileUse(
                        row.getString(1),
                        row.getString(2),
                        row.getInt(3) != 0,
                        number(row, 4),
                        number(row, 5),
                        number(row, 6),
                        number(row, 7),
                        number(row, 8),
                        number(row, 9),
                        number(row, 10),
                        number(row, 11)));
    }

    public List<Total> totals(Session session) {
        return rows(session, "totals", row -> new Total(row.getString(1), row.getString(2), number(row, 3)));
    }

    private <T> List<T> rows(Session session, String stepPrefix, Session.RowReader<T> reader) {
        return statements.entrySet().stream()
                .filter(step -> step.getKey().startsWith(stepPrefix))
                .flatMap(step -> session.list(step.getValue(), reader).stream())
                .toList();
    }

    private static double number(ResultSet row, int column) throws SQLException {
        double value = row.getDouble(column);
        return row.wasNull() ? Double.NaN : value;
    }
}
