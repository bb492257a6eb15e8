package dvdstore.store;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dvdstore.store.internal.Daemons;
import dvdstore.store.internal.UnfitServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One connection, whose errors come as {@link StoreException}. Only {@link #abort} and {@link #isClosed} are thread-safe. */
public final class Session implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Session.class.getName());

    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    public interface Work {
        void run() throws SQLException;
    }

    private final Database database;
    private final Connection connection;
    private @Nullable Consumer<String> observer;
    private volatile boolean closed;

    public Session(Database database, Connection connection) {
        this.database = database;
        this.connection = connection;
    }

    public Database database() {
        return database;
    }

    public Engine engine() {
        return database.engine();
    }

    public Connection connection() {
        return connection;
    }

    /** The observer hears of each statement just before it is sent. */
    public void observe(Consumer<String> observer) {
        this.observer = observer;
    }

    /** Tells the observer of work on the {@link #connection} itself. A stream repeats this as it moves on. */
    public void nowDoing(String what) {
        if (observer != null) {
            observer.accept(what);
        }
    }

    /** Whether {@link #close} has returned. */
    public boolean isClosed() {
        return closed;
    }

    /** The names of the tables, indexes, constraints and routines that exist. */
    public Set<String> objects() {
        return Set.copyOf(strings(engine().query("objects")));
    }

    /** Fails as {@link Failure#READ_ONLY}, with the name of the setting, if this server cannot take an order. */
    public void requireWritable() {
        Map<String, String> remedies = pairs(engine().query("cannot_write"));
        if (!remedies.isEmpty()) {
            String remedy = remedies.values().stream()
                    .map(one -> one.isEmpty() ? Database.FIND_THE_PRIMARY : one)
                    .distinct()
                    .collect(joining(" "));
            String why = String.join(" ", remedies.keySet());
            throw database.explain("Writing to " + database, new UnfitServer(Failure.READ_ONLY, why, remedy));
        }
    }

    /** After this long without an answer, a statement fails and the connection is closed. */
    public Session withTimeout(Duration timeout) {
        attempt(
                "Setting a timeout",
                () -> connection.setNetworkTimeout(
                        Runnable::run, (int) Math.min(Integer.MAX_VALUE, timeout.toMillis())));
        return this;
    }

    public <T> List<T> list(String sql, RowReader<T> reader, Object... arguments) {
        try (PreparedStatement statement = prepare(sql)) {
            return rows(statement, reader, arguments);
        } catch (SQLException e) {
            throw database.explain(describe(sql), e);
        }
    }

    public List<String> strings(String sql, Object... arguments) {
        return list(sql, row -> requireNonNullElse(row.getString(1), ""), arguments);
    }

    public Map<String, String> pairs(String sql) {
        Map<String, String> pairs = new LinkedHashMap<>();
        list(sql, row -> Map.entry(row.getString(1), requireNonNullElse(row.getString(2), "")))
                .forEach(pair -> pairs.put(pair.getKey(), pair.getValue()));
        return pairs;
    }

    /** The one number that a query gives; 0 for NULL or no row. */
    public long number(String sql, Object... arguments) {
        List<Long> numbers = list(sql, row -> row.getLong(1), arguments);
        return numbers.isEmpty() ? 0 : numbers.get(0);
    }

    public long update(String sql, Object... arguments) {
        try (PreparedStatement statement = prepare(sql)) {
            bind(statement, arguments);
            return statement.executeLargeUpdate();
        } catch (SQLException e) {
            throw database.explain(describe(sql), e);
        }
    }

    public void batch(String sql, Iterable<Object[]> rows) {
        try (PreparedStatement statement = prepare(sql)) {
            for (Object[] row : rows) {
                bind(statement, row);
                statement.addBatch();
            }
            statement.executeBatch();
        } catch (SQLException e) {
            throw database.explain(describe(sql), e);
        }
    }

    /** Runs SQL as it is, without parameters. */
    public void execute(String sql) {
        attempt(describe(sql), () -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
                readToEnd(statement);
            }
        });
    }

    /** Commits the work, or rolls it back if it throws. */
    public void inTransaction(Work work) {
        attempt("A transaction", () -> {
            connection.setAutoCommit(false);
            try {
                work.run();
                nowDoing("A commit");
                connection.commit();
            } catch (SQLException | RuntimeException failure) {
                try {
                    connection.rollback();
                    connection.setAutoCommit(true);
                } catch (SQLException alsoFailed) {
                    failure.addSuppressed(alsoFailed);
                    abort();
                }
                throw failure;
            }
            connection.setAutoCommit(true);
        });
    }

    public void attempt(String what, Work work) {
        nowDoing(what);
        try {
            work.run();
        } catch (SQLException e) {
            throw database.explain(what, e);
        }
    }

    /** Breaks the connection without waiting, so that a thread blocked on it fails. */
    public void abort() {
        try {
            connection.abort(task -> Daemons.start("abort", task));
        } catch (SQLException e) {
            LOG.log(System.Logger.Level.DEBUG, "The connection was already broken", e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            LOG.log(System.Logger.Level.DEBUG, "The connection was already broken", e);
        } finally {
            closed = true;
        }
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        if (observer != null) {
            nowDoing(describe(sql));
        }
        return connection.prepareStatement(sql);
    }

    static <T> List<T> rows(PreparedStatement statement, RowReader<T> reader, Object... arguments) throws SQLException {
        bind(statement, arguments);
        List<T> rows = new ArrayList<>();
        try (ResultSet row = statement.executeQuery()) {
            while (row.next()) {
                rows.add(reader.read(row));
            }
        }
        readToEnd(statement);
        return rows;
    }

    /** SQL Server reports some errors only behind the last result. */
    private static void readToEnd(Statement statement) throws SQLException {
        boolean more = true;
        while (more) {
            more = statement.getMoreResults() || statement.getUpdateCount() != -1;
        }
    }

    private static void bind(PreparedStatement statement, Object[] arguments) throws SQLException {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof String text) {
                statement.setString(i + 1, text);
            } else {
                statement.setObject(i + 1, arguments[i]);
            }
        }
    }

    private static String describe(String sql) {
        String start =
                sql.lines().filter(line -> !line.startsWith("--")).findFirst().orElse("");
        return "The statement \"" + (start.length() > 70 ? start.substring(0, 70) + "..." : start) + '"';
    }
}
