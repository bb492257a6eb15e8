package dvdstore.selftest.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdstore.selftest.internal.Contract.Rule;
import dvdstore.store.Call;
import dvdstore.store.CartLine;
import dvdstore.store.Customer;
import dvdstore.store.Limits;
import dvdstore.store.Login;
import dvdstore.store.Review;
import dvdstore.store.Session;
import dvdstore.store.Store;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;

/** What the calls that add a row must do. */
record WritingRules(Session session, Store store, Stock stock) {

    private static final String ODD = "Zoë O'Neil \\ \"张伟\" 🎬 %_;--";

    List<Rule> all() {
        return List.of(
                new Rule(
                        "A customer's text comes back unchanged, and a name is taken once",
                        this::aCustomersTextComesBackUnchangedAndANameIsTakenOnce,
                        Call.NEW_CUSTOMER,
                        Call.LOGIN),
                new Rule("A member joins once, for a year", this::aMemberJoinsOnceForAYear, Call.NEW_MEMBER),
                new Rule(
                        "A new review is the newest, unrated and unchanged",
                        this::aNewReviewIsNewestUnratedAndUnchanged,
                        Call.NEW_REVIEW,
                        Call.RATE_REVIEW,
                        Call.PRODUCT_REVIEWS),
                new Rule(
                        "An unknown id is named and changes nothing",
                        this::anUnknownIdIsNamedAndChangesNothing,
                        Call.PURCHASE,
                        Call.NEW_MEMBER,
                        Call.NEW_REVIEW,
                        Call.RATE_REVIEW));
    }

    private void aCustomersTextComesBackUnchangedAndANameIsTakenOnce() {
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

    private void aMemberJoinsOnceForAYear() {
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

    private void aNewReviewIsNewestUnratedAndUnchanged() {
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

    private void anUnknownIdIsNamedAndChangesNothing() {
        stock.set(4, 909);
        List<Long> before = stock.everything();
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
        assertThat(stock.everything()).isEqualTo(before);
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
}
