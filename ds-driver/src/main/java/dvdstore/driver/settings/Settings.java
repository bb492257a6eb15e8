package dvdstore.driver.settings;

import static java.util.Objects.requireNonNull;

import dvdstore.store.Durations;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The settings that one source gives, as they were typed. Each was checked when it was added. Immutable. */
public final class Settings {
    public static final Settings NONE = new Settings(Map.of());

    private final Map<String, List<String>> typed;

    private Settings(Map<String, List<String>> typed) {
        this.typed = typed;
    }

    /** @param source how the user knows this setting, for a message: {@code --threads}, or a file's line */
    public Settings with(Setting<?> setting, String source, List<String> values) {
        List<String> stripped = values.stream().map(String::strip).toList();
        try {
            stripped.forEach(value -> requireNonNull(setting.parser().apply(value)));
        } catch (Problem e) {
            throw Problem.usage(source + ": " + e.getMessage(), "");
        }
        return new Settings(Map.of(setting.name(), stripped)).over(this);
    }

    public Settings with(Setting<?> setting, Object value) {
        return with(setting, "--" + setting.name(), List.of(value.toString()));
    }

    public Settings without(Setting<?> setting) {
        Map<String, List<String>> rest = new HashMap<>(typed);
        rest.remove(setting.name());
        return new Settings(rest);
    }

    /** These settings, and the weaker ones where these are silent. */
    public Settings over(Settings weaker) {
        Map<String, List<String>> all = new HashMap<>(weaker.typed);
        all.putAll(typed);
        return new Settings(all);
    }

    public boolean has(Setting<?> setting) {
        return typed.containsKey(setting.name());
    }

    public <T> List<T> all(Setting<T> setting) {
        return texts(setting).stream().map(setting.parser()).toList();
    }

    public <T> Optional<T> find(Setting<T> setting) {
        return all(setting).stream().findFirst();
    }

    /** For a setting that has a default. */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow();
    }

    /** For a result: defaults included, each in one spelling, and without passwords. */
    public Map<String, Object> describe(Predicate<Setting<?>> wanted) {
        Map<String, Object> described = new LinkedHashMap<>();
        for (Setting<?> setting : Setting.ALL) {
            List<Object> values = texts(setting).stream()
                    .map(text -> spelling(text, setting.parser().apply(text)))
                    .toList();
            if (!values.isEmpty() && wanted.test(setting)) {
                described.put(setting.name(), setting.repeats() ? values : values.get(0));
            }
        }
        return described;
    }

    private static Object spelling(String text, Object value) {
        if (value instanceof Duration time) {
            return time.equals(Values.AUTO)
                    ? "auto"
                    : text.equals(Values.UNTIL_STOPPED) ? text : Durations.format(time);
        }
        return value instanceof Number
                ? value
                : Secrets.redact(value.toString(), value instanceof PlannedEvent ? System.getenv() : Map.of());
    }

    private List<String> texts(Setting<?> setting) {
        return typed.getOrDefault(
                setting.name(), setting.otherwise().isEmpty() ? List.of() : List.of(setting.otherwise()));
    }
}
