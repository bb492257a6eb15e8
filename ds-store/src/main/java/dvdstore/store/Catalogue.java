package dvdstore.store;

import dvdstore.store.internal.Lookups;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Look-ups outside the measured workload, in a database that {@code ds load} built. */
public final class Catalogue {
    /** Enough products to hold every word that stands second in a title and, all but certainly, every name. */
    private static final int SAMPLE = 5_000;

    private static final int PRODUCTS_PER_FIRST_WORD = 1_000;

    private Catalogue() {}

    public static List<Product> products(Session session, int store, IntStream ids) {
        return Lookups.OURS.products(session, store, ids);
    }

    public static long highestCustomerId(Session session, int store) {
        return Lookups.OURS.highestCustomerId(session, store);
    }

    /** Both ends are included. */
    public static List<Long> orderIds(Session session, int store, long from, long to) {
        return Lookups.OURS.orderIds(session, store, from, to);
    }

    static SearchWords searchWords(Session session, Size size) {
        List<Product> sample = new ArrayList<>(Lookups.OURS.firstProducts(session, SAMPLE));
        IntStream oneForEachFirstWord = IntStream.rangeClosed(1, 1_000).map(n -> n * PRODUCTS_PER_FIRST_WORD);
        sample.addAll(products(session, 1, oneForEachFirstWord.filter(id -> id <= size.products())));
        return SearchWords.of(sample);
    }
}
