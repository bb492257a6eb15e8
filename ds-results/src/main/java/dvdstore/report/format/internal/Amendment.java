package dvdstore.report.format.internal;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that was done to a study after its first run.
 *
 * @param subject the setting, run or script
 * @param from a setting's earlier value; null if it had none. Likewise {@code to}.
 */
public record Amendment(
        Instant time,
        Action action,
        String subject,
        @Nullable Object from,
        @Nullable Object to,
        @Nullable String why) {
    public enum Action {
        CHANGED,
        JUDGED,
        EXCLUDED,
        INCLUDED,
        /** Its time is when ds noticed; likewise for one that was restored. */
        DELETED,
        RESTORED,
        RETRIED,
        SCRIPT_CHANGED;

        @JsonValue
        public String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public static Amendment now(Action action, String subject, @Nullable String why) {
        return new Amendment(Instant.now(), action, subject, null, null, why);
    }
}
