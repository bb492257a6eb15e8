package dvdstore.loader.postgresql;

import dvdstore.loader.internal.RowValues;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads rows from binary COPY. The server never waits to be asked for more, and no value becomes an object. */
final class CopyReader {
    private static final int NEGATIVE = 0x4000;

    private CopyReader() {}

    static void read(Session session, String query, List<Table.Type> types, Consumer<long[]> rows) throws SQLException {
        Table.Type[] columns = types.toArray(Table.Type[]::new);
        long[] values = new long[columns.length];
        CopyOut copy = session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("COPY (" + query + ") TO STDOUT (FORMAT binary)");
        try {
            // Each row is one message. The first has the header before it, and the trailer is a row of -1 columns.
            int start = CopyRows.HEADER.length;
            for (byte[] message = copy.readFromCopy(); message != null; message = copy.readFromCopy()) {
                ByteBuffer row = ByteBuffer.wrap(message);
                if (row.getShort(start) >= 0) {
                    decode(row, start + Short.BYTES, columns, values);
                    rows.accept(values);
                }
                start = 0;
            }
        } finally {
            CopyWriter.abortIfUnfinished(copy, session);
        }
    }

    static void decode(ByteBuffer row, int start, Table.Type[] columns, long[] values) throws SQLException {
        int at = start;
        for (int column = 0; column < columns.length; column++) {
            int length = row.getInt(at);
            at += Integer.BYTES;
            values[column] = length < 0 ? 0 : value(row, at, length, columns[column]);
            at += Math.max(0, length);
        }
    }

    private static long value(ByteBuffer row, int at, int length, Table.Type type) throws SQLException {
        return switch (type) {
            case SMALL, INT, LONG ->
                length == Long.BYTES ? row.getLong(at) : length == Integer.BYTES ? row.getInt(at) : row.getShort(at);
            case MONEY -> cents(row, at);
            case DATE -> (long) row.getInt(at) + CopyRows.DAY_ZERO;
            case TEXT -> RowValues.hash(row.array(), row.arrayOffset() + at, length);
        };
    }

    /** See {@link CopyRows#money}. The weight is the power of the first digit, and zeros at the end are left out. */
    private static long cents(ByteBuffer row, int at) throws SQLException {
        int digits = row.getShort(at);
        int weight = row.getShort(at + Short.BYTES);
        int sign = row.getShort(at + 2 * Short.BYTES);
        if (sign != 0 && sign != NEGATIVE) {
            throw new SQLException("An amount of money is not a number.");
        }
        long tenThousandths = 0;
        for (int digit = 0; digit <= weight + 1; digit++) {
            tenThousandths =
                    10_000 * tenThousandths + (digit < digits ? row.getShort(at + (4 + digit) * Short.BYTES) : 0);
        }
        return sign == NEGATIVE ? -tenThousandths / 100 : tenThousandths / 100;
    }
}
