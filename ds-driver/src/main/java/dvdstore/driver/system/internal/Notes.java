package dvdstore.driver.system.internal;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.view.internal.Sentences;
import java.util.function.Consumer;

/** Where notes for the user go. A finding stays one on its way, so that a sweep can fold those that are alike. */
public record Notes(Consumer<String> sentences, Consumer<Finding> findings) implements Consumer<String> {
    /** The released classes take a plain consumer. */
    public static Notes of(Consumer<String> notes) {
        return notes instanceof Notes typed ? typed : new Notes(notes, found -> notes.accept(Sentences.of(found)));
    }

    @Override
    public void accept(String sentence) {
        sentences.accept(sentence);
    }
}
