package dvdstore.store.original.internal;

import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.Size;
import dvdstore.store.Table;
import dvdstore.store.Workload;
import java.util.Comparator;
import java.util.stream.LongStream;

/**
 * What DVD Store loaded into each store. It keeps no record of that, so it is read from the keys, without a scan. Where
 * the stores differ, these are the smallest figures.
 *
 * @param reviews with those that runs have added
 */
public record Contents(long customers, long products, long reviews) {
    private static final Size SMALLEST = new Size(1);
    private static final long GIGABYTE = Size.parse("1GB").megabytes();
    private static final long LARGEST = Size.parse("10TB").megabytes();

    public static Contents read(Session session, OriginalDatabase database) {
        Contents least = new Contents(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
        for (int store = 1; store <= database.stores(); store++) {
            String reviews = database.table(Table.REVIEWS, store);
            Contents own = new Contents(
                    loadedCustomers(session, database.table(Table.CUSTOMERS, store)),
                    session.number("SELECT MAX(prod_id) FROM " + database.table(Table.PRODUCTS, store)),
                    database.tables().contains(reviews) ? session.number("SELECT MAX(review_id) FROM " + reviews) : 0);
            if (!own.holds(SMALLEST)) {
                throw Problem.failed(
                        session.database() + " has the tables of " + database.version() + ", and too little in them: "
                                + database.table(Table.CUSTOMERS, store) + " has " + own.customers
                                + " loaded customers (user1, user2 and so on), and "
                                + database.table(Table.PRODUCTS, store) + " has " + own.products + " products.",
                        "Finish its load with DVD Store's scripts, or use another database.");
            }
            least = new Contents(
                    Math.min(least.customers, own.customers),
                    Math.min(least.products, own.products),
                    Math.min(least.reviews, own.reviews));
        }
        return least;
    }

    /** They are user1 to userN, and runs give other names. */
    private static long loadedCustomers(Session session, String table) {
        long known = 0;
        long atMost = session.number("SELECT MAX(customerid) FROM " + table);
        while (known < atMost) {
            long middle = (known + atMost + 1) / 2;
            // Not a parameter: SQL Server's driver would send it as Unicode, and the server would scan the table.
            if (session.number("SELECT COUNT(*) FROM " + table + " WHERE username = 'user" + middle + "'") > 0) {
                known = middle;
            } else {
                atMost = middle - 1;
            }
        }
        return known;
    }

    /** The largest size whose customers and products all exist. 1000MB has the customers of 1GB, and more products. */
    public Size size() {
        return LongStream.concat(
                        LongStream.range(1, GIGABYTE),
                        LongStream.rangeClosed(1, LARGEST / GIGABYTE).map(count -> count * GIGABYTE))
                .mapToObj(Size::new)
                .filter(this::holds)
                .max(Comparator.comparing(Size::customers).thenComparing(Size::products))
                .orElseThrow();
    }

    /** A lab that runs only ds2 may not have loaded the reviews. */
    public Workload workload() {
        return reviews >= size().reviews() ? Workload.DS3 : Workload.DS2;
    }

    /** Those that were loaded: at every size, 3 for 5 customers. */
    public long orders() {
        return customers * SMALLEST.orders() / SMALLEST.customers();
    }

    private boolean holds(Size size) {
        return size.customers() <= customers && size.products() <= products;
    }
}
