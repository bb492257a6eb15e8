package dvdstore.report.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.Map;

/**
 * What a sweep found for one combination of its varied values.
 *
 * @param best the label of the point that answers the question, or empty
 */
public record SweepAnswer(Map<String, String> values, String answer, String best) {
    /** Such as "storage=ssd, threads=8". */
    public static String describe(Map<String, String> values) {
        return values.entrySet().stream()
                .map(value -> factor(value.getKey()) + "=" + value.getValue())
                .collect(joining(", "));
    }

    /** Only the first factor, which is the one that points are compared along. */
    public static String describeFirst(Map<String, String> values) {
        return describe(values.entrySet().stream().limit(1).collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** A factor of the user's own goes by its bare name. */
    public static String factor(String name) {
        return name.replaceFirst("^label\\.", "");
    }
}
