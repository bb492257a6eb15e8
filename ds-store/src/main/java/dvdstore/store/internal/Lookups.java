package dvdstore.store.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.store.Product;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Queries outside the measured workload. Every kind of database has these columns.
 *
 * @param tables gives the name of a store's table
 */
public record Lookups(BiFunction<Table, Integer, String> tables) {
    public static final Lookups OURS = new Lookups(Table::in);

    public List<Product> products(Session session, int store, IntStream ids) {
        String list = ids.mapToObj(Integer::toString).collect(joining(","));
        return list.isEmpty() ? List.of() : select(session, store, "prod_id IN (" + list + ")");
    }

    public List<Product> firstProducts(Session session, int count) {
        return select(session, 1, "prod_id <= " + count);
    }

    public long highestCustomerId(Session session, int store) {
        return session.number("SELECT MAX(customerid) FROM " + tables.apply(Table.CUSTOMERS, store));
    }

    /** Both ends are included. */
    public List<Long> orderIds(Session session, int store, long from, long to) {
        return session.list(
                "SELECT orderid FROM " + tables.apply(Table.ORDERS, store) + " WHERE orderid BETWEEN ? AND ?",
                row -> row.getLong(1),
                from,
                to);
    }

    /** In all stores together. */
    long ordersAbove(Session session, int stores, long lastLoaded) {
        return IntStream.rangeClosed(1, stores)
                .mapToLong(store -> session.number(
                        "SELECT COUNT(*) FROM " + tables.apply(Table.ORDERS, store) + " WHERE orderid > " + lastLoaded))
                .sum();
    }

    private List<Product> select(Session session, int store, String condition) {
        return session.list(
                "SELECT prod_id, title, actor, price FROM " + tables.apply(Table.PRODUCTS, store) + " WHERE "
                        + condition,
                row -> new Product(
                        row.getInt(1),
                        row.getString(2),
                        row.getString(3),
                        row.getBigDecimal(4).setScale(2, RoundingMode.HALF_UP)));
    }
}
