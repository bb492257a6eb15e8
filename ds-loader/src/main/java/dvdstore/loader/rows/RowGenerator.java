package dvdstore.loader.rows;

/** Writes the rows of one key: a customer's one row, an order's lines, a review's ratings. Thread-safe. */
@FunctionalInterface
public interface RowGenerator {
    void write(long key, RowWriter out);
}
