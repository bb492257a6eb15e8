package dvdstore.driver;

import dvdstore.report.ResultException;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Work that a run can do without: a file that a spreadsheet has locked must not cost the night. */
final class SideWork {
    @FunctionalInterface
    interface Work {
        void run() throws IOException;
    }

    private final Consumer<String> notes;
    private final Set<String> warnings = new LinkedHashSet<>();

    SideWork(Consumer<String> notes) {
        this.notes = notes;
    }

    void warnOnFailure(Work work) {
        try {
            work.run();
        } catch (IOException | ResultException e) {
            String warning = "A file could not be written for a time: "
                    + String.valueOf(e.getMessage()).replace('\n', ' ');
            if (warnings.add(warning)) {
                notes.accept(warning);
            }
        }
    }

    Set<String> warnings() {
        return warnings;
    }
}
