package dvdstore.store.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Product;
import dvdstore.store.SearchWords;
import dvdstore.store.ServerFacts;
import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import dvdstore.store.Store;
import dvdstore.store.StoreInfo;
import dvdstore.store.Table;
import dvdstore.store.Workload;
import dvdstore.store.original.internal.Contents;
import dvdstore.store.original.internal.OriginalDatabase;
import dvdstore.store.original.internal.OriginalLimits;
import dvdstore.store.original.internal.OriginalStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A database that DVD Store 3.5, 3 or 2.1 built. It has no manifest, so one is made up from what it holds. */
final class OriginalStores implements Stores {
    private static final int FAULTS_NAMED = 20;

    /** The first 1,000 products have every word of the titles; this many have, all but certainly, every name. */
    private static final int SAMPLE = 5_000;

    private final OriginalDatabase database;
    private final Contents contents;
    private final Manifest manifest;
    private final Lookups lookups;
    private final List<Product> firstProduct;
    private final List<Function<Session, Store>> openers;

    OriginalStores(Session session, OriginalDatabase database) {
        List<String> faults = database.faults();
        if (!faults.isEmpty()) {
            throw Problem.failed(
                    session.database() + " seems to be a database of " + database.version() + ", and cannot be driven: "
                            + faults.stream().limit(FAULTS_NAMED).collect(joining("; "))
                            + (faults.size() > FAULTS_NAMED ? "; and more, which ds check lists." : "."),
                    "Create them as DVD Store's build scripts do, and let this user execute the routines.");
        }
        this.database = database;
        contents = Contents.read(session, database);
        manifest = new Manifest(
                contents.size(), contents.workload(), database.stores(), 0, true, "", "", Manifest.State.READY);
        lookups = new Lookups(database::table);
        firstProduct = lookups.firstProducts(session, 1);
        openers = IntStream.rangeClosed(1, database.stores())
                .mapToObj(store -> OriginalStore.opener(session.engine(), database, contents, store))
                .toList();
    }

    @Override
    public Manifest manifest() {
        return manifest;
    }

    @Override
    public Lookups lookups() {
        return lookups;
    }

    @Override
    public long earlierOrders(Session session) {
        return lookups.ordersAbove(session, manifest.stores(), contents.orders());
    }

    @Override
    public StoreInfo describe(Session session) {
        SearchWords words = SearchWords.of(lookups.firstProducts(session, SAMPLE));
        if (!words.isUsable()) {
            throw Problem.failed(
                    "The products of " + session.database() + " have no titles and actors of two words to search for.",
                    "Load them as DVD Store's scripts do.");
        }
        // DVD Store's driver draws both words of a title from all of them, also for a store that has few such titles.
        return new StoreInfo(
                entries(),
                new SearchWords(words.titleSecond(), words.titleSecond(), words.firstNames(), words.lastNames()),
                facts(session),
                Map.of());
    }

    /** A load that replaces the tables has other products. */
    @Override
    public Stores refresh(Session session) {
        return lookups.firstProducts(session, 1).equals(firstProduct) ? this : Stores.recognise(session);
    }

    @Override
    public Store open(Session session, int store) {
        return openers.get(store - 1).apply(session);
    }

    private Map<String, Object> entries() {
        Map<String, Object> entries = new LinkedHashMap<>(manifest.entries());
        entries.keySet().removeIf(name -> name.startsWith("rows."));
        entries.put(Schemas.KEY, database.version().toString());
        entries.put(Schemas.CALLS, database.takesPlainSql() ? "plain SQL" : "routines");
        if (manifest.workload() == Workload.DS3 && !database.takesSearchDepth()) {
            entries.put(Schemas.FIXED_SEARCH_DEPTH, OriginalLimits.FIXED_SEARCH_DEPTH);
        }
        entries.put("rows." + Table.CUSTOMERS, contents.customers());
        entries.put("rows." + Table.PRODUCTS, contents.products());
        entries.put("rows." + Table.ORDERS, contents.orders());
        return entries;
    }

    private static ServerFacts facts(Session session) {
        ServerFacts facts = ServerFacts.read(session);
        Map<String, String> settings = new TreeMap<>(facts.settings());
        SqlScript.read(session.engine(), "original").steps().stream()
                .filter(step -> step.name().equals("settings"))
                .forEach(step -> settings.putAll(session.pairs(step.sql())));
        return new ServerFacts(facts.engine(), facts.version(), settings, facts.notDurable());
    }
}
