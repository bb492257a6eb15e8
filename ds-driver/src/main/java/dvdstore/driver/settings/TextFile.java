package dvdstore.driver.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.store.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a configuration file however it was saved: UTF-8 or UTF-16, with or without a byte-order mark, or Windows' code page. */
public final class TextFile {
    private static final int LARGEST = 1 << 20;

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
            String text = decode(bytes)
                    .replace("\uFEFF", "")
                    .replaceFirst("\u001A$", "")
                    .replace('\u00A0', ' ')
                    .replaceAll("\\r+\\n|\\r", "\n");
            if (text.indexOf('\0') >= 0) {
                throw Problem.usage(file + " is not text, or mixes two encodings.", "Save it again as UTF-8.");
            }
            return text;
        } catch (IOException e) {
            throw Problem.usage(
                    file + " cannot be read: "
                            + (e instanceof NoSuchFileException ? "there is no such file" : e.getMessage()) + ".",
                    "Check the path.");
        }
    }

    /** Not juniversalchardet or ICU: they guess from statistics, and misread a short file with one accent in silence. */
    private static String decode(byte[] bytes) {
        if (bytes.length >= 2 && (bytes[1] == 0 || (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE))) {
            return new String(bytes, StandardCharsets.UTF_16LE);
        }
        if (bytes.length >= 2 && (bytes[0] == 0 || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF))) {
            return new String(bytes, StandardCharsets.UTF_16BE);
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notUtf8) {
            return new String(bytes, Charset.forName("windows-1252"));
        }
    }
}
