package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.Limits;
import dvdstore.store.Review;
import dvdstore.store.Search;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reading, writing and rating reviews. */
final class ReviewPages {
    private static final int DEFAULT_DEPTH = 500;
    private static final Map<String, Search.By> SEARCH_BY = Map.of("actor", Search.By.ACTOR, "title", Search.By.TITLE);
    private static final Map<String, Review.Order> ORDERS =
            Map.of("noorder", Review.Order.HELPFUL, "date", Review.Order.NEWEST, "star", Review.Order.STARS);

    private ReviewPages() {}

    static void search(Visit visit) throws IOException {
        Form form = visit.form();
        visit.customer();
        Search.By by = form.choice("browsereviewtype", SEARCH_BY);
        Search search = Search.words(by, form.text("review_" + by, Limits.SEARCH_TEXT));
        int depth = form.number("search_depth", 1, Limits.SEARCH_DEPTH, DEFAULT_DEPTH);
        int limit = form.number("limit_num", 1, Limits.ROWS);
        show(visit, 0, visit.call(Call.SEARCH_REVIEWS, store -> store.searchReviews(search, depth, limit)));
    }

    static void ofProduct(Visit visit) throws IOException {
        Form form = visit.form();
        visit.customer();
        Review.Order order = form.choice("getreviewtype", ORDERS);
        int product = form.number("productid", 1, Integer.MAX_VALUE);
        int stars = order == Review.Order.STARS ? form.number("review_stars", 1, 5) : 0;
        int limit = form.number("limit_num", 1, Limits.ROWS);
        List<Review> reviews =
                visit.call(Call.PRODUCT_REVIEWS, store -> store.productReviews(product, order, stars, limit));
        show(
                visit,
                product,
                reviews.stream().map(review -> new Review.Found(review, "", "")).toList());
    }

    static void newReview(Visit visit) throws IOException {
        Form form = visit.form();
        long customer = visit.customer();
        int product = form.number("productid", 1, Integer.MAX_VALUE);
        int stars = form.number("review_stars", 1, 5);
        String summary = form.text("review_summary", Limits.REVIEW_SUMMARY);
        String text = form.text("review_text", Limits.REVIEW_TEXT);
        long id = visit.call(Call.NEW_REVIEW, store -> store.newReview(customer, product, stars, summary, text));
        View.Frame frame = visit.frame("Thank you").leadingWith("reviewid", id);
        visit.say(
                frame,
                "Your review is in. <a href=\"dsgetreviews.php?getreviewtype=date&amp;limit_num=10&amp;productid="
                        + product + "&amp;" + frame.query() + "\">Read it</a>");
    }

    static void rate(Visit visit) throws IOException {
        long customer = visit.customer();
        long review = visit.form().id("reviewid");
        int helpfulness = visit.form().number("review_helpfulness", 1, 10);
        long id = visit.call(Call.RATE_REVIEW, store -> store.rateReview(customer, review, helpfulness));
        visit.say(
                visit.frame("Thank you").leadingWith("helpfulnessid", id),
                "You gave that review " + helpfulness + " out of 10.");
    }

    private static void show(Visit visit, int product, List<Review.Found> reviews) throws IOException {
        View.Frame frame = visit.frame(product == 0 ? "Reviews" : "Reviews of DVD " + product);
        visit.show(
                "reviews.jte",
                new View.Reviews(
                        frame, product, reviews, visit.calls().manifest().size().reviews()));
    }
}
