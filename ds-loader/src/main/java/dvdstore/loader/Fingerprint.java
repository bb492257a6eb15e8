package dvdstore.loader;

import dvdstore.loader.Design.StoreTable;
import dvdstore.store.Draws;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A hash of all rows as the database gives them back. Row hashes are added, so their order does not matter. */
final class Fingerprint {
    private static final int REPORT_EVERY = 100_000;

    private Fingerprint() {}

    static String of(Design design, Workers workers, Progress progress) {
        List<StoreTable> parts = design.tables().stream()
                .sorted(Comparator.comparingLong(StoreTable::rows).reversed())
                .toList();
        progress.phase(
                "fingerprint", 0, parts.stream().mapToLong(StoreTable::rows).sum());
        AtomicLong sum = new AtomicLong();
        workers.run(
                parts.iterator(),
                (session, part) -> session.inTransaction(() -> sum.addAndGet(hash(session, part, progress))));
        return HexFormat.of().toHexDigits(sum.get());
    }

    private static long hash(Session session, StoreTable part, Progress progress) throws SQLException {
        Table.Type[] types =
                part.table().columns().stream().map(Table.Column::type).toArray(Table.Type[]::new);
        long start = hash(part.name());
        long sum = 0;
        long count = 0;
        try (PreparedStatement statement = session.connection()
                .prepareStatement("SELECT " + part.table().columnNames() + " FROM " + part.name())) {
            statement.setFetchSize(Dialect.of(session.engine()).streamingFetchSize(session.connection()));
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    long hash = start;
                    for (int column = 0; column < types.length; column++) {
                        hash = Draws.hash(hash, value(row, column + 1, types[column]));
                    }
                    sum += hash;
                    if (++count % REPORT_EVERY == 0) {
                        progress.advance(REPORT_EVERY);
                    }
                }
            }
        }
        progress.advance(count % REPORT_EVERY);
        return sum;
    }

    private static long value(ResultSet row, int column, Table.Type type) throws SQLException {
        return switch (type) {
            case SMALL, INT, LONG -> row.getLong(column);
            case MONEY -> row.getBigDecimal(column).movePointRight(2).longValueExact();
            case DATE -> row.getObject(column, LocalDate.class).toEpochDay();
            case TEXT -> hash(row.getString(column));
        };
    }

    /** FNV-1a over UTF-16 units. */
    private static long hash(String text) {
        long hash = 0xCBF29CE484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
        }
        return hash;
    }
}
