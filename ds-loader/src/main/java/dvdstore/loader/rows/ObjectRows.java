package dvdstore.loader.rows;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Rows as arrays of JDBC values, for the paths that cannot take bytes. */
public final class ObjectRows extends RowWriter {
    private static final int BATCH = 1_000;

    private final List<Object[]> batch = new ArrayList<>();
    private final List<Object> row = new ArrayList<>();

    /** The rows since the last {@link #clear}. */
    public List<Object[]> batch() {
        return batch;
    }

    @Override
    public void endRow() {
        batch.add(row.toArray());
        row.clear();
    }

    @Override
    public void small(int value) {
        row.add((short) value);
    }

    @Override
    public void integer(int value) {
        row.add(value);
    }

    @Override
    public void bigint(long value) {
        row.add(value);
    }

    @Override
    public void money(long cents) {
        row.add(BigDecimal.valueOf(cents, 2));
    }

    @Override
    public void date(int epochDay) {
        row.add(java.sql.Date.valueOf(LocalDate.ofEpochDay(epochDay)));
    }

    @Override
    public void beginText() {
        size = 0;
    }

    @Override
    public void endText() {
        row.add(new String(buffer, 0, size, US_ASCII));
    }

    @Override
    public boolean isFull() {
        return batch.size() >= BATCH;
    }

    @Override
    public void clear() {
        batch.clear();
    }
}
