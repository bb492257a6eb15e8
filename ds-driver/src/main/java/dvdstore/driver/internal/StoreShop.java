package dvdstore.driver.internal;

import dvdstore.driver.order.Answer;
import dvdstore.driver.order.Mix;
import dvdstore.driver.order.Shop;
import dvdstore.store.CartLine;
import dvdstore.store.Customer;
import dvdstore.store.Draws;
import dvdstore.store.Login;
import dvdstore.store.Review;
import dvdstore.store.Search;
import dvdstore.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Makes each call on a {@link Store}, and checks its answer. */
record StoreShop(Store store, Mix mix) implements Shop<Answer> {
    /** Where DVD Store's driver would try for ever, since all are members. */
    private static final int MOST_CANDIDATES = 100;

    @Override
    public Answer login(String username, String password) {
        Optional<Login> login = store.login(username, password);
        return login.isPresent()
                ? new Answer.Done(login.get().customerId())
                : Answer.Failed.wrongAnswer(username + " could not sign in");
    }

    @Override
    public Answer newCustomer(Customer customer) {
        OptionalLong id = store.newCustomer(customer);
        return id.isPresent()
                ? new Answer.Done(id.getAsLong())
                : Answer.Failed.wrongAnswer("the new name " + customer.username() + " was taken");
    }

    @Override
    public Answer newMember(long customerId, int level) {
        // DVD Store's driver tries one loaded customer after another until one joins, and counts that as one call.
        Draws others = new Draws(customerId);
        long candidate = customerId;
        for (int tried = 1;
                !store.newMember(candidate, level) && mix.asOriginal() && tried < MOST_CANDIDATES;
                tried++) {
            candidate = others.between(1, mix.size().customers());
        }
        return Answer.DONE;
    }

    @Override
    public Answer browse(long customerId, Search search, int limit) {
        return Answer.found(!store.browse(search, limit).isEmpty());
    }

    @Override
    public Answer searchReviews(long customerId, Search search, int depth, int limit) {
        return Answer.found(!store.searchReviews(search, depth, limit).isEmpty());
    }

    @Override
    public Answer productReviews(long customerId, int productId, Review.Order order, int stars, int limit) {
        return Answer.found(
                !store.productReviews(productId, order, stars, limit).isEmpty());
    }

    @Override
    public Answer newReview(long customerId, int productId, int stars, String summary, String text) {
        return new Answer.Done(store.newReview(customerId, productId, stars, summary, text));
    }

    @Override
    public Answer rateReview(long customerId, long reviewId, int helpfulness) {
        return new Answer.Done(store.rateReview(customerId, reviewId, helpfulness));
    }

    @Override
    public Answer purchase(long customerId, List<CartLine> cart) {
        return store.purchase(customerId, cart)
                .<Answer>map(receipt -> new Answer.Done(receipt.orderId()))
                .orElse(Answer.NOTHING);
    }
}
