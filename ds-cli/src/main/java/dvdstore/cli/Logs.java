package dvdstore.cli;

import dvdstore.store.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** What the libraries log: warnings as single lines, and never a password. */
final class Logs {
    /** These log errors that also reach us as exceptions, which get a better message. */
    private static final List<Logger> QUIET = Stream.of(
                    "org.postgresql",
                    "org.mariadb",
                    "com.microsoft",
                    "io.zonky",
                    "oshi",
                    "com.zaxxer",
                    "org.springframework.boot",
                    "io.netty.util.internal.MacAddressUtil")
            .map(Logger::getLogger)
            .toList();

    private Logs() {}

    static void configure(boolean debug) {
        System.setProperty("org.springframework.boot.logging.LoggingSystem", "none");
        Logger root = Logger.getLogger("");
        root.setLevel(debug ? Level.INFO : Level.WARNING);
        QUIET.forEach(logger -> logger.setLevel(debug ? Level.INFO : Level.OFF));
        for (Handler handler : root.getHandlers()) {
            handler.setFormatter(new java.util.logging.Formatter() {
                @Override
                public String format(LogRecord entry) {
                    Throwable error = entry.getThrown();
                    String line = entry.getInstant().truncatedTo(ChronoUnit.SECONDS) + " " + formatMessage(entry)
                            + (error == null ? "" : ": " + error);
                    return Secrets.redact(line)
                            + System.lineSeparator()
                            + (debug && error != null ? stackTrace(error) : "");
                }
            });
        }
    }

    static String stackTrace(Throwable error) {
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace, true));
        return Secrets.redact(trace.toString());
    }
}
