package dvdstore.loader;

import dvdstore.loader.rows.Dataset;
import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.Table;
import dvdstore.store.Workload;
import dvdstore.store.original.internal.OriginalDatabase;
import java.util.List;

/** Undoes all runs. Each step can be repeated, so an interrupted reset is finished by the next. */
public final class Reset {
    /** Ids for each transaction, which keeps the server's log small after a long run. */
    private static final int BATCH = 4_000;

    private final Session session;
    private final Design design;
    private final Dataset dataset;
    private final Progress progress;
    private long undone;

    private Reset(Session session, Design design, Progress progress) {
        this.session = session;
        this.design = design;
        this.dataset = design.dataset();
        this.progress = progress;
    }

    /** Gives the number of orders undone. */
    public static long run(Database database, int threads, Progress progress) {
        Workers.requireThreads(threads);
        try (Session session = Dialect.open(database.writable(), false)) {
            OriginalDatabase.find(session).ifPresent(original -> {
                throw original.refusalToReset(session);
            });
            Manifest manifest = Manifest.loaded(session);
            Design design =
                    Design.of(manifest.state() == Manifest.State.RESETTING ? manifest : Manifest.ready(session));
            if (Lock.take(session, Lock.FINISH, Lock.GRACE).isEmpty()) {
                throw Problem.failed("Another ds is already resetting " + database + ".", "Let it finish.");
            }
            Manifest.setState(session, Manifest.State.RESETTING);
            Reset reset = new Reset(session, design, progress);
            design.storeNumbers().forEach(reset::resetStore);
            new Steps(session, design, new Workers(session, threads, false), progress)
                    .run("statistics", Schema.Part.FINISH);
            if (isNeeded(session, design)) {
                throw stillInUse(database);
            }
            Manifest.setState(session, Manifest.State.READY);
            return reset.undone;
        }
    }

    static boolean isNeeded(Session session, Design design) {
        return design.storeNumbers()
                .anyMatch(store -> design.dataset().boundaries(design.workload()).stream()
                        .filter(boundary -> boundary.table().hasPrimaryKey())
                        .anyMatch(
                                boundary -> highest(session, boundary, store, Long.MAX_VALUE) > boundary.lastLoaded()));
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
        while (high > boundary.lastLoaded()) {
            long low = Math.max(boundary.lastLoaded(), high - BATCH);
            String range = " WHERE " + boundary.column() + " > " + low + " AND " + boundary.column() + " <= " + high;
            session.inTransaction(() -> {
                if (boundary.table() == Table.ORDERLINES) {
                    removeLines(store, range);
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
    }

    /** The lines say which products to put right, so a line goes only in the transaction that restores its product. */
    private void removeLines(int store, String range) {
        List<Integer> sold =
                session.list("SELECT prod_id FROM " + Table.ORDERLINES.in(store) + range, row -> row.getInt(1));
        session.batch(
                "UPDATE " + Table.INVENTORY.in(store) + " SET quan_in_stock = ?, sales = ? WHERE prod_id = ?",
                sold.stream()
                        .distinct()
                        .sorted()
                        .map(id -> new Object[] {dataset.stock(id), dataset.sales(id), id})
                        .toList());
        if (session.update("DELETE FROM " + Table.ORDERLINES.in(store) + range) != sold.size()) {
            throw stillInUse(session.database());
        }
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
        undone += orders.size();
        session.batch("DELETE FROM " + Table.CUST_HIST.in(store) + " WHERE customerid = ? AND orderid = ?", orders);
    }

    private static long highest(Session session, Dataset.Boundary boundary, int store, long atMost) {
        return session.number(
                "SELECT MAX(" + boundary.column() + ") FROM " + boundary.table().in(store) + " WHERE "
                        + boundary.column() + " <= ?",
                atMost);
    }
}
