package dvdstore.store.internal;

import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.Store;
import dvdstore.store.StoreInfo;
import dvdstore.store.original.internal.OriginalDatabase;

/**
 * The stores in one database, whoever built it. Another kind of database is one more class that implements this, which
 * {@link #recognise} asks. Instances are immutable and hold no connection.
 */
public interface Stores {
    /** Refuses a database that cannot be used, and says how to make it usable. */
    static Stores recognise(Session session) {
        return OriginalDatabase.find(session)
                .<Stores>map(original -> new OriginalStores(session, original))
                .orElseGet(() -> new LoadedStores(Manifest.ready(session)));
    }

    Manifest manifest();

    Lookups lookups();

    /** The orders that runs have added to all its stores. */
    long earlierOrders(Session session);

    /** Also reads the search words and the server's settings. */
    StoreInfo describe(Session session);

    /** The same database as it is now, usable or not. Cheap enough to ask every second. */
    Stores refresh(Session session);

    /** Asks the database nothing. Stores count from 1. */
    Store open(Session session, int store);
}
