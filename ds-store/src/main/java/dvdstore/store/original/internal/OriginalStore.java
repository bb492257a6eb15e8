package dvdstore.store.original.internal;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dvdstore.store.Call;
import dvdstore.store.CartLine;
import dvdstore.store.Customer;
import dvdstore.store.Engine;
import dvdstore.store.Failure;
import dvdstore.store.Login;
import dvdstore.store.Product;
import dvdstore.store.Receipt;
import dvdstore.store.Review;
import dvdstore.store.Search;
import dvdstore.store.Session;
import dvdstore.store.Store;
import dvdstore.store.StoreException;
import dvdstore.store.Table;
import dvdstore.store.UnknownIdException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The nine calls on a store that DVD Store built, made as its own driver makes them. What they find and keep is up to its
 * routines, and differs between engines. Not thread-safe.
 */
public final class OriginalStore implements Store {
    /** Nothing else reaches the server, whose full-text search would take it for an operator. */
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+(?:-[\\p{L}\\p{N}]+)*");

    private static final Duration RETRY_DEADLOCKS_FOR = Duration.ofSeconds(10);
    private static final int LONGEST_PAUSE_MILLIS = 1_000;

    /** What all connections to one store share. */
    private record Shared(Routines routines, boolean quotesSearches, String productTable, long products) {}

    private final Session session;
    private final Shared shared;
    private final Routines routines;
    private final Statements on;

    private OriginalStore(Session session, Shared shared) {
        this.session = session;
        this.shared = shared;
        this.routines = shared.routines;
        this.on = new Statements(session);
    }

    /** Prepares the calls' SQL once, and gives what opens the store on a connection. */
    public static Function<Session, Store> opener(
            Engine engine, OriginalDatabase database, Contents contents, int store) {
        Shared shared = new Shared(
                database.takesPlainSql()
                        ? new PlainSql(engine, database, store)
                        : new StoredRoutines(engine, database, store),
                database.convention().quotesSearches(),
                database.table(Table.PRODUCTS, store),
                contents.products());
        return session -> new OriginalStore(session, shared);
    }

    @Override
    public Optional<Login> login(String username, String password) {
        return call(Call.LOGIN, () -> routines.login(on, username, password));
    }

    @Override
    public OptionalLong newCustomer(Customer c) {
        OriginalLimits.require(c.age() <= OriginalLimits.AGE, "an age of at most " + OriginalLimits.AGE);
        OriginalLimits.require(c.gender().length() == 1, "one letter as the gender");
        Map<String, Object> arguments = Map.ofEntries(
                entry("firstname_in", c.firstName()),
                entry("lastname_in", c.lastName()),
                entry("address1_in", c.address1()),
                entry("address2_in", c.address2()),
                entry("city_in", c.city()),
                entry("state_in", c.state()),
                entry("zip_in", OriginalLimits.within(OriginalLimits.ZIP, "a zip code", c.zip())),
                entry("country_in", c.country()),
                entry("region_in", c.region()),
                entry("email_in", c.email()),
                entry("phone_in", c.phone()),
                entry("creditcardtype_in", c.cardType()),
                entry("creditcard_in", c.cardNumber()),
                entry("creditcardexpiration_in", c.cardExpiry().toString().replace('-', '/')),
                entry("username_in", c.username()),
                entry("password_in", c.password()),
                entry("age_in", c.age()),
                entry("income_in", c.income()),
                entry("gender_in", c.gender()));
        long id = call(Call.NEW_CUSTOMER, () -> routines.add(on, Routine.NEW_CUSTOMER, arguments));
        return id == 0 ? OptionalLong.empty() : OptionalLong.of(id);
    }

    @Override
    public boolean newMember(long customerId, int level) {
        Map<String, Object> arguments =
                Map.of("customerid_in", id("customer", customerId), "membershiplevel_in", level);
        return referring("customer", customerId, Call.NEW_MEMBER, () -> routines.add(on, Routine.NEW_MEMBER, arguments))
                != 0;
    }

    @Override
    public List<Product> browse(Search search, int limit) {
        Routine routine = switch (search.by()) {
            case CATEGORY -> Routine.BROWSE_BY_CATEGORY;
            case ACTOR -> Routine.BROWSE_BY_ACTOR;
            case TITLE -> Routine.BROWSE_BY_TITLE;
        };
        // Where the routine has special_in, DVD Store's driver asks for specials half the time.
        Map<String, Object> arguments = search.by() == Search.By.CATEGORY
                ? Map.of(
                        "batch_size_in",
                        limit,
                        "category_in",
                        search.category(),
                        "special_in",
                        (search.category() + limit) % 2)
                : Map.of("batch_size_in", limit, search.by() + "_in", words(search));
        return rows(
                Call.BROWSE,
                routine,
                arguments,
                row -> new Product(row.getInt(1), row.getString(3), row.getString(4), price(row, 5)),
                limit);
    }

    @Override
    public List<Review.Found> searchReviews(Search search, int depth, int limit) {
        return rows(
                Call.SEARCH_REVIEWS,
                search.by() == Search.By.ACTOR ? Routine.GET_PROD_REVIEWS_BY_ACTOR : Routine.GET_PROD_REVIEWS_BY_TITLE,
                Map.of("batch_size_in", limit, "search_depth_in", depth, search.by() + "_in", words(search)),
                row -> new Review.Found(
                        review(row, row.getLong(4), row.getInt(1), 5), row.getString(2), row.getString(3)),
                limit);
    }

    @Override
    public List<Review> productReviews(int productId, Review.Order order, int stars, int limit) {
        Routine routine = switch (order) {
            case HELPFUL -> Routine.GET_PROD_REVIEWS;
            case NEWEST -> Routine.GET_PROD_REVIEWS_BY_DATE;
            case STARS -> Routine.GET_PROD_REVIEWS_BY_STARS;
        };
        return rows(
                Call.PRODUCT_REVIEWS,
                routine,
                Map.of("batch_size_in", limit, "prod_in", known(productId), "stars_in", stars),
                row -> review(row, row.getLong(1), row.getInt(2), 3),
                limit);
    }

    @Override
    public long newReview(long customerId, int productId, int stars, String summary, String text) {
        Map<String, Object> arguments = Map.of(
                "prod_id_in", known(productId),
                "stars_in", stars,
                "customerid_in", id("customer", customerId),
                "review_summary_in", OriginalLimits.within(OriginalLimits.REVIEW_SUMMARY, "a summary", summary),
                "review_text_in", OriginalLimits.within(OriginalLimits.REVIEW_TEXT, "a review", text));
        return referring(
                "customer", customerId, Call.NEW_REVIEW, () -> routines.add(on, Routine.NEW_PROD_REVIEW, arguments));
    }

    @Override
    public long rateReview(long customerId, long reviewId, int helpfulness) {
        Map<String, Object> arguments = Map.of(
                "review_id_in", id("review", reviewId),
                "customerid_in", id("customer", customerId),
                "review_helpfulness_in", helpfulness);
        return referring(
                "review",
                reviewId,
                Call.RATE_REVIEW,
                () -> routines.add(on, Routine.NEW_REVIEW_HELPFULNESS, arguments));
    }

    /** Two round trips or more. After an empty answer, some of DVD Store's routines keep a part of the order. */
    @Override
    public Optional<Receipt> purchase(long customerId, List<CartLine> cart) {
        OriginalLimits.require(
                !cart.isEmpty() && cart.size() <= OriginalLimits.CART_LINES,
                "a cart of 1 to " + OriginalLimits.CART_LINES + " lines");
        Order order = new Order(id("customer", customerId), cart, call(Call.PURCHASE, () -> net(cart)));
        long id = referring("customer", customerId, Call.PURCHASE, () -> routines.purchase(on, order));
        return id == 0 ? Optional.empty() : Optional.of(new Receipt(id, order.net(), order.tax()));
    }

    @Override
    public void close() {
        session.attempt("Closing a statement", on::close);
    }

    private BigDecimal net(List<CartLine> cart) throws SQLException {
        Map<Integer, BigDecimal> prices = new HashMap<>();
        on.rows(
                        "SELECT prod_id, price FROM " + shared.productTable + " WHERE prod_id IN ("
                                + Engine.placeholders(cart.size()) + ")",
                        cart.stream().map(CartLine::productId).toList(),
                        row -> entry(row.getInt(1), price(row, 2)))
                .forEach(price -> prices.put(price.getKey(), price.getValue()));
        BigDecimal net = BigDecimal.ZERO;
        for (CartLine line : cart) {
            BigDecimal price = prices.get(line.productId());
            if (price == null) {
                throw new UnknownIdException("product", line.productId());
            }
            net = net.add(price.multiply(BigDecimal.valueOf(line.quantity())));
        }
        return net;
    }

    private String words(Search search) {
        String words =
                WORD.matcher(search.text()).results().map(MatchResult::group).collect(joining(" "));
        OriginalLimits.within(OriginalLimits.SEARCH_TEXT, "a search", words);
        return shared.quotesSearches ? '"' + words + '"' : words;
    }

    private int known(int productId) {
        if (productId < 1 || productId > shared.products) {
            throw new UnknownIdException("product", productId);
        }
        return productId;
    }

    /** DVD Store's ids have 32 bits. */
    private static int id(String of, long id) {
        if (id != (int) id) {
            throw new UnknownIdException(of, id);
        }
        return (int) id;
    }

    /** Some routines ignore the limit. */
    private <T> List<T> rows(
            Call call, Routine routine, Map<String, Object> arguments, Session.RowReader<T> reader, int limit) {
        List<T> rows = call(call, () -> routines.rows(on, routine, arguments, reader));
        return rows.subList(0, Math.min(limit, rows.size()));
    }

    private long referring(String parent, long id, Call call, Statements.Work<Long> work) {
        try {
            return call(call, work);
        } catch (StoreException e) {
            throw e.failure() == Failure.MISSING_PARENT ? new UnknownIdException(parent, id) : e;
        }
    }

    /**
     * DVD Store locks a cart's products in any order, so a healthy run has deadlocks. Its driver pauses and tries again, and
     * the time counts for the call.
     */
    private <T> T call(Call call, Statements.Work<T> work) {
        long start = System.nanoTime();
        while (true) {
            StoreException failure;
            try {
                return work.run();
            } catch (SQLException e) {
                failure = session.database().explain("The call " + call, e);
            } catch (StoreException e) {
                failure = e;
            }
            if (failure.failure() != Failure.LOCK_CONFLICT
                    || System.nanoTime() - start > RETRY_DEADLOCKS_FOR.toNanos()) {
                throw failure;
            }
            try {
                Thread.sleep(ThreadLocalRandom.current().nextInt(LONGEST_PAUSE_MILLIS));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw failure;
            }
        }
    }

    /** SQL Server's money has four decimals. */
    private static BigDecimal price(ResultSet row, int column) throws SQLException {
        return row.getBigDecimal(column).setScale(2, RoundingMode.HALF_UP);
    }

    /** @param date the column from which on all review routines agree */
    private static Review review(ResultSet row, long id, int productId, int date) throws SQLException {
        return new Review(
                id,
                productId,
                row.getDate(date).toLocalDate(),
                row.getInt(date + 1),
                row.getLong(date + 2),
                row.getString(date + 3),
                requireNonNullElse(row.getString(date + 4), ""),
                row.getLong(date + 5));
    }
}
