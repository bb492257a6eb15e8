package dvdstore.driver.order;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The order ids that one store of one database acknowledged. Thread-safe. */
public final class Ledger {
    private static final int COMPRESS_EVERY_SECONDS = 600;

    private final Roaring64NavigableMap ids = new Roaring64NavigableMap();
    private final List<Long> givenTwice = new ArrayList<>();

    /** The highest id that was acknowledged by each second, from which a lost order's time follows. */
    private final NavigableMap<Long, Integer> secondByHighestId = new TreeMap<>();

    private long highest;
    private int second;

    /** @param now the second of the run */
    public synchronized void add(long id, int now) {
        if (ids.contains(id)) {
            givenTwice.add(id);
        }
        ids.addLong(id);
        if (now != second && highest > 0) {
            secondByHighestId.putIfAbsent(highest, second);
        }
        // It goes over all ids so far, while the users wait.
        if (now != second && now % COMPRESS_EVERY_SECONDS == 0) {
            ids.runOptimize();
        }
        second = now;
        highest = Math.max(highest, id);
    }

    public synchronized Roaring64NavigableMap ids() {
        Roaring64NavigableMap copy = new Roaring64NavigableMap();
        copy.or(ids);
        return copy;
    }

    /** For each, the order that got the id first was lost. */
    public synchronized List<Long> givenTwice() {
        return List.copyOf(givenTwice);
    }

    /** About when an id was first acknowledged. */
    public synchronized int secondOf(long id) {
        Map.Entry<Long, Integer> reached = secondByHighestId.ceilingEntry(id);
        return reached == null ? second : reached.getValue();
    }
}
