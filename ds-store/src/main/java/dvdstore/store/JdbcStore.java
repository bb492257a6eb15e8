package dvdstore.store;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The calls, made on one connection. It keeps its statements until closed, and leaves the connection open. Not thread-safe. */
public final class JdbcStore implements Store, AutoCloseable {
    private final Session session;
    private final int store;
    private final int products;
    private final Map<Call, PreparedStatement> statements = new EnumMap<>(Call.class);

    public JdbcStore(Session session, int store, Size size) {
        this.session = session;
        this.store = store;
        this.products = size.products();
    }

    @Override
    public Optional<Login> login(String username, String password) {
        if (!Customer.isCredential(username) || !Customer.isCredential(password)) {
            return Optional.empty();
        }
        List<Login.Purchase> purchases = new ArrayList<>();
        Session.RowReader<Long> reader = row -> {
            long id = row.getLong(1);
            String title = row.getString(2);
            if (title != null) {
                purchases.add(new Login.Purchase(title, row.getString(3), row.getString(4)));
            }
            return id;
        };
        List<Long> ids = call(Call.LOGIN, reader, username, password);
        return ids.isEmpty() ? Optional.empty() : Optional.of(new Login(ids.get(0), purchases));
    }

    @Override
    public OptionalLong newCustomer(Customer c) {
        String expiry = c.cardExpiry().toString().replace('-', '/');
        long id = call(
                        Call.NEW_CUSTOMER,
                        JdbcStore::id,
                        c.firstName(),
                        c.lastName(),
                        c.address1(),
                        c.address2(),
                        c.city(),
                        c.state(),
                        c.zip(),
                        c.country(),
                        c.region(),
                        c.email(),
                        c.phone(),
                        c.cardType(),
                        c.cardNumber(),
                        expiry,
                        c.username(),
                        c.password(),
                        c.age(),
                        c.income(),
                        c.gender())
                .get(0);
        return id == 0 ? OptionalLong.empty() : OptionalLong.of(id);
    }

    @Override
    public boolean newMember(long customerId, int level) {
        return referring("customer", customerId, Call.NEW_MEMBER, JdbcStore::id, customerId, level) == 1;
    }

    @Override
    public List<Product> browse(Search search, int limit) {
        return call(
                Call.BROWSE,
                JdbcStore::product,
                search.by().toString(),
                search.category(),
                search.routineWords(),
                limit);
    }

    @Override
    public List<Review.Found> searchReviews(Search search, int depth, int limit) {
        Session.RowReader<Review.Found> reader =
                row -> new Review.Found(review(row), row.getString(9), row.getString(10));
        return call(Call.SEARCH_REVIEWS, reader, search.by().toString(), search.routineWords(), depth, limit);
    }

    @Override
    public List<Review> productReviews(int productId, Review.Order order, int stars, int limit) {
        return call(
                Call.PRODUCT_REVIEWS,
                JdbcStore::review,
                known(productId),
                order.name().toLowerCase(Locale.ROOT),
                stars,
                limit);
    }

    @Override
    public long newReview(long customerId, int productId, int stars, String summary, String text) {
        return referring(
                "customer",
                customerId,
                Call.NEW_REVIEW,
                JdbcStore::id,
                customerId,
                known(productId),
                stars,
                summary,
                text);
    }

    @Override
    public long rateReview(long customerId, long reviewId, int helpfulness) {
        long id = referring("review", reviewId, Call.RATE_REVIEW, JdbcStore::id, customerId, reviewId, helpfulness);
        if (id == 0) {
            throw new UnknownIdException("customer", customerId);
        }
        return id;
    }

    @Override
    public Optional<Receipt> purchase(long customerId, List<CartLine> cart) {
        if (cart.isEmpty() || cart.size() > Limits.CART_LINES) {
            throw new IllegalArgumentException("A cart has 1 to " + Limits.CART_LINES + " lines, not " + cart.size());
        }
        StringBuilder json = new StringBuilder();
        for (CartLine line : cart) {
            json.append(json.isEmpty() ? "[[" : ",[")
                    .append(known(line.productId()))
                    .append(',')
                    .append(line.quantity())
                    .append(']');
        }
        Session.RowReader<Receipt> reader =
                row -> new Receipt(row.getLong(1), row.getBigDecimal(2), row.getBigDecimal(3));
        Receipt receipt = referring(
                "customer",
                customerId,
                Call.PURCHASE,
                reader,
                customerId,
                json.append(']').toString());
        return receipt.orderId() == 0 ? Optional.empty() : Optional.of(receipt);
    }

    @Override
    public void close() {
        try {
            for (PreparedStatement statement : statements.values()) {
                statement.close();
            }
        } catch (SQLException e) {
            throw session.database().explain("Closing a statement", e);
        }
    }

    /** Products are numbered without gaps, and no call adds one. */
    private int known(int productId) {
        if (productId < 1 || productId > products) {
            throw new UnknownIdException("product", productId);
        }
        return productId;
    }

    /** Makes a call whose only foreign key that can fail is the one to the given parent. */
    private <T> T referring(String parent, long id, Call call, Session.RowReader<T> reader, Object... arguments) {
        try {
            return call(call, reader, arguments).get(0);
        } catch (StoreException e) {
            throw e.failure() == Failure.MISSING_PARENT ? new UnknownIdException(parent, id) : e;
        }
    }

    private <T> List<T> call(Call call, Session.RowReader<T> reader, Object... arguments) {
        try {
            PreparedStatement statement = statements.get(call);
            if (statement == null) {
                statement = session.connection()
                        .prepareStatement(session.engine().callSql(call.routine(store), arguments.length));
                statements.put(call, statement);
            }
            return Session.rows(statement, reader, arguments);
        } catch (SQLException e) {
            throw session.database().explain("The call " + call, e);
        }
    }

    private static Long id(ResultSet row) throws SQLException {
        return row.getLong(1);
    }

    static Product product(ResultSet row) throws SQLException {
        return new Product(row.getInt(1), row.getString(2), row.getString(3), row.getBigDecimal(4));
    }

    private static Review review(ResultSet row) throws SQLException {
        return new Review(
                row.getLong(1),
                row.getInt(2),
                row.getObject(3, LocalDate.class),
                row.getInt(4),
                row.getLong(5),
                row.getString(6),
                row.getString(7),
                row.getLong(8));
    }
}
