package dvdstore.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dvdstore.loader.BulkWriter;
import dvdstore.loader.Design;
import dvdstore.loader.Dialect;
import dvdstore.loader.Schema;
import dvdstore.loader.rows.Dataset;
import dvdstore.loader.rows.Slice;
import dvdstore.loader.rows.TabRows;
import dvdstore.loader.rows.TableRows;
import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A store that is too large to load, made to look like an interrupted load. What {@code ds load} has left to do is the
 * whole catalogue, the first and last chunk of each other table, and the keys. The rows that those refer to are there
 * already, and so are all the reviews that the measured searches look at.
 */
final class SlicedStore {
    /** So many of the first products give their title's second word, and their actor's last name, to the searches. */
    private static final int SEARCHES = 20;

    /** Far enough for 500 reviews of any word. */
    private static final int SEARCHED_PRODUCTS = 32_767;

    private static final int TITLE = 2;
    private static final int ACTOR = 3;

    final List<String> titleWords;
    final List<String> lastNames;
    private final Design design;
    private final Dataset dataset;
    private final BitSet searched = new BitSet();

    SlicedStore(Design design) {
        this.design = design;
        dataset = design.dataset();
        List<String[]> products = new ArrayList<>();
        TabRows out = new TabRows();
        for (Slice slice = dataset.of(Table.PRODUCTS).slice(1, SEARCHED_PRODUCTS); slice.fill(out); ) {
            new String(out.buffer(), 0, out.size(), US_ASCII).lines().forEach(row -> products.add(row.split("\t", -1)));
        }
        titleWords = searchedWords(products, TITLE);
        lastNames = searchedWords(products, ACTOR);
    }

    /** Those whose reviews are all there. */
    int[] searchedProducts() {
        return searched.stream().toArray();
    }

    /** Gives the number of chunks that are recorded as loaded. */
    int begin(Database database, int revision) {
        Dialect dialect = Dialect.of(database.engine());
        try (Session session = Dialect.open(database.with(dialect.loaderProperties()), true)) {
            Schema schema = new Schema(session.engine(), design);
            schema.steps(Schema.Part.CONTROL).forEach(step -> session.execute(step.sql()));
            schema.steps(Schema.Part.TABLES).forEach(step -> session.execute(step.sql()));
            String id = UUID.randomUUID().toString();
            Manifest.State loading = Manifest.State.LOADING;
            new Manifest(design.size(), design.workload(), 1, design.seed(), true, "", id, loading, revision)
                    .insert(session);

            long[] reviews = LongStream.rangeClosed(1, design.size().reviews())
                    .filter(review -> searched.get(dataset.reviewed(review)))
                    .toArray();
            addInner(session, Table.REVIEWS, LongStream.of(reviews));
            addInner(session, Table.REVIEWS_HELPFULNESS, LongStream.of(reviews));
            addInner(session, Table.CUSTOMERS, referredCustomers(LongStream.of(reviews)));

            List<Object[]> chunks = new ArrayList<>();
            for (Table table : List.of(Table.values())) {
                if (table != Table.PRODUCTS && table != Table.INVENTORY) {
                    IntStream.range(1, dataset.of(table).chunks() - 1)
                            .forEach(chunk -> chunks.add(new Object[] {table.in(1), chunk}));
                }
            }
            session.inTransaction(
                    () -> session.batch("INSERT INTO ds_progress (work_name, chunk) VALUES (?, ?)", chunks));
            return chunks.size();
        }
    }

    private List<String> searchedWords(List<String[]> products, int column) {
        List<String> words = products.stream()
                .map(product -> product[column].split(" ", -1)[1])
                .distinct()
                .limit(SEARCHES)
                .toList();
        for (String[] product : products) {
            if (words.contains(product[column].split(" ", -1)[1])) {
                searched.set(Integer.parseInt(product[0]));
            }
        }
        return words;
    }

    private LongStream referredCustomers(LongStream searchedReviews) {
        TabRows out = new TabRows();
        LongStream reviewers = LongStream.concat(searchedReviews, outerKeys(Table.REVIEWS))
                .map(review -> {
                    dataset.of(Table.REVIEWS).slice(review, review).fill(out);
                    return Long.parseLong(new String(out.buffer(), 0, out.size(), US_ASCII).split("\t", -1)[4]);
                });
        LongStream buyers = outerKeys(Table.ORDERS).map(dataset::buyer);
        LongStream members = outerKeys(Table.MEMBERSHIP).map(member -> member * Dataset.MEMBER_EVERY);
        return LongStream.concat(reviewers, LongStream.concat(buyers, members));
    }

    /** Of the first and the last chunk. */
    private LongStream outerKeys(Table table) {
        TableRows rows = dataset.of(table);
        return LongStream.concat(
                LongStream.rangeClosed(1, rows.keysIn(0)),
                LongStream.rangeClosed(rows.keys() - rows.keysIn(rows.chunks() - 1) + 1, rows.keys()));
    }

    /** Loads those of the keys that are not left to {@code ds load}. */
    private void addInner(Session session, Table table, LongStream wanted) {
        TableRows rows = dataset.of(table);
        LongPredicate isInner = key -> key > rows.keysPerChunk() && (key - 1) / rows.keysPerChunk() < rows.chunks() - 1;
        long[] keys = wanted.filter(isInner).sorted().distinct().toArray();
        Slice slice = new TableRows(
                        table, keys.length, 1, (index, out) -> rows.generator().write(keys[(int) index - 1], out))
                .slice(1, keys.length);
        BulkWriter writer = Dialect.of(session.engine()).bulkWriter(session);
        session.inTransaction(() -> writer.write(session, table, 1, slice));
    }
}
