package dvdstore.report.listing.internal;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run, sweep or comparison in {@code ds list}. Its JSON keys are promised to later releases.
 *
 * @param running whether a ds is at work on it now; null on a file system that cannot tell
 * @param start when it started, or if no file says so, when it was written
 * @param varied the values of each factor of a study
 * @param targets their names or URLs; for a comparison, the results that it compares
 * @param report null if the folder has none
 */
public record ListedResult(
        String folder,
        Kind kind,
        State state,
        @Nullable Boolean running,
        Instant start,
        Map<String, String> labels,
        Map<String, List<String>> varied,
        List<String> targets,
        String answer,
        List<String> warnings,
        @Nullable String report) {

    public enum Kind {
        RUN,
        SWEEP,
        COMPARISON;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum State {
        COMPLETE,
        INCOMPLETE,
        UNREADABLE;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A study has each value of a label that it varies. */
    public boolean hasLabel(String key, String value) {
        return value.equals(labels.get(key))
                || varied.getOrDefault(key, List.of()).contains(value)
                || varied.getOrDefault("label." + key, List.of()).contains(value);
    }

    /** Whether the text occurs in anything that is listed, in any letter case. */
    public boolean mentions(String text) {
        String wanted = text.toLowerCase(Locale.ROOT);
        return Stream.of(List.of(folder, labelText(), answer), targets, warnings)
                .flatMap(List::stream)
                .anyMatch(listed -> listed.toLowerCase(Locale.ROOT).contains(wanted));
    }

    String labelText() {
        StringJoiner text = new StringJoiner(", ");
        labels.forEach((key, value) -> text.add(key + "=" + value));
        varied.forEach((factor, values) -> text.add(factor + "=" + String.join("|", values)));
        return text.toString();
    }
}
