package dvdstore.loader.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import dvdstore.loader.BulkWriter;
import dvdstore.loader.rows.ObjectRows;
import dvdstore.loader.rows.Slice;
import dvdstore.store.Limits;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Streams rows into a heap by bulk copy. The server takes all of a batch or fails it. */
final class BulkCopyWriter implements BulkWriter {
    @Override
    public void write(Session session, Table table, int store, Slice rows) throws SQLException {
        SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
        options.setBulkCopyTimeout(0);
        options.setKeepIdentity(true);
        options.setKeepNulls(true);
        // On a heap this is a bulk-update lock, which loaders share, and it allows minimal logging.
        options.setTableLock(true);
        try (SQLServerBulkCopy copy = new SQLServerBulkCopy(session.connection())) {
            copy.setBulkCopyOptions(options);
            copy.setDestinationTableName("dbo." + table.in(store));
            copy.writeToServer(new Source(table, rows));
        }
    }

    @SuppressWarnings("serial") // The driver's interface is Serializable, but never serializes.
    private static final class Source implements ISQLServerBulkData {
        private final List<Table.Column> columns;
        private final Slice rows;
        private final ObjectRows out = new ObjectRows();
        private int position;

        Source(Table table, Slice rows) {
            this.columns = table.columns();
            this.rows = rows;
        }

        @Override
        public Set<Integer> getColumnOrdinals() {
            return IntStream.rangeClosed(1, columns.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
        }

        @Override
        public String getColumnName(int column) {
            return columns.get(column - 1).name();
        }

        @Override
        public int getColumnType(int column) {
            return switch (columns.get(column - 1).type()) {
                case SMALL -> Types.SMALLINT;
                case INT -> Types.INTEGER;
                case LONG -> Types.BIGINT;
                case MONEY -> Types.DECIMAL;
                case DATE -> Types.DATE;
                case TEXT -> Types.NVARCHAR;
            };
        }

        @Override
        public int getPrecision(int column) {
            return switch (columns.get(column - 1).type()) {
                case MONEY -> 12;
                case TEXT -> getColumnName(column).equals("review_text") ? Limits.REVIEW_TEXT : Limits.FIELD;
                default -> 0;
            };
        }

        @Override
        public int getScale(int column) {
            return columns.get(column - 1).type() == Table.Type.MONEY ? 2 : 0;
        }

        @Override
        public Object[] getRowData() {
            return out.batch().get(position);
        }

        @Override
        public boolean next() {
            if (++position < out.batch().size()) {
                return true;
            }
            position = 0;
            return rows.fill(out);
        }
    }
}
