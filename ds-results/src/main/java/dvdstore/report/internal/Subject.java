package dvdstore.report.internal;

import com.fasterxml.jackson.annotation.JsonValue;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a row of figures is about.
 *
 * @param name of the group or target; empty for the whole run
 * @param event null unless the figures are those of an event
 * @param step null unless they are those of the step that starts in this second
 */
public record Subject(
        Scope scope,
        String name,
        @Nullable String event,
        @Nullable Integer step) {
    public static final Subject RUN = new Subject(Scope.RUN, "", null, null);

    public enum Scope {
        RUN,
        GROUP,
        TARGET;

        @JsonValue
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether it covers the whole measured time. */
    public boolean isWhole(Scope of) {
        return scope == of && event == null && step == null;
    }

    public Subject named(String other) {
        return new Subject(scope, other, event, step);
    }

    /** The targets that it covers. */
    public Subject whole() {
        return new Subject(scope, name, null, null);
    }

    public Finding asFinding() {
        return Kind.SUBJECT.of(scope.key(), name, null, event, step, false);
    }
}
