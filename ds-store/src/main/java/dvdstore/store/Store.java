package dvdstore.store;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The nine calls. Each is one stored routine and one round trip, and gives the same answer on every engine. Any may
 * throw {@link StoreException}; one that names a customer, product or review that does not exist throws {@link
 * UnknownIdException} and changes nothing.
 */
public interface Store extends AutoCloseable {
    /** Empty unless both match, letter case included. */
    Optional<Login> login(String username, String password);

    /** The new id, or empty if the user name is taken. */
    OptionalLong newCustomer(Customer customer);

    /** False for someone who is a member already. */
    boolean newMember(long customerId, int level);

    /** In order of id. */
    List<Product> browse(Search search, int limit);

    /** The most helpful among the first {@code depth} reviews of the matching products. */
    List<Review.Found> searchReviews(Search search, int depth, int limit);

    /** {@code stars} counts only for {@link Review.Order#STARS}. */
    List<Review> productReviews(int productId, Review.Order order, int stars, int limit);

    long newReview(long customerId, int productId, int stars, String summary, String text);

    long rateReview(long customerId, long reviewId, int helpfulness);

    /** Empty, with nothing changed, if any product is short. */
    Optional<Receipt> purchase(long customerId, List<CartLine> cart);

    /** Frees its statements, and leaves the connection open. */
    @Override
    default void close() {}
}
