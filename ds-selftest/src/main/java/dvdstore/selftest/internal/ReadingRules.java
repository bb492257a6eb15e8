package dvdstore.selftest.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.selftest.internal.Contract.Rule;
import dvdstore.store.Call;
import dvdstore.store.Review;
import dvdstore.store.Search;
import dvdstore.store.Store;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What the calls that only read must answer. */
record ReadingRules(Store store) {
    private static final Model MODEL = Model.STORE;

    List<Rule> all() {
        return List.of(
                new Rule("A login gives the ten latest purchases", this::loginGivesTheTenLatestPurchases, Call.LOGIN),
                new Rule("A login needs the exact name and password", this::loginIsExact, Call.LOGIN),
                new Rule(
                        "A browse finds specials, and products with every word",
                        this::browseFindsSpecialsAndProductsWithEveryWord,
                        Call.BROWSE),
                new Rule(
                        "A review search looks as deep as it is told",
                        this::aReviewSearchLooksAsDeepAsItIsTold,
                        Call.SEARCH_REVIEWS),
                new Rule(
                        "A product's reviews come in three orders",
                        this::aProductsReviewsComeInThreeOrders,
                        Call.PRODUCT_REVIEWS));
    }

    private void loginGivesTheTenLatestPurchases() {
        LongStream.rangeClosed(1, 40)
                .forEach(id -> assertThat(store.login("user" + id, "password")).contains(MODEL.login(id)));
        assertThat(LongStream.rangeClosed(1, 40)
                        .mapToObj(id -> MODEL.login(id).purchases().size()))
                .contains(0, 10);
    }

    private void loginIsExact() {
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

    private void browseFindsSpecialsAndProductsWithEveryWord() {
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

    private void aReviewSearchLooksAsDeepAsItIsTold() {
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

    private void aProductsReviewsComeInThreeOrders() {
        for (Review.Order order : Review.Order.values()) {
            IntStream.rangeClosed(1, 10)
                    .forEach(product -> assertThat(store.productReviews(product, order, product % 5 + 1, product * 3))
                            .isEqualTo(MODEL.productReviews(product, order, product % 5 + 1, product * 3)));
        }
    }
}
