package dvdstore.store.original.internal;

import dvdstore.store.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The prepared statements of one connection. Not thread-safe. */
final class Statements {
    @FunctionalInterface
    interface ResultReader {
        void read(ResultSet rows) throws SQLException;
    }

    @FunctionalInterface
    interface Work<T> {
        T run() throws SQLException;
    }

    private final Session session;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    Statements(Session session) {
        this.session = session;
    }

    /** Reads every result. DVD Store's T-SQL sends row counts among them, and an error can come behind the last. */
    void run(String sql, List<?> arguments, ResultReader reader) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = session.connection().prepareStatement(sql);
            prepared.put(sql, statement);
        }
        for (int i = 0; i < arguments.size(); i++) {
            statement.setObject(i + 1, arguments.get(i));
        }
        for (boolean isRows = statement.execute();
                isRows || statement.getUpdateCount() != -1;
                isRows = statement.getMoreResults()) {
            if (isRows) {
                try (ResultSet rows = statement.getResultSet()) {
                    reader.read(rows);
                }
            }
        }
    }

    void run(String sql, List<?> arguments) throws SQLException {
        run(sql, arguments, rows -> {});
    }

    <T> List<T> rows(String sql, List<?> arguments, Session.RowReader<T> reader) throws SQLException {
        List<T> all = new ArrayList<>();
        run(sql, arguments, rows -> {
            while (rows.next()) {
                all.add(reader.read(rows));
            }
        });
        return all;
    }

    /** The first value of the answer. A statement that gives none has failed. */
    long number(String sql, List<?> arguments) throws SQLException {
        List<String> values = rows(sql, arguments, row -> String.valueOf(row.getString(1)));
        try {
            return Long.parseLong(values.isEmpty() ? "no row" : values.get(0));
        } catch (NumberFormatException e) {
            throw new SQLException("It gave " + values + " where a number was due.", e);
        }
    }

    /** Commits, unless the work throws or has called {@link #rollBack}. */
    <T> T inTransaction(Work<T> work) {
        List<T> result = new ArrayList<>();
        session.inTransaction(() -> result.add(work.run()));
        return result.get(0);
    }

    void rollBack() throws SQLException {
        session.connection().rollback();
    }

    void close() throws SQLException {
        for (PreparedStatement statement : prepared.values()) {
            statement.close();
        }
    }
}
