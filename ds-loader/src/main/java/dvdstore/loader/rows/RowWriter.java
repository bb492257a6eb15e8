package dvdstore.loader.rows;

/**
 * Takes rows, field by field, into one reused buffer. Generated text is ASCII without tabs or backslashes, and is built
 * in place between {@link #beginText} and {@link #endText}. Not thread-safe.
 */
public abstract class RowWriter {
    private static final int FULL = 64 * 1024;
    private static final int LARGEST_KEY = 16 * 1024;

    protected final byte[] buffer = new byte[FULL + LARGEST_KEY];
    protected int size;
    private long rows;

    public void beginRow() {
        rows++;
    }

    public abstract void endRow();

    public abstract void small(int value);

    public abstract void integer(int value);

    public abstract void bigint(long value);

    public abstract void money(long cents);

    public abstract void date(int epochDay);

    public abstract void beginText();

    public abstract void endText();

    public final void text(byte[] text) {
        beginText();
        append(text);
        endText();
    }

    public final void append(byte[] text) {
        System.arraycopy(text, 0, buffer, size, text.length);
        size += text.length;
    }

    public final void append(char character) {
        buffer[size++] = (byte) character;
    }

    /** Appends a number that is not negative. */
    public final void appendNumber(long value) {
        int digits = 1;
        for (long limit = 10; digits < 19 && value >= limit; limit *= 10) {
            digits++;
        }
        appendDigits(value, digits);
    }

    /** Appends the last {@code digits} digits, with leading zeros. */
    public final void appendDigits(long value, int digits) {
        long rest = value;
        for (int at = size + digits - 1; at >= size; at--) {
            buffer[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        size += digits;
    }

    public boolean isFull() {
        return size >= FULL;
    }

    public void clear() {
        size = 0;
    }

    public final byte[] buffer() {
        return buffer;
    }

    public final int size() {
        return size;
    }

    /** All rows so far, also those that were cleared. */
    public final long rows() {
        return rows;
    }
}
