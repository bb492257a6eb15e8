package dvdstore.loader;

import static java.util.stream.Collectors.joining;

import dvdstore.loader.Design.StoreTable;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads every row once, in parts side by side, and gives each to its store's {@link RowSums}. */
record Scan(Session control, Design design, Progress progress) {
    private static final long ROWS_PER_RANGE = 2_000_000;
    private static final int REPORT_EVERY = 100_000;
    private static final int ALIVE_EVERY = 1_000;

    private record Query(StoreTable table, String sql, List<Table.Type> types) {}

    /** Gives the sums of each store, from store 1 on. */
    List<RowSums> run(Workers workers) {
        List<RowSums> stores = design.storeNumbers()
                .mapToObj(store -> new RowSums(design, store))
                .toList();
        progress.phase(
                "reading rows",
                0,
                design.tables().stream().mapToLong(StoreTable::rows).sum());
        List<Query> queries = design.tables().stream()
                .sorted(Comparator.comparing((StoreTable table) -> table.table().hasPrimaryKey())
                        .thenComparing(table -> -table.rows()))
                .flatMap(this::queries)
                .toList();
        workers.run(
                queries.iterator(),
                (session, query) -> session.inTransaction(() -> {
                    RowSums.Part part = stores.get(query.table.store() - 1).newPart(query.table.table());
                    read(session, query, part);
                    part.finish();
                }));
        return stores;
    }

    private Stream<Query> queries(StoreTable table) {
        List<Table.Column> columns = table.table().columns();
        List<Table.Type> types = columns.stream().map(Table.Column::type).toList();
        String select = columns.stream().map(column -> "t." + column.name()).collect(joining(", ", "SELECT ", ""));
        String from = " FROM " + table.name() + " t";
        List<String> physical = Dialect.of(control.engine()).physicalParts(control, table.name());
        Stream<String> parts = (physical.isEmpty() ? keyRanges(table) : physical.stream())
                .map(part -> select + from + " WHERE " + part);
        if (table.table() != Table.ORDERLINES) {
            return parts.map(sql -> new Query(table, sql, types));
        }
        // A line's history must be under its order's customer. Only for the orders of runs does that take a join.
        long loaded = design.size().orders();
        List<Table.Type> withCustomer = new ArrayList<>(types);
        withCustomer.add(Table.Type.LONG);
        String added = select + ", o.customerid" + from + " LEFT JOIN " + Table.ORDERS.in(table.store())
                + " o ON o.orderid = t.orderid AND o.orderid > " + loaded + " WHERE t.orderid > " + loaded;
        return Stream.concat(
                Stream.of(new Query(table, added, withCustomer)),
                parts.map(sql -> new Query(table, sql + " AND t.orderid <= " + loaded, types)));
    }

    /** The first and the last are open, so that no row is missed. */
    private Stream<String> keyRanges(StoreTable table) {
        int count = table.table().hasPrimaryKey() ? (int) (table.rows() / ROWS_PER_RANGE) + 1 : 1;
        long step = design.lastLoadedKey(table.table()) / count;
        List<Table.Column> columns = table.table().columns();
        String key =
                "t." + columns.get(table.table() == Table.ORDERLINES ? 1 : 0).name();
        return IntStream.range(0, count)
                .mapToObj(index -> (index == 0 ? "1 = 1" : key + " > " + step * index)
                        + (index == count - 1 ? "" : " AND " + key + " <= " + step * (index + 1)));
    }

    private void read(Session session, Query query, RowSums.Part part) throws SQLException {
        String what = "Reading " + query.table.name();
        session.nowDoing(what);
        Dialect.of(session.engine()).read(session, query.sql, query.types, row -> {
            part.add(row);
            if (part.rows() % ALIVE_EVERY == 0) {
                session.nowDoing(what);
            }
            if (part.rows() % REPORT_EVERY == 0) {
                progress.advance(REPORT_EVERY);
            }
        });
        progress.advance(part.rows() % REPORT_EVERY);
    }
}
