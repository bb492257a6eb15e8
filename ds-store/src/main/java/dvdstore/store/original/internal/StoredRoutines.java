package dvdstore.store.original.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.store.CartLine;
import dvdstore.store.Engine;
import dvdstore.store.Login;
import dvdstore.store.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Calls the database's own routines, with the parameters that its catalogue declares. */
final class StoredRoutines implements Routines {
    private static final String ID_VARIABLE = "@ds_id";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\?");

    /** RAISE EXCEPTION, with which 2.1 on PostgreSQL reports short stock. */
    private static final String RAISED = "P0001";

    /** In place of a title, where a login on PostgreSQL has no history. */
    private static final String NO_HISTORY = "None";

    private record Callable(String sql, List<Signature.Parameter> inputs, boolean hasOut, boolean givesCursors) {
        static Callable of(Engine engine, Signature routine) {
            var parameters = routine.parameters().iterator();
            String sql = PLACEHOLDER
                    .matcher(engine.callSql(routine.name(), routine.parameters().size()))
                    .replaceAll(mark -> parameters.next().isOut() ? ID_VARIABLE : "?");
            List<Signature.Parameter> inputs =
                    routine.parameters().stream().filter(each -> !each.isOut()).toList();
            return new Callable(
                    sql, inputs, inputs.size() < routine.parameters().size(), routine.givesCursors());
        }

        List<Object> bind(Map<String, Object> arguments) {
            return inputs.stream()
                    .map(input -> typed(input, requireNonNull(arguments.get(input.name()), input.name())))
                    .toList();
        }
    }

    private final Map<Routine, Callable> callables = new EnumMap<>(Routine.class);

    /** @param database one without faults */
    StoredRoutines(Engine engine, OriginalDatabase database, int store) {
        for (Routine routine : Routine.values()) {
            database.signature(routine, store)
                    .filter(found -> !found.parameters().isEmpty())
                    .ifPresent(found -> callables.put(routine, Callable.of(engine, found)));
        }
    }

    @Override
    public Optional<Login> login(Statements on, String username, String password) throws SQLException {
        Callable login = callable(Routine.LOGIN);
        List<Object> arguments = login.bind(Map.of("username_in", username, "password_in", password));
        List<Long> ids = new ArrayList<>();
        List<Login.Purchase> history = new ArrayList<>();
        if (login.givesCursors) {
            on.inTransaction(() -> on.rows(login.sql, arguments, row -> {
                try (ResultSet cursor = (ResultSet) row.getObject(1)) {
                    readLogin(cursor, ids, history);
                }
                return true;
            }));
        } else {
            on.run(login.sql, arguments, rows -> readLogin(rows, ids, history));
        }
        return ids.stream().findFirst().filter(id -> id > 0).map(id -> new Login(id, history));
    }

    /** The id and the history come as two results of one and three columns, or as one of four. */
    private static void readLogin(ResultSet rows, List<Long> ids, List<Login.Purchase> history) throws SQLException {
        int columns = rows.getMetaData().getColumnCount();
        while (rows.next()) {
            if (columns != 3) {
                ids.add(rows.getLong(1));
            }
            if (columns >= 3) {
                Login.Purchase bought = new Login.Purchase(
                        rows.getString(columns - 2), rows.getString(columns - 1), rows.getString(columns));
                if (!NO_HISTORY.equals(bought.title())) {
                    history.add(bought);
                }
            }
        }
    }

    @Override
    public <T> List<T> rows(Statements on, Routine routine, Map<String, Object> arguments, Session.RowReader<T> reader)
            throws SQLException {
        Callable callable = callable(routine);
        return on.rows(callable.sql, callable.bind(arguments), reader);
    }

    @Override
    public long add(Statements on, Routine routine, Map<String, Object> arguments) throws SQLException {
        Callable callable = callable(routine);
        if (!callable.hasOut) {
            return on.number(callable.sql, callable.bind(arguments));
        }
        on.run(callable.sql, callable.bind(arguments));
        return on.number("SELECT " + ID_VARIABLE, List.of());
    }

    @Override
    public long purchase(Statements on, Order order) throws SQLException {
        Map<String, Object> arguments = new HashMap<>(Map.of(
                "customerid_in", order.customerId(),
                "number_items", order.cart().size(),
                "netamount_in", order.net(),
                "taxamount_in", order.tax(),
                "totalamount_in", order.total()));
        for (int i = 0; i < OriginalLimits.CART_LINES; i++) {
            CartLine line = i < order.cart().size() ? order.cart().get(i) : new CartLine(0, 0);
            arguments.put("prod_id_in" + i, line.productId());
            arguments.put("qty_in" + i, line.quantity());
        }
        try {
            return add(on, Routine.PURCHASE, arguments);
        } catch (SQLException e) {
            if (RAISED.equals(e.getSQLState())) {
                return 0;
            }
            throw e;
        }
    }

    private Callable callable(Routine routine) {
        return requireNonNull(callables.get(routine), routine.toString());
    }

    /** PostgreSQL finds a function by the types of its arguments, and does not narrow them. */
    private static Object typed(Signature.Parameter parameter, Object value) {
        if (value instanceof Integer number && parameter.type().equals("smallint")) {
            return number.shortValue();
        }
        if (value instanceof String zip && !parameter.isText()) {
            OriginalLimits.require(zip.matches("[0-9]*"), "only digits as a zip code on this engine");
            return Integer.parseInt("0" + zip);
        }
        return value;
    }
}
