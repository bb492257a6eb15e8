package dvdstore.driver.order;

import static java.util.stream.Collectors.joining;

import dvdstore.store.Call;
import dvdstore.store.CartLine;
import dvdstore.store.Customer;
import dvdstore.store.Draws;
import dvdstore.store.Product;
import dvdstore.store.Review;
import dvdstore.store.Search;
import dvdstore.store.SearchWords;
import dvdstore.store.Size;
import dvdstore.store.original.internal.OriginalLimits;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleToIntFunction;
import java.util.stream.Stream;

/** One user's orders, call by call. Each order has a seed of its own, so a failure does not shift the later ones. Not thread-safe. */
public final class OrderScript {
    private static final String PASSWORD = "password";
    private static final List<Search.By> BROWSE_BY = List.of(Search.By.values());
    private static final List<Review.Order> REVIEW_ORDERS = List.of(Review.Order.values());
    private static final YearMonth CARD_EXPIRY = YearMonth.of(2030, 12);

    private final Mix mix;
    private final long userSeed;
    private final String namePrefix;
    private final int[] left = new int[Call.ALL.size()];
    private Draws draws = new Draws(0);
    private long order;
    private int position = left.length;
    private double pause;

    /** @param namePrefix of the user names that it registers; no other user or run may have it */
    public OrderScript(Mix mix, long userSeed, String namePrefix) {
        this.mix = mix;
        this.userSeed = userSeed;
        this.namePrefix = namePrefix;
    }

    /** Plans the next order. */
    public void begin() {
        draws = new Draws(Draws.hash(userSeed, ++order));
        double first = draws.fraction();
        // DVD Store's driver lets one draw decide all four, so there only new customers join, review and rate.
        DoubleToIntFunction some = percent -> mix.asOriginal() ? below(first, percent) : chance(percent);
        int registers = below(first, mix.newCustomers());
        for (int i = 0; i < left.length; i++) {
            Call call = Call.ALL.get(i);
            left[i] = !mix.workload().includes(call.workload())
                    ? 0
                    : switch (call) {
                        case LOGIN -> 1 - registers;
                        case NEW_CUSTOMER -> registers;
                        case NEW_MEMBER -> some.applyAsInt(mix.newMembers());
                        case BROWSE -> around(mix.searches());
                        case SEARCH_REVIEWS, PRODUCT_REVIEWS -> around(mix.reviewSearches());
                        case NEW_REVIEW -> some.applyAsInt(mix.newReviews());
                        case RATE_REVIEW -> some.applyAsInt(mix.newRatings());
                        case PURCHASE -> 1;
                    };
        }
        pause = 2 * draws.fraction();
        position = 0;
    }

    /** Moves on to the order's next call. Its last is the purchase. */
    public Call advance() {
        while (left[position] == 0) {
            position++;
        }
        left[position]--;
        return Call.ALL.get(position);
    }

    /** Makes the call that {@link #advance} gave. */
    public <R> R send(Shop<R> shop, long customer) {
        Size size = mix.size();
        return switch (Call.ALL.get(position)) {
            case LOGIN -> shop.login("user" + draws.between(1, size.customers()), PASSWORD);
            case NEW_CUSTOMER -> shop.newCustomer(newCustomer());
            case NEW_MEMBER ->
                shop.newMember(mix.asOriginal() ? draws.between(1, size.customers()) : customer, draws.between(1, 3));
            case BROWSE -> shop.browse(customer, productSearch(), around(mix.searchBatch()));
            case SEARCH_REVIEWS ->
                shop.searchReviews(customer, reviewSearch(), mix.searchDepth(), around(mix.searchBatch()));
            case PRODUCT_REVIEWS ->
                shop.productReviews(
                        customer,
                        mix.asOriginal() ? byPopularity() : draws.between(1, size.products()),
                        draws.pick(REVIEW_ORDERS),
                        draws.between(1, 5),
                        around(mix.searchBatch()));
            case NEW_REVIEW ->
                shop.newReview(customer, draws.between(1, size.products()), draws.between(1, 5), words(3), words(25));
            case RATE_REVIEW -> shop.rateReview(customer, draws.between(1, size.reviews()), draws.between(1, 10));
            case PURCHASE -> shop.purchase(customer, cart());
        };
    }

    /** The pause after this order, in think times. */
    public double pause() {
        return pause;
    }

    private int chance(double percent) {
        return below(draws.fraction(), percent);
    }

    private static int below(double fraction, double percent) {
        return fraction * 100 < percent ? 1 : 0;
    }

    private int around(int mean) {
        return mean == 0 ? 0 : draws.between(1, 2 * mean - 1);
    }

    private Search productSearch() {
        SearchWords words = mix.words();
        Search.By by = draws.pick(BROWSE_BY);
        return switch (by) {
            case CATEGORY -> Search.category(draws.between(1, Product.CATEGORIES.size()));
            case ACTOR -> Search.words(by, draws.pick(words.firstNames()) + " " + draws.pick(words.lastNames()));
            case TITLE -> Search.words(by, draws.pick(words.titleFirst()) + " " + draws.pick(words.titleSecond()));
        };
    }

    private Search reviewSearch() {
        return chance(50) == 1
                ? Search.words(Search.By.ACTOR, draws.pick(mix.words().lastNames()))
                : Search.words(Search.By.TITLE, draws.pick(mix.words().titleSecond()));
    }

    private String words(int count) {
        return Stream.generate(() -> draws.pick(mix.words().titleSecond()))
                .limit(count)
                .collect(joining(" "))
                .toLowerCase(Locale.ROOT);
    }

    private List<CartLine> cart() {
        int lines = around(mix.lineItems());
        List<CartLine> cart = new ArrayList<>();
        while (cart.size() < (mix.asOriginal() ? Math.min(lines, OriginalLimits.CART_LINES) : lines)) {
            cart.add(new CartLine(byPopularity(), draws.between(1, 3)));
        }
        return cart;
    }

    private int byPopularity() {
        int products = mix.size().products();
        int extraChances = products / Product.POPULAR_EVERY * (Product.POPULARITY - 1);
        int drawn = draws.between(1, products + extraChances);
        return drawn <= products
                ? drawn
                : ((drawn - products - 1) / (Product.POPULARITY - 1) + 1) * Product.POPULAR_EVERY;
    }

    private Customer newCustomer() {
        String first = draws.pick(mix.words().firstNames());
        String last = draws.pick(mix.words().lastNames());
        boolean inUs = chance(50) == 1;
        return new Customer(
                first,
                last,
                draws.between(1, 9_999) + " " + draws.pick(mix.words().titleSecond()) + " Street",
                "",
                draws.pick(mix.words().titleSecond()),
                inUs ? "VT" : "",
                Integer.toString(draws.between(10_000, 99_999)),
                inUs ? "US" : "Norway",
                first + "." + last + "@example.com",
                "00" + draws.between(10_000_000, 99_999_999),
                draws.between(1, 5),
                "00" + draws.between(10_000_000_000_000L, 99_999_999_999_999L),
                CARD_EXPIRY,
                namePrefix + Long.toString(order, Character.MAX_RADIX),
                PASSWORD,
                draws.between(18, 90),
                20_000 * draws.between(1, 5),
                chance(50) == 1 ? "F" : "M");
    }
}
