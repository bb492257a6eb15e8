package dvdstore.loader.rows;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.LocalDate;

/** Rows as lines of tab-separated text. */
public final class TabRows extends RowWriter {
    private int lastDay = Integer.MIN_VALUE;
    private byte[] lastDate = new byte[0];

    @Override
    public void endRow() {
        buffer[size - 1] = '\n';
    }

    @Override
    public void small(int value) {
        bigint(value);
    }

    @Override
    public void integer(int value) {
        bigint(value);
    }

    @Override
    public void bigint(long value) {
        appendNumber(value);
        append('\t');
    }

    @Override
    public void money(long cents) {
        appendNumber(cents / 100);
        append('.');
        appendDigits(cents, 2);
        append('\t');
    }

    @Override
    public void date(int epochDay) {
        if (epochDay != lastDay) {
            lastDay = epochDay;
            lastDate = LocalDate.ofEpochDay(epochDay).toString().getBytes(US_ASCII);
        }
        text(lastDate);
    }

    @Override
    public void beginText() {}

    @Override
    public void endText() {
        append('\t');
    }
}
