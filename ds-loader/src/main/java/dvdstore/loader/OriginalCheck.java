package dvdstore.loader;

import dvdstore.store.Session;
import dvdstore.store.Size;
import dvdstore.store.Table;
import dvdstore.store.Workload;
import dvdstore.store.original.internal.Contents;
import dvdstore.store.original.internal.OriginalDatabase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tests a database that DVD Store built against those invariants that its load and its routines keep. */
record OriginalCheck(Session session, OriginalDatabase database) {

    /** Its loaded amounts are random, and its routines lose sales in a race and keep parts of refused orders. */
    private static final Set<String> KEPT = Set.of(Invariant.ROW_COUNTS, "no_negative_stock", Invariant.NO_ORPHANS);

    Check.Report run(Check.Depth depth, Workers workers, Progress progress) {
        String meaning = "Every table and routine of " + database.version() + " is present, with its parameters.";
        List<Check.Result> results = new ArrayList<>(List.of(Check.ofSchema(meaning, database.faults())));
        boolean hasTables = database.missingTables().isEmpty();
        Contents contents = hasTables ? Contents.read(session, database) : new Contents(0, 0, 0);
        Size size = hasTables ? contents.size() : new Size(1);
        Workload workload = database.version().workload();
        progress.note(session.database() + " was built by " + database.version()
                + (hasTables ? ": " + database.stores() + " x " + size + "." : "."));
        Dialect dialect = Dialect.of(session.engine());
        Design design = new Design(size, workload, database.stores(), 0, true, Placement.DEFAULT);
        String notKept = database.version() + " does not keep this.";
        List<Invariant> invariants = Invariant.all(design, dialect).stream()
                .map(ours -> ours.name().equals(Invariant.ROW_COUNTS) ? rowCounts(contents, size, dialect) : ours)
                .map(ours -> KEPT.contains(ours.name()) ? ours : new Invariant(ours.name(), notKept, true, Map.of()))
                .toList();
        results.addAll(Check.test(
                database.stores(),
                database::rename,
                invariants,
                invariant -> hasTables
                        && KEPT.contains(invariant.name())
                        && !(depth == Check.Depth.QUICK && invariant.costly()),
                List.of(),
                workers,
                progress));
        return new Check.Report(results.stream().allMatch(Check.Result::ok), results, null);
    }

    /** The other tables have a random number of rows. */
    private Invariant rowCounts(Contents contents, Size size, Dialect dialect) {
        record Loaded(Table table, String key, long rows) {}
        Map<String, String> probes = new LinkedHashMap<>();
        for (Loaded loaded : List.of(
                new Loaded(Table.CUSTOMERS, "customerid", contents.customers()),
                new Loaded(Table.PRODUCTS, "prod_id", contents.products()),
                new Loaded(Table.INVENTORY, "prod_id", contents.products()),
                new Loaded(Table.ORDERS, "orderid", contents.orders()),
                new Loaded(Table.REVIEWS, "review_id", size.reviews()))) {
            if (database.version().workload().includes(loaded.table.workload())) {
                probes.put(
                        loaded.table.in(1),
                        "SELECT ABS(" + dialect.countRows() + " - " + loaded.rows + ") FROM " + loaded.table.in(1)
                                + " WHERE " + loaded.key + " <= " + loaded.rows);
            }
        }
        return new Invariant(
                Invariant.ROW_COUNTS, "Every loaded customer, product, order and review is there.", false, probes);
    }
}
