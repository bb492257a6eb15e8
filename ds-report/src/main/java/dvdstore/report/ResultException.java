package dvdstore.report;

import java.nio.file.Path;

/** A result, or a request about one, that cannot be used. The message says why and what to try. */
public final class ResultException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ResultException(String what, String remedy) {
        super(what + "\n" + remedy);
    }

    public ResultException(Path file, Exception cause) {
        super(
                file + " cannot be read: "
                        + String.valueOf(cause.getMessage()).lines().findFirst().orElse("")
                        + "\nIf another program changed or saved it, put back the file that ds wrote.",
                cause);
    }
}
