package dvdstore.selftest.internal;

import dvdstore.loader.rows.Dataset;
import dvdstore.store.Session;
import dvdstore.store.Size;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The stock that the contract's rules set by hand. */
final class Stock {
    private final Session session;
    private final Set<Integer> changed = new HashSet<>();

    Stock(Session session) {
        this.session = session;
    }

    long of(int product) {
        return session.number("SELECT quan_in_stock FROM inventory1 WHERE prod_id = " + product);
    }

    void set(int quantity, int... products) {
        for (int product : products) {
            changed.add(product);
            update(product, quantity);
        }
    }

    /** A reset finds products by their order lines, so it would miss these. */
    void restore() {
        Dataset dataset = new Dataset(new Size(1), 1);
        changed.forEach(product -> update(product, dataset.stock(product)));
        changed.clear();
    }

    /** Totals that change with anything that a call writes. */
    List<Long> everything() {
        return Stream.of(
                        "COUNT(*) FROM orders1",
                        "COUNT(*) FROM orderlines1",
                        "COUNT(*) FROM cust_hist1",
                        "COUNT(*) FROM reorder1",
                        "SUM(quan_in_stock) FROM inventory1",
                        "SUM(sales) FROM inventory1",
                        "COUNT(*) FROM reviews1",
                        "COUNT(*) FROM membership1",
                        "MAX(review_helpfulness_id) FROM reviews_helpfulness1")
                .map(what -> session.number("SELECT " + what))
                .toList();
    }

    private void update(int product, int quantity) {
        session.update("UPDATE inventory1 SET quan_in_stock = ? WHERE prod_id = ?", quantity, product);
    }
}
