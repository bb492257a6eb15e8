package dvdstore.loader.mysql;

import com.mysql.cj.jdbc.JdbcStatement;
import dvdstore.loader.BulkWriter;
import dvdstore.loader.rows.RowWriter;
import dvdstore.loader.rows.Slice;
import dvdstore.loader.rows.TabRows;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;

/** Streams rows into LOAD DATA LOCAL. The driver is handed a stream, so the server gets no file, whichever it asks for. */
final class LoadDataWriter implements BulkWriter {
    @Override
    public void write(Session session, Table table, int store, Slice rows) throws SQLException {
        TabRows out = new TabRows();
        try (Statement statement = session.connection().createStatement()) {
            if (statement instanceof org.mariadb.jdbc.Statement maria) {
                maria.setLocalInfileInputStream(new SliceStream(rows, out));
            } else {
                statement.unwrap(JdbcStatement.class).setLocalInfileInputStream(new SliceStream(rows, out));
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

    private static final class SliceStream extends InputStream {
        private final Slice rows;
        private final RowWriter out;
        private int position;

        SliceStream(Slice rows, RowWriter out) {
            this.rows = rows;
            this.out = out;
        }

        @Override
        public int read() {
            return hasMore() ? out.buffer()[position++] & 0xFF : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            if (!hasMore()) {
                return -1;
            }
            int count = Math.min(length, out.size() - position);
            System.arraycopy(out.buffer(), position, into, offset, count);
            position += count;
            return count;
        }

        private boolean hasMore() {
            if (position < out.size()) {
                return true;
            }
            position = 0;
            return rows.fill(out);
        }
    }
}
