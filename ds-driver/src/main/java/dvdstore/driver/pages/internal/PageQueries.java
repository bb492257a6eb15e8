package dvdstore.driver.pages.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.driver.order.Shop;
import dvdstore.store.CartLine;
import dvdstore.store.Customer;
import dvdstore.store.Review;
import dvdstore.store.Search;
import java.net.URLEncoder;
import java.util.List;

/** Spells each call as a request for a page, for one store. */
public final class PageQueries implements Shop<PageQueries.Query> {
    public record Query(String page, String parameters) {}

    private final String ending;
    private final String store;

    public PageQueries(String pageType, int store) {
        this.ending = "." + pageType;
        this.store = "&storenum=" + store;
    }

    @Override
    public Query login(String username, String password) {
        return query("dslogin", "username=" + encode(username) + "&password=" + encode(password));
    }

    @Override
    public Query newCustomer(Customer c) {
        return query(
                "dsnewcustomer",
                "firstname=" + encode(c.firstName()) + "&lastname=" + encode(c.lastName()) + "&address1="
                        + encode(c.address1())
                        + "&address2=" + encode(c.address2()) + "&city=" + encode(c.city()) + "&state="
                        + encode(c.state()) + "&zip=" + encode(c.zip())
                        + "&country=" + encode(c.country()) + "&email=" + encode(c.email()) + "&phone="
                        + encode(c.phone()) + "&creditcardtype=" + c.cardType()
                        + "&creditcard=" + encode(c.cardNumber()) + "&ccexpmon="
                        + c.cardExpiry().getMonthValue() + "&ccexpyr="
                        + c.cardExpiry().getYear()
                        + "&username=" + encode(c.username()) + "&password=" + encode(c.password()) + "&age=" + c.age()
                        + "&income=" + c.income() + "&gender=" + encode(c.gender()));
    }

    @Override
    public Query newMember(long customerId, int level) {
        return query("dsnewmember", "customerid=" + customerId + "&membershiplevel=" + level);
    }

    @Override
    public Query browse(long customerId, Search search, int limit) {
        return query(
                "dsbrowse",
                "browsetype=" + search.by() + "&browse_category="
                        + (search.by() == Search.By.CATEGORY ? search.category() : "") + "&browse_actor="
                        + text(search, Search.By.ACTOR) + "&browse_title=" + text(search, Search.By.TITLE)
                        + "&limit_num=" + limit + "&customerid=" + customerId);
    }

    @Override
    public Query searchReviews(long customerId, Search search, int depth, int limit) {
        return query(
                "dsbrowsereviews",
                "browsereviewtype=" + search.by() + "&review_actor=" + text(search, Search.By.ACTOR) + "&review_title="
                        + text(search, Search.By.TITLE) + "&search_depth=" + depth + "&limit_num=" + limit
                        + "&customerid=" + customerId);
    }

    @Override
    public Query productReviews(long customerId, int productId, Review.Order order, int stars, int limit) {
        String type = switch (order) {
            case HELPFUL -> "noorder";
            case NEWEST -> "date";
            case STARS -> "star";
        };
        return query(
                "dsgetreviews",
                "getreviewtype=" + type + "&productid=" + productId + "&review_stars=" + stars + "&limit_num=" + limit
                        + "&customerid=" + customerId);
    }

    @Override
    public Query newReview(long customerId, int productId, int stars, String summary, String text) {
        return query(
                "dsnewreview",
                "customerid=" + customerId + "&productid=" + productId + "&review_stars=" + stars + "&review_summary="
                        + encode(summary) + "&review_text=" + encode(text));
    }

    @Override
    public Query rateReview(long customerId, long reviewId, int helpfulness) {
        return query(
                "dsnewhelpfulness",
                "customerid=" + customerId + "&reviewid=" + reviewId + "&review_helpfulness=" + helpfulness);
    }

    @Override
    public Query purchase(long customerId, List<CartLine> cart) {
        StringBuilder parameters = new StringBuilder("confirmpurchase=yes&customerid=").append(customerId);
        // Only PHP needs the brackets to see a list.
        String equals = ending.equals(".php") ? "%5B%5D=" : "=";
        for (CartLine line : cart) {
            parameters.append("&item").append(equals).append(line.productId());
            parameters.append("&quan").append(equals).append(line.quantity());
        }
        return query("dspurchase", parameters.toString());
    }

    private Query query(String page, String parameters) {
        return new Query(page + ending, parameters + store);
    }

    private static String text(Search search, Search.By by) {
        return search.by() == by ? encode(search.text()) : "";
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
