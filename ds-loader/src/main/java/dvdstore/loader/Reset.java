package dvdstore.loader;

import dvdstore.loader.rows.Dataset;
import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import dvdstore.store.Table;
import dvdstore.store.Workload;
import dvdstore.store.internal.UnfinishedReset;
import dvdstore.store.original.internal.OriginalDatabase;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Undoes all runs. Each step can be repeated, so an interrupted reset is finished by the next. */
public final class Reset {
    /** Ids for each transaction, which keeps the server's log small after a long run. */
    private static final int BATCH = 4_000;

    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Session session;
    private final Design design;
    private final Dataset dataset;
    private final Progress progress;
    private final UnfinishedReset unfinished;

    private Reset(Session session, Design design, Progress progress) {
        this.session = session;
        this.design = design;
        this.dataset = design.dataset();
        this.progress = progress;
        this.unfinished = new UnfinishedReset(session);
    }

    /**
     * Gives the number of orders undone, with those of the unfinished reset that it completes. Once it has connected, it
     * rides out an outage. An interrupt of the calling thread ends it.
     */
    public static long run(Database database, int threads, Progress progress) {
        Workers.requireThreads(threads);
        AtomicBoolean connected = new AtomicBoolean();
        // Kept here too, since the answer to the last commit can be lost.
        AtomicLong undone = new AtomicLong();
        return new Outages(database.writable(), PATIENCE, progress).rideOut(connected::get, (watch, retry) -> {
            try (Session session = watch.openControl(false)) {
                connected.set(true);
                Reset reset = new Reset(session, claim(session, retry, progress), progress);
                reset.begin(undone.get());
                reset.finish(new Workers(watch, session, threads, false), undone);
                return undone.get();
            }
        });
    }

    private static Design claim(Session session, boolean retry, Progress progress) {
        OriginalDatabase.find(session).ifPresent(original -> {
            throw original.refusalToReset(session);
        });
        // A load holds the lock too, and is refused in its own words.
        resettable(session);
        Lock.takeFinish(session, retry ? PATIENCE : Lock.GRACE, progress, "resetting or replacing");
        return Design.of(resettable(session));
    }

    private static Manifest resettable(Session session) {
        Manifest manifest = Manifest.loaded(session);
        return manifest.state() == Manifest.State.RESETTING ? manifest : Manifest.ready(session);
    }

    private void begin(long undoneBefore) {
        new ResetPreflight(session, design).run();
        boolean resumes = Manifest.loaded(session).state() == Manifest.State.RESETTING;
        long undone = resumes ? unfinished.undone() : undoneBefore;
        if (!resumes) {
            Drivers.of(session, design, progress).shutOut(Manifest.State.RESETTING);
        }
        session.inTransaction(() -> {
            unfinished.forget();
            unfinished.setUndone(undone);
        });
    }

    private void finish(Workers workers, AtomicLong undone) {
        try {
            design.storeNumbers().forEach(this::resetStore);
            new Steps(session, design, workers, progress).run("statistics", Schema.Part.FINISH);
        } catch (StoreException e) {
            if (!e.failure().isPassing()) {
                recordFailure(e);
            }
            throw e;
        }
        if (isNeeded(session, design)) {
            throw stillInUse(session.database());
        }
        undone.set(unfinished.undone());
        session.inTransaction(() -> {
            Manifest.setState(session, Manifest.State.READY);
            unfinished.forget();
        });
    }

    /** So that a run or a check does not advise the same reset again. */
    private void recordFailure(StoreException failure) {
        try {
            unfinished.setFailure(failure.summary());
        } catch (StoreException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
    }

    static boolean isNeeded(Session session, Design design) {
        return design.storeNumbers()
                .anyMatch(store -> design.dataset().boundaries(design.workload()).stream()
                        .filter(boundary -> boundary.table().hasPrimaryKey())
                        .anyMatch(boundary -> hasRowsAbove(session, boundary, store)));
    }

    static boolean hasRowsAbove(Session session, Dataset.Boundary boundary, int store) {
        return highest(session, boundary, store, Long.MAX_VALUE) > boundary.lastLoaded();
    }

    private void resetStore(int store) {
        if (design.workload() == Workload.DS3) {
            session.update("DELETE FROM " + Table.MEMBERSHIP.in(store) + " WHERE customerid % " + Dataset.MEMBER_EVERY
                    + " <> 0 OR customerid > " + design.size().customers());
        }
        for (Dataset.Boundary boundary : dataset.boundaries(design.workload())) {
            if (boundary.table().hasPrimaryKey()) {
                removeAbove(boundary, store);
            }
        }
        session.update("DELETE FROM " + Table.REORDER.in(store));
    }

    private void removeAbove(Dataset.Boundary boundary, int store) {
        long high = highest(session, boundary, store, Long.MAX_VALUE);
        progress.phase(boundary.table().in(store), 0, Math.max(0, high - boundary.lastLoaded()));
        // A reset that fails starts again with a new set, so a product whose transaction was lost is not passed over.
        BitSet restored = new BitSet();
        AtomicLong linesLeft = new AtomicLong(boundary.table() == Table.ORDERLINES ? rowsAbove(boundary, store) : 0);
        while (high > boundary.lastLoaded()) {
            long low = Math.max(boundary.lastLoaded(), high - BATCH);
            String range = " WHERE " + boundary.column() + " > " + low + " AND " + boundary.column() + " <= " + high;
            session.inTransaction(() -> {
                if (boundary.table() == Table.ORDERLINES) {
                    linesLeft.addAndGet(-removeLines(store, range, restored));
                    return;
                }
                if (boundary.table() == Table.ORDERS) {
                    removeHistory(store, range);
                }
                session.update("DELETE FROM " + boundary.table().in(store) + range);
            });
            progress.advance(high - low);
            high = highest(session, boundary, store, low);
        }
        if (linesLeft.get() < 0) {
            // A late purchase may have changed a product that was already restored.
            session.inTransaction(() -> restore(store, restored.stream().toArray()));
        }
    }

    /** The lines say which products to put right, so no line goes before its product is restored. */
    private int removeLines(int store, String range, BitSet restored) {
        List<Integer> sold =
                session.list("SELECT prod_id FROM " + Table.ORDERLINES.in(store) + range, row -> row.getInt(1));
        int[] products = sold.stream()
                .mapToInt(id -> id)
                .filter(id -> id > 0 && !restored.get(id))
                .distinct()
                .sorted()
                .toArray();
        restore(store, products);
        IntStream.of(products).forEach(restored::set);
        if (session.update("DELETE FROM " + Table.ORDERLINES.in(store) + range) != sold.size()) {
            throw stillInUse(session.database());
        }
        return sold.size();
    }

    private void restore(int store, int[] products) {
        // Working out a product's sales takes 1,080 steps in a large store, longer than its update.
        session.batch(
                "UPDATE " + Table.INVENTORY.in(store) + " SET quan_in_stock = ?, sales = ? WHERE prod_id = ?",
                IntStream.of(products)
                        .parallel()
                        .mapToObj(id -> new Object[] {dataset.stock(id), dataset.sales(id), id})
                        .toList());
    }

    private long rowsAbove(Dataset.Boundary boundary, int store) {
        return session.number(
                "SELECT COUNT(*) FROM " + boundary.table().in(store) + " WHERE " + boundary.column() + " > ?",
                boundary.lastLoaded());
    }

    private static Problem stillInUse(Database database) {
        return Problem.failed(
                "Rows were added to " + database + " during the reset.",
                "Stop the run that is using it, then reset again.");
    }

    /** History is indexed by customer alone, so each order's rows are found through theirs. */
    private void removeHistory(int store, String orderRange) {
        List<Object[]> orders =
                session.list("SELECT customerid, orderid FROM " + Table.ORDERS.in(store) + orderRange, row ->
                        new Object[] {row.getLong(1), row.getLong(2)});
        unfinished.setUndone(unfinished.undone() + orders.size());
        session.batch("DELETE FROM " + Table.CUST_HIST.in(store) + " WHERE customerid = ? AND orderid = ?", orders);
    }

    private static long highest(Session session, Dataset.Boundary boundary, int store, long atMost) {
        return session.number(
                "SELECT MAX(" + boundary.column() + ") FROM " + boundary.table().in(store) + " WHERE "
                        + boundary.column() + " <= ?",
                atMost);
    }
}
