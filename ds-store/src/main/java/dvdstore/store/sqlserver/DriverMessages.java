package dvdstore.store.sqlserver;

import java.sql.SQLException;
import java.util.ResourceBundle;
import java.util.stream.Stream;

/** Tells the driver's own errors apart. They have no numbers, and their text is in the user's language. */
final class DriverMessages {
    private DriverMessages() {}

    /** Whether the error has one of these messages, by their keys in the driver's resource bundle. */
    static boolean says(SQLException error, String... keys) {
        ResourceBundle messages = ResourceBundle.getBundle("com.microsoft.sqlserver.jdbc.SQLServerResource");
        // Formatting drops the apostrophes of a message that has arguments.
        String said = String.valueOf(error.getMessage()).replace("'", "");
        return Stream.of(keys)
                .map(key -> messages.getString(key).replace("'", ""))
                .anyMatch(message -> Stream.of(message.split("\\{\\d}", -1)).allMatch(said::contains));
    }
}
