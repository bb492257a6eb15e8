package dvdstore.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file up to its last line break, since a killed run may have left half a line behind that. */
public final class WholeLines extends FilterInputStream {
    private long left;

    private WholeLines(InputStream in, long length) {
        super(in);
        left = length;
    }

    /** A file that a run had not created yet reads as empty. */
    public static InputStream open(Path file) throws IOException {
        if (!Files.exists(file)) {
            return InputStream.nullInputStream();
        }
        long length;
        try (RandomAccessFile tail = new RandomAccessFile(file.toFile(), "r")) {
            for (length = tail.length(); length > 0; length--) {
                tail.seek(length - 1);
                if (tail.read() == '\n') {
                    break;
                }
            }
        }
        return new WholeLines(Files.newInputStream(file), length);
    }

    public static BufferedReader reader(Path file) throws IOException {
        return new BufferedReader(new InputStreamReader(open(file), UTF_8));
    }

    @Override
    public int read() throws IOException {
        return left-- > 0 ? in.read() : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = left > 0 ? in.read(into, offset, (int) Math.min(length, left)) : -1;
        left -= Math.max(0, count);
        return count;
    }
}
