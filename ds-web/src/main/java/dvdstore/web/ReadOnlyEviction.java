package dvdstore.web;

import com.zaxxer.hikari.SQLExceptionOverride;
import dvdstore.store.Engine;
import dvdstore.store.Failure;
import java.sql.SQLException;

/** HikariCP keeps a connection that is alive, also to a server that has become read-only. */
record ReadOnlyEviction(Engine engine, DatabaseWatch watch) implements SQLExceptionOverride {
    @java.lang.Override
    public Override adjudicate(SQLException error) {
        if (engine.classify(error) != Failure.READ_ONLY) {
            return Override.CONTINUE_EVICT;
        }
        watch.lookSoon();
        return Override.MUST_EVICT;
    }
}
