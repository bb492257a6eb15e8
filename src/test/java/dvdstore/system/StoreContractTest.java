package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdstore.loader.rows.Dataset;
import dvdstore.store.CartLine;
import dvdstore.store.Customer;
import dvdstore.store.Limits;
import dvdstore.store.Login;
import dvdstore.store.Receipt;
import dvdstore.store.Review;
import dvdstore.store.Search;
import dvdstore.store.Session;
import dvdstore.store.Size;
import dvdstore.store.Store;
import dvdstore.store.internal.Stores;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Model;
import dvdstore.system.support.Servers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Every engine must give these answers. Each test changes only products and customers that no other one reads. */
@ParameterizedClass
@EnumSource(Servers.class)
@ResourceLock(Servers.SHARED_STORE)
class StoreContractTest {
    private static final String ODD = "Zoë O'Neil \\ \"张伟\" 🎬 %_;--";
    private static final Model MODEL = Model.STORE;

    /** A reset finds products by their order lines, so it would miss stock that a test set by hand. */
    private static final Set<Integer> CHANGED = new HashSet<>();

    private static Session session;
    private static Store store;

    private final Servers server;

    StoreContractTest(Servers server) {
        this.server = server;
    }

    @BeforeEach
    void connect() {
        if (session == null) {
            session = InProcess.database(server.store()).open();
            store = Stores.recognise(session).open(session, 1);
        }
    }

    @AfterParameterizedClassInvocation
    static void disconnect() {
        if (session != null) {
            session.close();
            session = null;
        }
    }

    private static Customer customer(String name, String username) {
        return new Customer(
                name,
                name,
                name,
                "",
                name,
                "",
                "1",
                "US",
                "a@example.com",
                "1",
                1,
                "1",
                YearMonth.of(2001, 2),
                username,
                name,
                30,
                1,
                "?");
    }

    private static long stock(int product) {
        return session.number("SELECT quan_in_stock FROM inventory1 WHERE prod_id = " + product);
    }

    private static void setStock(int quantity, int... products) {
        IntStream.of(products)
                .forEach(product ->
                        session.update("UPDATE inventory1 SET quan_in_stock = ? WHERE prod_id = ?", quantity, product));

        CHANGED.addAll(IntStream.of(products).boxed().toList());
    }

    @AfterEach
    void restoreStock() {
        Dataset dataset = new Dataset(new Size(1), 1);
        CHANGED.forEach(product -> session.update(
                "UPDATE inventory1 SET quan_in_stock = ? WHERE prod_id = ?", dataset.stock(product), product));
        CHANGED.clear();
    }

    private static List<Long> everything() {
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

    @Test
    void loginGivesTheTenLatestPurchases() {
        LongStream.rangeClosed(1, 40)
                .forEach(id -> assertThat(store.login("user" + id, "password")).contains(MODEL.login(id)));
        assertThat(LongStream.rangeClosed(1, 40)
                        .mapToObj(id -> MODEL.login(id).purchases().size()))
                .contains(0, 10);
    }

    @Test
    void loginIsExact() {
        assertThat(List.of(
                        "USER1/password",
                        "user1/Password",
                        "user1 /password",
                        "user1/password ",
                        "üser1/password",
                        "user%/password",
                        "user1/' OR '1'='1",
                        "nobody/password"))
                .allSatisfy(pair -> assertThat(store.login(pair.split("/", 2)[0], pair.split("/", 2)[1]))
                        .isEmpty());
    }

    @Test
    void aCustomersTextComesBackUnchangedAndANameIsTakenOnce() {
        long id = store.newCustomer(customer(ODD, ODD)).orElseThrow();
        assertThat(id).isGreaterThan(2_000);
        assertThat(store.login(ODD, ODD)).contains(new Login(id, List.of()));
        assertThat(session.strings("SELECT city FROM customers1 WHERE customerid = " + id))
                .containsExactly(ODD);
        assertThat(store.newCustomer(customer("x", ODD))).isEmpty();
        assertThat(List.of(ODD.replace("🎬", "🎥"), "USER1", "🎬".repeat(Limits.FIELD)))
                .allSatisfy(name ->
                        assertThat(store.newCustomer(customer(name, name))).isPresent());
    }

    @Test
    void aMemberJoinsOnceForAYear() {
        assertThat(List.of(store.newMember(101, 2), store.newMember(101, 3), store.newMember(110, 1)))
                .containsExactly(true, false, false);
        LocalDate expiry = session.list(
                        "SELECT expiredate FROM membership1 WHERE customerid = 101 AND membershiptype = 2",
                        row -> row.getObject(1, LocalDate.class))
                .get(0);
        assertThat(expiry)
                .isBetween(
                        LocalDate.now(ZoneOffset.UTC).minusDays(1).plusYears(1),
                        LocalDate.now(ZoneOffset.UTC).plusYears(1));
    }

    @Test
    void browseFindsSpecialsAndProductsWithEveryWord() {
        IntStream.rangeClosed(1, 16)
                .mapToObj(Search::category)
                .forEach(search -> assertThat(store.browse(search, 2)).isEqualTo(MODEL.browse(search, 2)));
        for (Search.By by : List.of(Search.By.TITLE, Search.By.ACTOR)) {
            String[] words = (by == Search.By.TITLE
                            ? MODEL.product(77).title()
                            : MODEL.product(77).actor())
                    .split(" ", -1);
            Function<String, Search> search =
                    form -> Search.words(by, form.replace("1", words[0]).replace("2", words[1]));
            for (String finds : List.of(
                    "1 2",
                    "2 1",
                    "1",
                    "2",
                    "2 2 1",
                    " 1,2! ",
                    "+1 -2",
                    "\"2 1\"",
                    "1* | ~2",
                    "1 & !2:*",
                    "(1) <-> '2' @",
                    "1\\2%")) {
                assertThat(store.browse(search.apply(finds), 5))
                        .as(finds)
                        .isNotEmpty()
                        .isEqualTo(MODEL.browse(search.apply(finds), 5));
            }
            for (String nothing : List.of(
                    "the",
                    "the 1",
                    "1 with",
                    "1 and 2",
                    "1 OR 2",
                    "1 not 2",
                    "1 near 2",
                    "a 1",
                    "1 of",
                    "1 7",
                    "1s",
                    "1é",
                    "1 张",
                    "1 🎬x",
                    "***",
                    "")) {
                assertThat(store.browse(search.apply(nothing), 5)).as(nothing).isEmpty();
            }
            Search shouted = Search.words(by, words[1].toUpperCase(Locale.ROOT));
            assertThat(store.browse(shouted, 1_000)).isNotEmpty().isEqualTo(MODEL.browse(shouted, 1_000));
            assertThat(store.browse(Search.words(by, words[0].substring(0, 4) + "*"), 5))
                    .isEmpty();
        }
        assertThat(store.browse(Search.words(Search.By.TITLE, "Ämberbell"), 5)).isEmpty();
    }

    @Test
    void aReviewSearchLooksAsDeepAsItIsTold() {
        for (Search search : List.of(
                Search.words(Search.By.TITLE, "amberbell"),
                Search.words(Search.By.ACTOR, MODEL.product(5).actor().split(" ", -1)[1]),
                Search.words(Search.By.TITLE, "the"))) {
            for (int depth : new int[] {1, 7, 45, 500}) {
                assertThat(store.searchReviews(search, depth, 9))
                        .as("%s to depth %d", search, depth)
                        .isEqualTo(MODEL.searchReviews(search, depth, 9));
            }
        }
    }

    @Test
    void aProductsReviewsComeInThreeOrders() {
        for (Review.Order order : Review.Order.values()) {
            IntStream.rangeClosed(1, 10)
                    .forEach(product -> assertThat(store.productReviews(product, order, product % 5 + 1, product * 3))
                            .isEqualTo(MODEL.productReviews(product, order, product % 5 + 1, product * 3)));
        }
    }

    @Test
    void aNewReviewIsNewestUnratedAndUnchanged() {
        String text = ODD + "\r\n\t " + "🎬".repeat(Limits.REVIEW_TEXT - 40) + " ";
        long id = store.newReview(102, 1_000, 4, ODD, text);
        Review newest = store.productReviews(1_000, Review.Order.NEWEST, 0, 1).get(0);
        assertThat(newest).isEqualTo(new Review(id, 1_000, newest.date(), 4, 102, ODD, text, 0));
        assertThat(store.rateReview(103, id, 7)).isLessThan(store.rateReview(103, id, 2));
        assertThat(store.productReviews(1_000, Review.Order.STARS, 4, 1_000))
                .filteredOn(review -> review.id() == id)
                .extracting(Review::helpfulness)
                .containsExactly(9L);
    }

    @Test
    void aPurchaseChargesTheDatabasesPricesAndMovesStock() {
        setStock(100, 901, 902);
        Receipt receipt = store.purchase(104, List.of(new CartLine(902, 2), new CartLine(901, 1), new CartLine(902, 3)))
                .orElseThrow();
        BigDecimal net = MODEL.product(902)
                .price()
                .multiply(BigDecimal.valueOf(5))
                .add(MODEL.product(901).price());
        assertThat(receipt)
                .isEqualTo(new Receipt(
                        receipt.orderId(),
                        net,
                        net.multiply(new BigDecimal("0.0825")).setScale(2, RoundingMode.HALF_UP)));
        assertThat(List.of(stock(901), stock(902))).containsExactly(99L, 95L);
        assertThat(session.list(
                        "SELECT prod_id, quantity FROM orderlines1 WHERE orderid = " + receipt.orderId()
                                + " ORDER BY orderlineid",
                        row -> row.getInt(1) + "x" + row.getInt(2)))
                .containsExactly("902x2", "901x1", "902x3");
        assertThat(store.login("user104", "password").orElseThrow().purchases().subList(0, 3))
                .extracting(Login.Purchase::title)
                .containsExactly(
                        MODEL.product(901).title(),
                        MODEL.product(902).title(),
                        MODEL.product(902).title());
    }

    @Test
    void taxRoundsAHalfUp() {
        setStock(900, 903);
        // Any price times 200 ends in 98.00, whose tax ends in half a cent.
        Receipt receipt = store.purchase(105, List.of(new CartLine(903, 200))).orElseThrow();
        assertThat(receipt.tax().subtract(receipt.net().multiply(new BigDecimal("0.0825"))))
                .isEqualByComparingTo("0.005");
    }

    @Test
    void aShortProductInTheMiddleOfACartKeepsNothing() {
        setStock(4, 904, 905, 906);
        List<Long> before = everything();
        assertThat(store.purchase(106, List.of(new CartLine(904, 3), new CartLine(905, 5), new CartLine(906, 1))))
                .isEmpty();
        assertThat(store.purchase(106, List.of(new CartLine(904, 3), new CartLine(904, 2))))
                .isEmpty();
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void aProductLeftWithFewerThanThreeIsFilledUp() {
        setStock(5, 907, 908);
        assertThat(store.purchase(107, List.of(new CartLine(907, 2), new CartLine(908, 3))))
                .isPresent();
        assertThat(List.of(stock(907), stock(908))).containsExactly(3L, 250L);
        assertThat(session.list(
                        "SELECT prod_id, quan_low, quan_reordered FROM reorder1 WHERE prod_id IN (907, 908)",
                        row -> List.of(row.getInt(1), row.getInt(2), row.getInt(3))))
                .containsExactly(List.of(908, 2, 248));
    }

    @Test
    void anUnknownIdIsNamedAndChangesNothing() {
        setStock(4, 909);
        List<Long> before = everything();
        long nobody = 9_000_000_000L;
        assertThatThrownBy(() -> store.purchase(nobody, List.of(new CartLine(909, 3))))
                .hasMessage("There is no customer 9000000000.");
        assertThatThrownBy(() -> store.purchase(1, List.of(new CartLine(909, 1), new CartLine(1_001, 1))))
                .hasMessage("There is no product 1001.");
        assertThatThrownBy(() -> store.newMember(nobody, 1)).hasMessageContaining("no customer");
        assertThatThrownBy(() -> store.newReview(nobody, 1, 1, "a", "b")).hasMessageContaining("no customer");
        assertThatThrownBy(() -> store.newReview(1, 1_001, 1, "a", "b")).hasMessageContaining("no product");
        assertThatThrownBy(() -> store.rateReview(nobody, 1, 1)).hasMessageContaining("no customer");
        assertThatThrownBy(() -> store.rateReview(1, nobody, 1)).hasMessageContaining("no review");
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void thirtyTwoBuyersOfAFewProductsLoseNothingAndNeverDeadlock() throws Exception {
        int[] products = {911, 912, 913, 914};
        setStock(40, products);
        String few = " WHERE prod_id BETWEEN 911 AND 914";
        List<Long> before = everything();
        ExecutorService buyers = Executors.newFixedThreadPool(32);
        List<Callable<List<List<CartLine>>>> shopping = IntStream.range(0, 32)
                .<Callable<List<List<CartLine>>>>mapToObj(buyer -> () -> {
                    Random random = new Random(buyer);
                    try (Session own = session.database().open()) {
                        Store shop = Stores.recognise(own).open(own, 1);
                        return Stream.generate(() -> Stream.generate(
                                                () -> new CartLine(products[random.nextInt(4)], 1 + random.nextInt(3)))
                                        .limit(3)
                                        .toList())
                                .limit(12)
                                .filter(cart ->
                                        shop.purchase(200 + buyer % 3, cart).isPresent())
                                .toList();
                    }
                })
                .toList();
        List<List<CartLine>> bought = new ArrayList<>();
        for (Future<List<List<CartLine>>> buyer : buyers.invokeAll(shopping)) {
            bought.addAll(buyer.get());
        }
        buyers.shutdown();
        long sold = bought.stream()
                .flatMap(List::stream)
                .mapToInt(CartLine::quantity)
                .sum();
        long restocked = session.number("SELECT SUM(quan_reordered) FROM reorder1" + few);
        List<Long> after = everything();
        assertThat(restocked).isPositive();
        assertThat(IntStream.of(0, 1, 2, 4, 5).mapToObj(what -> after.get(what) - before.get(what)))
                .containsExactly((long) bought.size(), 3L * bought.size(), 3L * bought.size(), restocked - sold, sold);
    }
}
