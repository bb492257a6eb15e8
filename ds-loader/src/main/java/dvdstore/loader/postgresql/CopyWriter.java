package dvdstore.loader.postgresql;

import dvdstore.loader.BulkWriter;
import dvdstore.loader.rows.Slice;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.sql.SQLException;
import java.util.Optional;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOperation;

/** Streams rows into binary COPY. */
record CopyWriter(boolean freezes) implements BulkWriter {
    /** Rows that go in frozen spare VACUUM a second pass over the table, and the log a second record for each page. */
    @Override
    public Optional<BulkWriter> forWholeTables() {
        return Optional.of(new CopyWriter(true));
    }

    @Override
    public void write(Session session, Table table, int store, Slice rows) throws SQLException {
        if (freezes) {
            session.execute("TRUNCATE " + table.in(store));
            session.nowDoing("Loading " + table.in(store));
        }
        CopyRows out = new CopyRows(table);
        CopyIn copy = session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + table.in(store) + " (" + table.columnNames() + ") FROM STDIN (FORMAT binary, FREEZE "
                        + freezes + ")");
        try {
            copy.writeToCopy(CopyRows.HEADER, 0, CopyRows.HEADER.length);
            while (rows.fill(out)) {
                copy.writeToCopy(out.buffer(), 0, out.size());
            }
            copy.writeToCopy(CopyRows.TRAILER, 0, CopyRows.TRAILER.length);
            BulkWriter.requireAll(copy.endCopy(), out);
        } finally {
            abortIfUnfinished(copy, session);
        }
    }

    /** Such a COPY keeps the connection locked, and a rollback would wait for ever. {@link Session#abort} would come too late. */
    static void abortIfUnfinished(CopyOperation copy, Session session) throws SQLException {
        if (copy.isActive()) {
            session.connection().abort(Runnable::run);
        }
    }
}
