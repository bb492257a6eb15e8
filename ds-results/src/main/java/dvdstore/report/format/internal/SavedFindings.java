package dvdstore.report.format.internal;

import dvdstore.report.Json;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes findings of what a file has of them. It looks into a sentence only where the file has no typed form. */
public final class SavedFindings {
    /** The run and the target in front of a sentence, and every word that has a digit. */
    private static final Pattern PARTICULARS = Pattern.compile("^(\\S+: )+|(?<!\\S)\\S*\\d\\S*");

    private SavedFindings() {}

    /** A sentence that was saved without its typed form. */
    public static Finding recorded(String sentence) {
        return Kind.RECORDED.of(PARTICULARS.matcher(sentence).replaceAll(""), sentence, null);
    }

    /** The saved findings with the types of their parts; or the sentences, unless this release knows every kind among them. */
    static List<Finding> typedAnswer(String sentences, List<Finding> saved) {
        List<Kind> kinds = new ArrayList<>();
        List<Finding> answer =
                saved.stream().map(finding -> withTypedParts(finding, kinds)).toList();
        return answer.isEmpty() || kinds.contains(Kind.RECORDED) ? List.of(recorded(sentences)) : answer;
    }

    private static Finding withTypedParts(Finding saved, List<Kind> kinds) {
        kinds.add(saved.kind());
        Map<String, @Nullable Object> figures = new LinkedHashMap<>(saved.figures());
        figures.replaceAll((name, value) -> value == null ? null : typedPart(value, kinds));
        return new Finding(saved.kind(), saved.subject(), figures);
    }

    private static Object typedPart(Object value, List<Kind> kinds) {
        if (value instanceof Map<?, ?> keys) {
            Class<?> type = keys.containsKey("kind")
                    ? Finding.class
                    : keys.containsKey("conclusion") ? Change.class : Row.Interval.class;
            Object part = Json.parse(Json.compact(keys), type);
            return part instanceof Finding finding ? withTypedParts(finding, kinds) : part;
        }
        return value instanceof List<?> all
                ? all.stream().map(item -> typedPart(item, kinds)).toList()
                : value;
    }

    /** The typed form of each sentence, as far as it was saved beside them and this release knows its kind. */
    public static List<Finding> typed(List<String> sentences, List<Finding> saved) {
        return IntStream.range(0, sentences.size())
                .mapToObj(n -> saved.size() == sentences.size() && saved.get(n).kind() != Kind.RECORDED
                        ? saved.get(n)
                        : recorded(sentences.get(n)))
                .toList();
    }
}
