package dvdstore.store.internal;

import dvdstore.store.JdbcStore;
import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.Store;
import dvdstore.store.StoreInfo;

/** A database that {@code ds load} built. */
record LoadedStores(Manifest manifest) implements Stores {
    @Override
    public Lookups lookups() {
        return Lookups.OURS;
    }

    @Override
    public long earlierOrders(Session session) {
        return lookups().ordersAbove(session, manifest.stores(), manifest.size().orders());
    }

    @Override
    public StoreInfo describe(Session session) {
        return StoreInfo.read(session);
    }

    @Override
    public Stores refresh(Session session) {
        return new LoadedStores(Manifest.of(Manifest.readEntries(session)));
    }

    @Override
    public Store open(Session session, int store) {
        return new JdbcStore(session, store, manifest.size());
    }
}
