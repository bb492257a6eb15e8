package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.Limits;
import dvdstore.store.Store;
import dvdstore.store.internal.Contributions;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writing and rating reviews. */
final class ReviewForms {
    private static final Pattern LIST = Pattern.compile("/(ds(?:get|browse)reviews\\.\\w+\\?\\p{Graph}+)$");
    private static final Map<String, String> LABELS = Map.of(
            "review_summary", "The summary",
            "review_text", "The review",
            "review_stars", "The score",
            "review_helpfulness", "A rating");

    private ReviewForms() {}

    static void newReview(Visit visit) throws IOException {
        keepingTheDraft(visit, ReviewForms::review);
    }

    static void newRating(Visit visit) throws IOException {
        keepingTheDraft(visit, ReviewForms::rate);
    }

    private static void keepingTheDraft(Visit visit, Page page) throws IOException {
        try {
            page.serve(visit);
        } catch (Refusal refusal) {
            if (refusal.status() != HttpServletResponse.SC_BAD_REQUEST
                    || !ReviewPages.isFromProductPage(visit.form())) {
                throw refusal;
            }
            visit.response().setStatus(refusal.status());
            String saved = " Nothing was saved. <a href=\"#draft\">Back to your review</a>";
            ReviewPages.showAgain(visit, Notice.html(false, Markup.inert(refusal.byLabel(LABELS)) + saved));
        }
    }

    private static void review(Visit visit) throws IOException {
        Form form = visit.form();
        long customer = visit.customer();
        int product = form.number("productid", 1, Integer.MAX_VALUE);
        int stars = form.number("review_stars", 1, 5);
        String summary = form.visibleText("review_summary", Limits.REVIEW_SUMMARY);
        String text = form.visibleText("review_text", Limits.REVIEW_TEXT);
        Function<Store, Long> write = store -> store.newReview(customer, product, stars, summary, text);
        if (visit.isFromOurForm()) {
            Object review = List.of(customer, product, stars, summary.hashCode(), text.hashCode());
            once(
                    visit,
                    Call.NEW_REVIEW,
                    review,
                    made -> made.hasReview(customer, product, stars, summary, text),
                    write);
            visit.redirect(Notice.REVIEWED.on(ReviewPages.newestOf(visit.frame(""), product)));
            return;
        }
        View.Frame frame = visit.frame("Thank you").leadingWith("reviewid", visit.call(Call.NEW_REVIEW, write));
        visit.say(frame, "Your review is in. <a href=\"" + ReviewPages.newestOf(frame, product) + "\">Read it</a>");
    }

    private static void rate(Visit visit) throws IOException {
        long customer = visit.customer();
        if (visit.isFromOurForm()) {
            rateFromOurForm(visit, customer);
            return;
        }
        long review = visit.form().id("reviewid");
        int helpfulness = visit.form().number("review_helpfulness", 1, 10);
        long id = visit.call(Call.RATE_REVIEW, store -> store.rateReview(customer, review, helpfulness));
        visit.say(
                visit.frame("Thank you").leadingWith("helpfulnessid", id),
                "You gave that review " + helpfulness + " out of 10.");
    }

    private static void rateFromOurForm(Visit visit, long customer) throws IOException {
        Form form = visit.form();
        int row = form.number("row", 0, Limits.ROWS, 0);
        long review = form.numberInRow("reviewid", row, 1, Long.MAX_VALUE);
        int helpfulness = (int) form.numberInRow("review_helpfulness", row, 1, 10);
        String list = listThatWasRated(visit);
        boolean written = once(
                visit,
                Call.RATE_REVIEW,
                List.of(customer, review, helpfulness),
                made -> made.hasRating(customer, review, helpfulness),
                store -> store.rateReview(customer, review, helpfulness));
        Notice notice = written ? Notice.RATED : Notice.RATED_ALREADY;
        if (ReviewPages.isFromProductPage(form)) {
            ReviewPages.backToProduct(visit, Optional.of(notice));
        } else {
            visit.redirect(notice.on(list));
        }
    }

    /** False if the database had it already. */
    private static boolean once(
            Visit visit,
            Call call,
            Object subject,
            Function<Contributions, Boolean> isThere,
            Function<Store, Long> write) {
        return visit.submission(call, subject)
                .once(
                        visit.form(),
                        () -> visit.contributed(isThere) ? Optional.of(false) : Optional.empty(),
                        () -> visit.call(call, write) != 0);
    }

    /** From the Referer, since a field for it in each review's form would lengthen the drivers' pages. */
    private static String listThatWasRated(Visit visit) {
        Matcher list = LIST.matcher(String.valueOf(visit.request().getHeader("Referer")));
        return list.find()
                ? list.group(1)
                : ReviewPages.newestOf(visit.frame(""), visit.form().number("productid", 1, Integer.MAX_VALUE));
    }
}
