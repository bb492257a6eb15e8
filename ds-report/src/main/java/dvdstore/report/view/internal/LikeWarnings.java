package dvdstore.report.view.internal;

import static java.util.stream.Collectors.groupingBy;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.format.internal.SavedFindings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
            if (like.size() > MOST_SHOWN) {
                List<String> all = like.stream().map(sentences::get).toList();
                shown.put(like.get(0), new LikeWarnings(all.get(0), all.subList(1, all.size())));
            } else {
                like.forEach(n -> shown.put(n, alone(sentences.get(n))));
            }
        }
        return List.copyOf(shown.values());
    }

    public static LikeWarnings alone(String sentence) {
        return new LikeWarnings(sentence, List.of());
    }

    /** @deprecated for the released methods that take bare sentences */
    @Deprecated
    public static List<LikeWarnings> ofSaved(List<String> sentences) {
        return of(sentences.stream().map(SavedFindings::recorded).toList(), sentences);
    }

    /** A first figure that is a word, such as a setting's name, tells warnings of one kind apart. */
    private static List<Object> likeness(Finding warning) {
        boolean hasReason = warning.figures().containsKey("reason");
        Stream<@Nullable Object> first = warning.figures().values().stream().limit(hasReason ? 0 : 1);
        return List.of(warning.kind(), first.filter(String.class::isInstance).toList());
    }
}
