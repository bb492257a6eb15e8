package dvdstore.selftest.internal;

import dvdstore.loader.rows.Dataset;
import dvdstore.loader.rows.ObjectRows;
import dvdstore.loader.rows.Slice;
import dvdstore.store.Login;
import dvdstore.store.Product;
import dvdstore.store.Review;
import dvdstore.store.Search;
import dvdstore.store.Size;
import dvdstore.store.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each reading call must answer for 1MB with seed 1, worked out from the generated rows without any database. */
public final class Model {
    public static final Model STORE = new Model();

    private final Dataset dataset = new Dataset(new Size(1), 1);
    private final List<Object[]> products = rows(Table.PRODUCTS);
    private final List<Object[]> history = rows(Table.CUST_HIST);
    private final List<Review> reviews;

    private Model() {
        Map<Object, Long> helpfulness = rows(Table.REVIEWS_HELPFULNESS).stream()
                .collect(Collectors.groupingBy(row -> row[1], Collectors.summingLong(row -> (Short) row[3])));
        reviews = rows(Table.REVIEWS).stream()
                .map(row -> new Review(
                        (Long) row[0],
                        (Integer) row[1],
                        ((java.sql.Date) row[2]).toLocalDate(),
                        (Short) row[3],
                        (Long) row[4],
                        (String) row[5],
                        (String) row[6],
                        helpfulness.getOrDefault(row[0], 0L)))
                .toList();
    }

    public Product product(int id) {
        Object[] row = products.get(id - 1);
        return new Product(id, (String) row[2], (String) row[3], (BigDecimal) row[4]);
    }

    public Login login(long customer) {
        return new Login(
                customer,
                history.stream()
                        .filter(row -> row[0].equals(customer))
                        .sorted(Comparator.<Object[]>comparingLong(row -> -(Long) row[1])
                                .thenComparingInt(row -> (Integer) row[2]))
                        .limit(10)
                        .map(row -> product((Integer) row[2]))
                        .map(bought -> new Login.Purchase(
                                bought.title(),
                                bought.actor(),
                                product((Integer) products.get(bought.id() - 1)[6])
                                        .title()))
                        .toList());
    }

    public List<Product> browse(Search search, int limit) {
        Function<Object, List<String>> words =
                text -> Stream.of(text.toString().toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}]+", -1))
                        .filter(word -> !word.isEmpty())
                        .toList();
        List<String> asked = words.apply(search.text());
        return products.stream()
                .filter(row -> search.by() == Search.By.CATEGORY
                        ? (Short) row[1] == search.category() && (Short) row[5] == 1
                        : !asked.isEmpty()
                                && words.apply(row[search.by() == Search.By.TITLE ? 2 : 3])
                                        .containsAll(asked))
                .limit(limit)
                .map(row -> product((Integer) row[0]))
                .toList();
    }

    public List<Review.Found> searchReviews(Search search, int depth, int limit) {
        Set<Integer> matched =
                browse(search, Integer.MAX_VALUE).stream().map(Product::id).collect(Collectors.toSet());
        return reviews.stream()
                .filter(review -> matched.contains(review.productId()))
                .sorted(Comparator.comparingInt(Review::productId))
                .limit(depth)
                .sorted(Comparator.comparingLong(Review::helpfulness).reversed().thenComparingLong(Review::id))
                .limit(limit)
                .map(review -> new Review.Found(
                        review,
                        product(review.productId()).title(),
                        product(review.productId()).actor()))
                .toList();
    }

    public List<Review> productReviews(int product, Review.Order order, int stars, int limit) {
        return reviews.stream()
                .filter(review ->
                        review.productId() == product && (order != Review.Order.STARS || review.stars() == stars))
                .sorted(
                        order == Review.Order.NEWEST
                                ? Comparator.comparing(Review::date)
                                        .thenComparingLong(Review::id)
                                        .reversed()
                                : Comparator.comparingLong(Review::helpfulness).reversed())
                .limit(limit)
                .toList();
    }

    private List<Object[]> rows(Table table) {
        List<Object[]> rows = new ArrayList<>();
        ObjectRows out = new ObjectRows();
        for (Slice slice = dataset.of(table).slice(1, Long.MAX_VALUE); slice.fill(out); ) {
            rows.addAll(out.batch());
        }
        return rows;
    }
}
