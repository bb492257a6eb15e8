package dvdstore.cli;

import java.io.Console;
import java.util.Optional;

final class Terminal {
    private Terminal() {}

    /** Empty unless a person is at the other end. */
    @SuppressWarnings("SystemConsoleNull")
    static Optional<Console> console() {
        Console console = System.console();
        try {
            // Java 22 to 24 give a console even for a pipe.
            boolean asks = console != null && Runtime.version().feature() >= 22;
            boolean piped =
                    asks && !(Boolean) Console.class.getMethod("isTerminal").invoke(console);
            return piped ? Optional.empty() : Optional.ofNullable(console);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Console.isTerminal", e);
        }
    }
}
