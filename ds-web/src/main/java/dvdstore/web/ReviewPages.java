package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.Limits;
import dvdstore.store.Product;
import dvdstore.store.Review;
import dvdstore.store.Search;
import dvdstore.web.internal.Screens;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reading, writing and rating reviews. */
final class ReviewPages {
    private static final int DEFAULT_DEPTH = 500;
    private static final Map<String, Search.By> SEARCH_BY = Map.of("actor", Search.By.ACTOR, "title", Search.By.TITLE);
    private static final Map<String, Review.Order> ORDERS =
            Map.of("noorder", Review.Order.HELPFUL, "date", Review.Order.NEWEST, "star", Review.Order.STARS);
    private static final Pattern LIST = Pattern.compile("/(ds(?:get|browse)reviews\\.\\w+\\?\\p{Graph}+)$");

    private ReviewPages() {}

    static String newestOf(View.Frame frame, int product) {
        return Screens.reviewsOf(frame, product, "date") + "&limit_num=10";
    }

    static void search(Visit visit) throws IOException {
        Form form = visit.form();
        visit.customer();
        Search.By by = form.choice("browsereviewtype", SEARCH_BY);
        Search search = Search.words(by, form.text("review_" + by, Limits.SEARCH_TEXT));
        int depth = form.number("search_depth", 1, Limits.SEARCH_DEPTH, DEFAULT_DEPTH);
        int limit = form.number("limit_num", 1, Limits.ROWS);
        List<Review.Found> reviews =
                visit.call(Call.SEARCH_REVIEWS, store -> store.searchReviews(search, depth, limit));
        visit.show(
                "foundReviews.jte",
                new Screens.FoundReviews(
                        view(visit, "Reviews", 0, reviews), search, depth, limit, Notice.askedFor(form)));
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
        Optional<Product> details = form.has("details")
                ? Optional.ofNullable(visit.products(IntStream.of(product)).get(product))
                : Optional.empty();
        View.Reviews view = view(
                visit,
                details.map(Product::title).orElse("Reviews of DVD " + product),
                product,
                reviews.stream().map(review -> new Review.Found(review, "", "")).toList());
        visit.show(
                "productReviews.jte",
                new Screens.ProductReviews(view, details, order, stars, limit, Notice.askedFor(form)));
    }

    static void newReview(Visit visit) throws IOException {
        Form form = visit.form();
        long customer = visit.customer();
        int product = form.number("productid", 1, Integer.MAX_VALUE);
        int stars = form.number("review_stars", 1, 5);
        String summary = form.visibleText("review_summary", Limits.REVIEW_SUMMARY);
        String text = form.visibleText("review_text", Limits.REVIEW_TEXT);
        long id = visit.call(Call.NEW_REVIEW, store -> store.newReview(customer, product, stars, summary, text));
        View.Frame frame = visit.frame("Thank you").leadingWith("reviewid", id);
        if (visit.isFromOurForm()) {
            visit.redirect(Notice.REVIEWED.on(newestOf(frame, product)));
            return;
        }
        visit.say(frame, "Your review is in. <a href=\"" + newestOf(frame, product) + "\">Read it</a>");
    }

    static void rate(Visit visit) throws IOException {
        long customer = visit.customer();
        long review = visit.form().id("reviewid");
        int helpfulness = visit.form().number("review_helpfulness", 1, 10);
        Optional<String> list = visit.isFromOurForm() ? Optional.of(listThatWasRated(visit)) : Optional.empty();
        long id = visit.call(Call.RATE_REVIEW, store -> store.rateReview(customer, review, helpfulness));
        if (list.isPresent()) {
            visit.redirect(Notice.RATED.on(list.get()));
            return;
        }
        visit.say(
                visit.frame("Thank you").leadingWith("helpfulnessid", id),
                "You gave that review " + helpfulness + " out of 10.");
    }

    /** From the Referer, since a field for it in each review's form would lengthen the drivers' pages. */
    private static String listThatWasRated(Visit visit) {
        Matcher list = LIST.matcher(String.valueOf(visit.request().getHeader("Referer")));
        return list.find()
                ? list.group(1)
                : newestOf(visit.frame(""), visit.form().number("productid", 1, Integer.MAX_VALUE));
    }

    private static View.Reviews view(Visit visit, String title, int product, List<Review.Found> reviews) {
        return new View.Reviews(
                visit.frame(title),
                product,
                reviews,
                visit.calls().manifest().size().reviews());
    }
}
