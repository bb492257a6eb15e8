package dvdstore.store.original.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dvdstore.store.CartLine;
import dvdstore.store.Engine;
import dvdstore.store.Login;
import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Sends the statements of {@code original.sql} for the routines that a database lacks, as DVD Store's MySQL driver sends its own. */
final class PlainSql implements Routines {
    private static final Pattern NAMED_PARAMETER = Pattern.compile(":(\\w+)");
    private static final Pattern COMMENT = Pattern.compile("(?m)^--.*\\R");

    private record Statement(String sql, List<String> names) {
        static Statement of(String text) {
            return new Statement(
                    NAMED_PARAMETER.matcher(text).replaceAll("?"),
                    NAMED_PARAMETER
                            .matcher(text)
                            .results()
                            .map(name -> name.group(1))
                            .toList());
        }
    }

    private final StoredRoutines stored;
    private final Map<String, Statement> statements;

    PlainSql(Engine engine, OriginalDatabase database, int store) {
        stored = new StoredRoutines(engine, database, store);
        statements = SqlScript.read(engine, "original").steps().stream()
                .collect(toMap(
                        SqlScript.Step::name,
                        step -> Statement.of(
                                database.rename(COMMENT.matcher(step.sql()).replaceAll(""), store))));
    }

    @Override
    public Optional<Login> login(Statements on, String username, String password) throws SQLException {
        List<Long> ids = on.rows(sql("find_customer"), List.of(username, password), row -> row.getLong(1));
        if (ids.isEmpty()) {
            return Optional.empty();
        }
        List<Login.Purchase> history = new ArrayList<>();
        for (int product : on.rows(sql("latest_purchases"), List.of(ids.get(0)), row -> row.getInt(1))) {
            String related = String.join("", on.rows(sql("related_title"), List.of(product), row -> row.getString(1)));
            history.addAll(on.rows(
                    sql("describe_product"),
                    List.of(product),
                    row -> new Login.Purchase(row.getString(1), row.getString(2), related)));
        }
        return Optional.of(new Login(ids.get(0), history));
    }

    @Override
    public <T> List<T> rows(Statements on, Routine routine, Map<String, Object> arguments, Session.RowReader<T> reader)
            throws SQLException {
        Statement statement = statement(routine.toString());
        return on.rows(
                statement.sql,
                statement.names.stream()
                        .map(name -> requireNonNull(arguments.get(name), name))
                        .toList(),
                reader);
    }

    @Override
    public long add(Statements on, Routine routine, Map<String, Object> arguments) throws SQLException {
        return stored.add(on, routine, arguments);
    }

    @Override
    public long purchase(Statements on, Order order) {
        return on.inTransaction(() -> {
            on.run(sql("add_order"), List.of(order.customerId(), order.net(), order.tax(), order.total()));
            long id = on.number(sql("order_id"), List.of());
            boolean inStock = true;
            List<Object> lines = new ArrayList<>();
            List<Object> history = new ArrayList<>();
            int number = 0;
            for (CartLine line : order.cart()) {
                if (on.number(sql("stock"), List.of(line.productId())) >= line.quantity()) {
                    on.run(sql("take_stock"), List.of(line.quantity(), line.quantity(), line.productId()));
                } else {
                    inStock = false;
                }
                lines.addAll(List.of(id, ++number, line.productId(), line.quantity()));
                history.addAll(List.of(id, order.customerId(), line.productId()));
            }
            // Also for an order that will be rolled back, which costs DVD Store's driver as much.
            on.run(withRows("add_lines", number), lines);
            on.run(withRows("add_history", number), history);
            if (!inStock) {
                on.rollBack();
            }
            return inStock ? id : 0;
        });
    }

    private String withRows(String insert, int count) {
        String sql = sql(insert);
        return sql + ("," + sql.substring(sql.indexOf("VALUES") + "VALUES".length())).repeat(count - 1);
    }

    private String sql(String name) {
        return statement(name).sql;
    }

    private Statement statement(String name) {
        return requireNonNull(statements.get(name), name);
    }
}
