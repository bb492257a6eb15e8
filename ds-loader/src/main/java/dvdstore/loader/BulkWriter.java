package dvdstore.loader;

import dvdstore.loader.rows.RowWriter;
import dvdstore.loader.rows.Slice;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.sql.SQLException;
import java.util.Optional;

/** Sends rows within the session's transaction, and fails unless the server took every one. Thread-safe. */
@FunctionalInterface
public interface BulkWriter {
    void write(Session session, Table table, int store, Slice rows) throws SQLException;

    /** A writer that first empties the table and in return does less work for each row, if the engine has one. */
    default Optional<BulkWriter> forWholeTables() {
        return Optional.empty();
    }

    static void requireAll(long taken, RowWriter sent) throws SQLException {
        if (taken != sent.rows()) {
            throw new SQLException("The server took " + taken + " of " + sent.rows() + " rows.");
        }
    }
}
