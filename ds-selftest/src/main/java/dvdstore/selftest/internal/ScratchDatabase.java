package dvdstore.selftest.internal;

import dvdstore.store.Database;
import dvdstore.store.Failure;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import dvdstore.store.StoreException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The database that a self-test may fill and drop: a new one, or an empty one that someone has made for it. */
final class ScratchDatabase {
    private final Database database;
    private final String name;
    private final boolean existed;

    ScratchDatabase(Database server, String name) {
        if (!name.matches("[a-z][a-z0-9_]{0,59}")) {
            throw Problem.usage(
                    "--scratch takes small letters, digits and _, not '" + name + "'.",
                    "Give a name such as ds_selftest.");
        }
        this.database = server.sibling(name);
        this.name = name;
        this.existed = exists();
        if (existed) {
            try (Session session = database.open()) {
                if (!session.objects().isEmpty()) {
                    throw Problem.failed(
                            "The database " + name
                                    + " is not empty, and the self-test would change it. Nothing was changed.",
                            "Give --scratch another name. If a self-test that was killed left it behind: DROP DATABASE "
                                    + name);
                }
            }
        }
    }

    Database database() {
        return database;
    }

    /** A session of the server itself, if the database is still to be created. */
    Session openAnywhere() {
        return (existed ? database : database.server()).open();
    }

    String remove() {
        if (existed) {
            try (Session session = database.open()) {
                SqlScript.read(session.engine(), "drop").steps().forEach(step -> session.execute(step.sql()));
                session.execute("DROP TABLE IF EXISTS ds_progress");
                session.execute("DROP TABLE IF EXISTS " + Manifest.TABLE);
            }
            return "Emptied the database " + name + ".";
        }
        // The server may not have noticed yet that the last connections have closed.
        for (int triesLeft = 10; ; triesLeft--) {
            try (Session server = database.server().open()) {
                server.execute("DROP DATABASE IF EXISTS " + name);
                return "Dropped the database " + name + ".";
            } catch (StoreException e) {
                if (triesLeft == 0) {
                    throw e;
                }
                LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
            }
        }
    }

    private boolean exists() {
        try {
            database.open().close();
            return true;
        } catch (StoreException e) {
            if (e.failure() != Failure.NO_DATABASE) {
                throw e;
            }
            return false;
        }
    }
}
