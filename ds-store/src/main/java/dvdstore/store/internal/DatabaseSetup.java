package dvdstore.store.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import dvdstore.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A database's part of the test bed, from its engine's {@code test-bed.sql}. A web tier serves it as {@code database.json}.
 *
 * @param settings those that differ from the engine's default, without their secrets; null if none could be read
 * @param unreadSettings which settings are missing from them, and why
 * @param unreadSize why the bytes on disk are not known
 */
public record DatabaseSetup(
        String engine,
        String version,
        @Nullable Map<String, String> settings,
        List<String> unreadSettings,
        @Nullable Long bytesOnDisk,
        @Nullable String unreadSize) {

    /** It reads catalogues and the sizes of files, so a large store takes no longer than a small one. */
    public static DatabaseSetup read(Session session) {
        SqlScript script = SqlScript.read(session.engine(), "test-bed");
        Map<String, String> settings = null;
        List<String> unread = new ArrayList<>();
        String version = session.engine().version(session);
        for (SqlScript.Step step : script.steps()) {
            try {
                if (step.name().startsWith("settings")) {
                    Map<String, String> found = settings(session, step);
                    found.putAll(requireNonNullElse(settings, Map.of()));
                    settings = found;
                } else if (step.name().equals("hidden")) {
                    unread.addAll(session.strings(step.sql()));
                }
            } catch (StoreException e) {
                unread.add("Its " + step.name().replace('_', ' ') + ": " + e.summary());
            }
        }
        long bytes = 0;
        String unreadSize = "The server tells no size of its files.";
        try {
            bytes = session.number(script.step("bytes_on_disk").sql());
        } catch (StoreException e) {
            unreadSize = e.summary();
        }
        return new DatabaseSetup(
                session.engine().name(),
                version,
                settings,
                unread,
                bytes > 0 ? Long.valueOf(bytes) : null,
                bytes > 0 ? null : unreadSize);
    }

    private static Map<String, String> settings(Session session, SqlScript.Step step) {
        Map<String, String> settings = new TreeMap<>();
        session.list(step.sql(), row -> {
            String name = row.getString(1);
            String value = requireNonNullElse(row.getString(2), "");
            settings.put(name, SecretSettings.mask(name, value, row.getInt(3) != 0));
            return name;
        });
        return settings;
    }
}
