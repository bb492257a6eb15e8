package dvdstore.loader.rows;

import java.time.LocalDate;

/** Rows as lines of tab-separated text. */
public final class TabRows extends RowWriter {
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
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        appendDigits(date.getYear(), 4);
        append('-');
        appendDigits(date.getMonthValue(), 2);
        append('-');
        appendDigits(date.getDayOfMonth(), 2);
        append('\t');
    }

    @Override
    public void beginText() {}

    @Override
    public void endText() {
        append('\t');
    }
}
