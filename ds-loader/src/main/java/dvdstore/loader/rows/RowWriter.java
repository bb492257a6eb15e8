package dvdstore.loader.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Takes rows, field by field, into one reused buffer. Generated text is ASCII without tabs or backslashes, and is built
 * in place between {@link #beginText} and {@link #endText}. Not thread-safe.
 */
public abstract class RowWriter {
    private static final int FULL = 64 * 1024;
    private static final int LARGEST_KEY = 16 * 1024;
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EIGHT_DIGITS = 100_000_000;
    private static final long ASCII_ZEROS = 0x3030_3030_3030_3030L;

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

    /** Appends up to eight characters with one store: the first is in the lowest byte, and unused bytes are zero. */
    final void appendPacked(long characters) {
        EIGHT_BYTES.set(buffer, size, characters);
        size += Long.BYTES - (Long.numberOfLeadingZeros(characters) >>> 3);
    }

    /** Appends a number that is not negative. */
    public final void appendNumber(long value) {
        if (value < 10) {
            append((char) ('0' + value));
        } else if (value < EIGHT_DIGITS) {
            long digits = eightDigits(value);
            appendPacked((digits | ASCII_ZEROS) >>> (Long.numberOfTrailingZeros(digits) & -Byte.SIZE));
        } else {
            appendNumber(value / EIGHT_DIGITS);
            appendDigits(value, 8);
        }
    }

    /** Appends the last {@code digits} digits, with leading zeros. */
    public final void appendDigits(long value, int digits) {
        if (digits > 8) {
            appendDigits(value / EIGHT_DIGITS, digits - 8);
        }
        if (digits > 0) {
            appendPacked((eightDigits(value % EIGHT_DIGITS) | ASCII_ZEROS) >>> (Byte.SIZE * Math.max(0, 8 - digits)));
        }
    }

    /** One digit in each byte, the first in the lowest. Each step splits all groups at once, dividing by multiplication. */
    private static long eightDigits(long value) {
        long fours = (value / 10_000) | ((value % 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
        long twos = hundreds | ((fours - 100 * hundreds) << 16);
        long tens = ((twos * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return tens | ((twos - 10 * tens) << 8);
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
