package dvdstore.web;

import dvdstore.store.Login;
import dvdstore.store.Product;
import dvdstore.store.Receipt;
import dvdstore.store.Review;
import dvdstore.store.Search;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What each template shows. Public because the compiled templates are in a package of their own. */
public final class View {
    private View() {}

    /**
     * What every page has round it.
     *
     * @param customerId 0 for someone who has not signed in
     * @param lead HTML that comes before all else, where drivers look for a field
     */
    public record Frame(String title, int store, long customerId, boolean hasReviews, String lead) {
        Frame leadingWith(String field, long value) {
            return new Frame(title, store, customerId, hasReviews, Markup.field(field, value));
        }

        /** The query that keeps a link with this customer and store. */
        public String query() {
            return (customerId == 0 ? "" : "customerid=" + customerId + "&") + "storenum=" + store;
        }

        /** The same for a form, as HTML. */
        public String fields() {
            return (customerId == 0 ? "" : Markup.field("customerid", customerId)) + Markup.field("storenum", store);
        }
    }

    public record Message(Frame frame, String html) {}

    public record SignIn(Frame frame, int stores, boolean failed) {}

    /** @param entered what the form is filled with again, by parameter */
    public record Register(Frame frame, Map<String, String> entered, boolean taken) {}

    public record Welcome(Frame frame, List<Login.Purchase> purchases) {}

    public record Products(Frame frame, Search search, List<Product> products) {}

    /** @param productId 0 where the reviews are a search's */
    public record Reviews(Frame frame, int productId, List<Review.Found> reviews, long lastLoaded) {}

    public record Cart(Frame frame, List<Line> lines) {
        public record Line(Product product, int quantity) {
            public BigDecimal amount() {
                return product.price().multiply(BigDecimal.valueOf(quantity));
            }
        }

        public BigDecimal net() {
            return lines.stream().map(Line::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
        }
    }

    public record Bought(Frame frame, Optional<Receipt> receipt) {}
}
