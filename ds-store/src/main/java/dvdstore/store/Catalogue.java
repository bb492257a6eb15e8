package dvdstore.store;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Look-ups outside the measured workload. */
public final class Catalogue {
    /** Enough products to hold every word that stands second in a title and, all but certainly, every name. */
    private static final int SAMPLE = 5_000;

    private static final int PRODUCTS_PER_FIRST_WORD = 1_000;

    private Catalogue() {}

    public static List<Product> products(Session session, int store, IntStream ids) {
        String list = ids.mapToObj(Integer::toString).collect(joining(","));
        return list.isEmpty() ? List.of() : select(session, store, "prod_id IN (" + list + ")");
    }

    public static long highestCustomerId(Session session, int store) {
        return session.number("SELECT MAX(customerid) FROM " + Table.CUSTOMERS.in(store));
    }

    /** Both ends are included. */
    public static List<Long> orderIds(Session session, int store, long from, long to) {
        return session.list(
                "SELECT orderid FROM " + Table.ORDERS.in(store) + " WHERE orderid BETWEEN ? AND ?",
                row -> row.getLong(1),
                from,
                to);
    }

    static SearchWords searchWords(Session session, Size size) {
        List<Product> sample = new ArrayList<>(select(session, 1, "prod_id <= " + SAMPLE));
        IntStream oneForEachFirstWord = IntStream.rangeClosed(1, 1_000).map(n -> n * PRODUCTS_PER_FIRST_WORD);
        sample.addAll(products(session, 1, oneForEachFirstWord.filter(id -> id <= size.products())));
        return SearchWords.of(sample);
    }

    private static List<Product> select(Session session, int store, String condition) {
        return session.list(
                "SELECT prod_id, title, actor, price FROM " + Table.PRODUCTS.in(store) + " WHERE " + condition,
                JdbcStore::product);
    }
}
