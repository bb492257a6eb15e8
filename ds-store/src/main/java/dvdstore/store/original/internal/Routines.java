package dvdstore.store.original.internal;

import dvdstore.store.Login;
import dvdstore.store.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the routines of one store are carried out. Implementations are immutable, and serve every connection. */
interface Routines {
    Optional<Login> login(Statements on, String username, String password) throws SQLException;

    /** @param arguments by name, with the optional ones */
    <T> List<T> rows(Statements on, Routine routine, Map<String, Object> arguments, Session.RowReader<T> reader)
            throws SQLException;

    /** The id of what it added, or 0 if that existed. */
    long add(Statements on, Routine routine, Map<String, Object> arguments) throws SQLException;

    /** The order's id, or 0 if stock was short. */
    long purchase(Statements on, Order order) throws SQLException;
}
