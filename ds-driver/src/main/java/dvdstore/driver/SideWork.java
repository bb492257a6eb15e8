package dvdstore.driver;

import dvdstore.report.ResultException;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.view.internal.Sentences;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;

/** Work that a run can do without: a file that a spreadsheet has locked must not cost the night. */
final class SideWork {

    private final Consumer<String> notes;
    private final Set<Finding> warnings = new LinkedHashSet<>();

    SideWork(Consumer<String> notes) {
        this.notes = notes;
    }

    void warnOnFailure(IORunnable work) {
        try {
            work.run();
        } catch (IOException | ResultException e) {
            Finding warning =
                    Kind.SIDE_FILE_FAILED.of(String.valueOf(e.getMessage()).replace('\n', ' '));
            if (warnings.add(warning)) {
                notes.accept(Sentences.of(warning));
            }
        }
    }

    Set<Finding> warnings() {
        return warnings;
    }
}
