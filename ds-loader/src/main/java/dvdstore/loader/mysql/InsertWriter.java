package dvdstore.loader.mysql;

import dvdstore.loader.BulkWriter;
import dvdstore.loader.rows.ObjectRows;
import dvdstore.loader.rows.Slice;
import dvdstore.store.Engine;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.sql.SQLException;
import java.util.Collections;
import java.util.stream.Stream;

/** Inserts many rows with each statement, for servers that refuse LOAD DATA LOCAL. */
final class InsertWriter implements BulkWriter {
    @Override
    public void write(Session session, Table table, int store, Slice rows) throws SQLException {
        String start = "INSERT INTO " + table.in(store) + " (" + table.columnNames() + ") VALUES ";
        String row = "(" + Engine.placeholders(table.columns().size()) + ")";
        ObjectRows out = new ObjectRows();
        long taken = 0;
        while (rows.fill(out)) {
            Object[] values = out.batch().stream().flatMap(Stream::of).toArray();
            taken += session.update(
                    start + String.join(",", Collections.nCopies(out.batch().size(), row)), values);
        }
        BulkWriter.requireAll(taken, out);
    }
}
