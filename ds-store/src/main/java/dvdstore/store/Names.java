package dvdstore.store;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Matches what a user typed against the names that exist. */
public final class Names {
    private Names() {}

    public static String nearest(String typed, Collection<String> known) {
        String lower = typed.toLowerCase(Locale.ROOT);
        return Collections.min(
                known,
                Comparator.comparing(
                        name -> LevenshteinDistance.getDefaultInstance().apply(lower, name)));
    }

    /** The choice whose {@code toString} was typed, in any letter case. */
    public static <T> T choose(String what, String typed, List<T> choices) {
        return choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(typed.strip()))
                .findFirst()
                .orElseThrow(() -> Problem.usage(
                        "'" + typed + "' is not a known " + what + ".",
                        "Use one of: " + choices.stream().map(Object::toString).collect(joining(", ")) + "."));
    }
}
