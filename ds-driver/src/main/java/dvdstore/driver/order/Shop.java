package dvdstore.driver.order;

import dvdstore.store.CartLine;
import dvdstore.store.Customer;
import dvdstore.store.Review;
import dvdstore.store.Search;
import java.util.List;

/** The nine calls as the order script makes them. One implementation runs them, another spells them as pages. */
public interface Shop<R> {
    R login(String username, String password);

    R newCustomer(Customer customer);

    R newMember(long customerId, int level);

    R browse(long customerId, Search search, int limit);

    R searchReviews(long customerId, Search search, int depth, int limit);

    R productReviews(long customerId, int productId, Review.Order order, int stars, int limit);

    R newReview(long customerId, int productId, int stars, String summary, String text);

    R rateReview(long customerId, long reviewId, int helpfulness);

    R purchase(long customerId, List<CartLine> cart);
}
