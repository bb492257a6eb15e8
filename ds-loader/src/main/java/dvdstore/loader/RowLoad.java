package dvdstore.loader;

import dvdstore.loader.rows.RowGenerator;
import dvdstore.loader.rows.Slice;
import dvdstore.loader.rows.TableRows;
import dvdstore.store.Session;
import dvdstore.store.Shard;
import dvdstore.store.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The first phase of a load: the rows that this shard has not loaded yet. */
final class RowLoad {
    /** An interruption costs a whole table's transaction, so that is kept to a few minutes. */
    private static final long LARGEST_WHOLE_TABLE = 5L << 30;

    private final Design design;
    private final Loader.Options options;
    private final Progress progress;
    private final Dialect dialect;
    private final BulkWriter writer;
    private final Chunks chunks;
    private final AtomicInteger busy = new AtomicInteger();
    private final Set<String> indexed = ConcurrentHashMap.newKeySet();

    RowLoad(Session control, Design design, Loader.Options options, Progress progress) {
        this.design = design;
        this.options = options;
        this.progress = progress;
        dialect = Dialect.of(control.engine());
        writer = dialect.bulkWriter(control);
        chunks = new Chunks(control, design);
    }

    /** Gives the tables that have their keys too. */
    Set<String> run(Workers workers) {
        long done = chunks.of(options.shard())
                .filter(chunks::isIn)
                .mapToLong(this::bytes)
                .sum();
        long total = chunks.of(options.shard()).mapToLong(this::bytes).sum();
        if (done > 0) {
            progress.note("Resuming: " + done * 100 / total + "% of the rows are loaded.");
        }
        progress.phase("rows (1/4)", done, total);
        Map<String, List<Chunks.Chunk>> whole = wholeTables(total - done);
        Stream<Consumer<Session>> tables = whole.values().stream()
                .sorted(Comparator.comparingLong(table -> -bytes(table)))
                .map(table -> session -> loadWhole(session, table));
        Stream<Consumer<Session>> rest = chunks.of(options.shard())
                .filter(chunk -> !chunks.isIn(chunk) && !whole.containsKey(chunk.tableName()))
                .map(chunk -> session -> load(session, chunk));
        workers.run(Stream.concat(tables, rest).iterator(), (session, task) -> {
            busy.incrementAndGet();
            task.accept(session);
            busy.decrementAndGet();
        });
        return indexed;
    }

    /** Only one thread can load such a table, so it must not be much more than one thread's share. */
    private Map<String, List<Chunks.Chunk>> wholeTables(long bytesLeft) {
        Map<String, List<Chunks.Chunk>> whole = new HashMap<>();
        if (writer.forWholeTables().isPresent() && options.shard().count() == 1) {
            long largest = Math.min(LARGEST_WHOLE_TABLE, bytesLeft / options.threads() * 5 / 4);
            chunks.of(Shard.WHOLE)
                    .filter(chunk -> bytes(chunk.rows().table()) <= largest)
                    .forEach(chunk -> whole.computeIfAbsent(chunk.tableName(), name -> new ArrayList<>())
                            .add(chunk));
            whole.values().removeIf(table -> table.stream().anyMatch(chunks::isIn));
        }
        return whole;
    }

    private void loadWhole(Session session, List<Chunks.Chunk> table) {
        TableRows rows = table.get(0).rows();
        long step = rows.keysPerChunk();
        RowGenerator reporting = (key, out) -> {
            rows.generator().write(key, out);
            if (key % step == 0 && key < rows.keys()) {
                progress.advance(bytes(table.get((int) (key / step) - 1)));
            }
        };
        Slice all = new TableRows(rows.table(), rows.keys(), rows.keysPerChunk(), reporting).slice(1, rows.keys());
        if (Chunks.load(session, writer.forWholeTables().orElseThrow(), table, all)) {
            // Sorting takes the CPU that the other threads' copying leaves idle while it waits for the log.
            Steps.buildKeys(session, design, table.get(0).tableName(), () -> 2 * busy.get() <= options.threads());
            indexed.add(table.get(0).tableName());
            progress.advance(bytes(table.get(table.size() - 1)));
        } else {
            table.forEach(chunk -> load(session, chunk));
        }
    }

    private void load(Session session, Chunks.Chunk chunk) {
        Deadlocks.retry(() -> Chunks.load(session, writer, chunk));
        progress.advance(bytes(chunk));
    }

    private long bytes(List<Chunks.Chunk> table) {
        return bytes(table.get(0).rows().table());
    }

    private long bytes(Table table) {
        return (long) (table.rows(design.size()) * dialect.diskRates(table).data());
    }

    /** About proportional to the time that it takes. */
    private long bytes(Chunks.Chunk chunk) {
        return (long) ((double) bytes(chunk.rows().table())
                * chunk.rows().keysIn(chunk.index())
                / chunk.rows().keys());
    }
}
