package dvdstore.loader.mysql;

import com.mysql.cj.jdbc.JdbcStatement;
import dvdstore.loader.BulkWriter;
import dvdstore.loader.rows.Slice;
import dvdstore.loader.rows.TabRows;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Enumeration;

/** Streams rows into LOAD DATA LOCAL. The driver is handed a stream, so the server gets no file, whichever it asks for. */
final class LoadDataWriter implements BulkWriter {
    @Override
    public void write(Session session, Table table, int store, Slice rows) throws SQLException {
        TabRows out = new TabRows();
        try (Statement statement = session.connection().createStatement()) {
            if (statement instanceof org.mariadb.jdbc.Statement maria) {
                maria.setLocalInfileInputStream(stream(rows, out));
            } else {
                statement.unwrap(JdbcStatement.class).setLocalInfileInputStream(stream(rows, out));
            }
            long taken = statement.executeLargeUpdate("LOAD DATA LOCAL INFILE 'rows' INTO TABLE " + table.in(store)
                    + " CHARACTER SET utf8mb4 (" + table.columnNames() + ")");
            // LOCAL turns errors into warnings and skips duplicates.
            SQLWarning warning = statement.getWarnings();
            if (warning != null) {
                throw new SQLException(warning.getMessage(), warning.getSQLState(), warning.getErrorCode());
            }
            BulkWriter.requireAll(taken, out);
        }
    }

    /** The stream asks for the next buffer only when it has read the one before. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
    private static InputStream stream(Slice rows, TabRows out) {
        return new SequenceInputStream(new Enumeration<InputStream>() {
            @Override
            public boolean hasMoreElements() {
                return rows.fill(out);
            }

            @Override
            public InputStream nextElement() {
                return new ByteArrayInputStream(out.buffer(), 0, out.size());
            }
        });
    }
}
