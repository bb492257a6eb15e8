package dvdstore.loader.postgresql;

import dvdstore.loader.BulkWriter;
import dvdstore.loader.rows.Slice;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams rows into binary COPY. */
final class CopyWriter implements BulkWriter {
    @Override
    public void write(Session session, Table table, int store, Slice rows) throws SQLException {
        CopyRows out = new CopyRows(table);
        CopyIn copy = session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + table.in(store) + " (" + table.columnNames() + ") FROM STDIN (FORMAT binary)");
        try {
            copy.writeToCopy(CopyRows.HEADER, 0, CopyRows.HEADER.length);
            while (rows.fill(out)) {
                copy.writeToCopy(out.buffer(), 0, out.size());
            }
            copy.writeToCopy(CopyRows.TRAILER, 0, CopyRows.TRAILER.length);
            BulkWriter.requireAll(copy.endCopy(), out);
        } finally {
            // An unfinished COPY keeps the connection locked, and a rollback would wait for it for ever.
            if (copy.isActive()) {
                session.abort();
            }
        }
    }
}
