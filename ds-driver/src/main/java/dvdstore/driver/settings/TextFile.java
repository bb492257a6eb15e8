package dvdstore.driver.settings;

import com.glaforge.i18n.io.CharsetToolkit;
import dvdstore.store.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads a configuration file however it was saved: UTF-8, UTF-16 with its byte-order mark, or Windows' code page. */
public final class TextFile {
    private static final int LARGEST = 1 << 20;
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    /** The library does not look at the last bytes that it is given. */
    private static final int UNREAD_END = 6;

    private TextFile() {}

    /** Lines end in a line feed. */
    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw Problem.usage(
                        file + " is larger than the limit of 1 MB for a configuration file.",
                        "Check that it is the right file.");
            }
            // A mark can also stand in the middle, where two files were joined; an old editor ends with Ctrl-Z.
            String text = new String(
                            bytes,
                            new CharsetToolkit(Arrays.copyOf(bytes, bytes.length + UNREAD_END), WINDOWS)
                                    .guessEncoding())
                    .replace("\uFEFF", "")
                    .replaceFirst("\u001A$", "")
                    .replace('\u00A0', ' ')
                    .replaceAll("\\r+\\n|\\r", "\n");
            if (text.indexOf('\0') >= 0) {
                throw Problem.usage(
                        file + " is not text, mixes two encodings, or is UTF-16 without a byte-order mark.",
                        "Save it again as UTF-8.");
            }
            return text;
        } catch (IOException e) {
            throw Problem.usage(
                    file + " cannot be read: "
                            + (e instanceof NoSuchFileException ? "there is no such file" : e.getMessage()) + ".",
                    "Check the path.");
        }
    }
}
