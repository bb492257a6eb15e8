package dvdstore.loader.rows;

/** The rows of a range of keys, handed out a buffer at a time. Not thread-safe. */
public final class Slice {
    private final RowGenerator generator;
    private final long lastKey;
    private long nextKey;

    Slice(RowGenerator generator, long firstKey, long lastKey) {
        this.generator = generator;
        this.nextKey = firstKey;
        this.lastKey = lastKey;
    }

    /** Replaces what the writer holds with the next rows; false once there are none. */
    public boolean fill(RowWriter out) {
        out.clear();
        long before = out.rows();
        while (nextKey <= lastKey && !out.isFull()) {
            generator.write(nextKey++, out);
        }
        return out.rows() > before;
    }
}
