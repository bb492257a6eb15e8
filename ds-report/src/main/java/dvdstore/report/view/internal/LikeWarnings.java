package dvdstore.report.view.internal;

import static java.util.stream.Collectors.groupingBy;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.format.internal.SavedFindings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A warning, and those that are folded under it: one for each of forty targets would bury the rest of a page. */
public record LikeWarnings(String first, List<String> others) {
    private static final int MOST_SHOWN = 3;

    public static List<LikeWarnings> of(List<Finding> warnings) {
        return of(warnings, Sentences.ENGLISH.each(warnings));
    }

    /** @param sentences as they were saved beside the warnings */
    public static List<LikeWarnings> of(List<Finding> warnings, List<String> sentences) {
        Map<List<Object>, List<Integer>> places =
                IntStream.range(0, warnings.size()).boxed().collect(groupingBy(n -> likeness(warnings.get(n))));
        Map<Integer, LikeWarnings> shown = new TreeMap<>();
        for (List<Integer> like : places.values()) {
            boolean folded = like.size() > MOST_SHOWN;
            List<String> others = like.stream()
                    .skip(1)
                    .filter(n -> folded)
                    .map(sentences::get)
                    .toList();
            like.stream()
                    .limit(folded ? 1 : MOST_SHOWN)
                    .forEach(n -> shown.put(n, new LikeWarnings(sentences.get(n), others)));
        }
        return List.copyOf(shown.values());
    }

    /** @deprecated for the released methods that take bare sentences */
    @Deprecated
    public static List<LikeWarnings> ofSaved(List<String> sentences) {
        return of(sentences.stream().map(SavedFindings::recorded).toList(), sentences);
    }

    /** A first figure that is a word, such as a setting's name, tells warnings of one kind apart. */
    private static List<Object> likeness(Finding warning) {
        return List.of(
                warning.kind(),
                warning.figures().values().stream()
                        .limit(1)
                        .filter(figure ->
                                figure instanceof String && !warning.figures().containsKey("reason"))
                        .toList());
    }
}
