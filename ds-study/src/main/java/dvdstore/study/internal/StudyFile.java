package dvdstore.study.internal;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.internal.ConfigReader;
import dvdstore.driver.settings.internal.YamlValue;
import dvdstore.store.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A YAML file with the settings of runs, and of a sweep over them.
 *
 * @param own the sweep's own settings
 */
public record StudyFile(ConfigFile runs, Settings own) {
    public static final StudyFile NONE = new StudyFile(ConfigFile.NONE, Settings.NONE);

    public static StudyFile read(Path file) {
        Map<Setting<?>, YamlValue> found = new LinkedHashMap<>();
        Map<String, Consumer<YamlValue>> keys = new HashMap<>();
        SweepSettings.all().forEach(setting -> keys.put(setting.name(), value -> found.put(setting, value)));
        ConfigFile runs = ConfigReader.read(file, keys, ConfigFile::new);
        Settings own = Settings.NONE;
        for (var entry : found.entrySet()) {
            Setting<?> setting = entry.getKey();
            YamlValue value = entry.getValue();
            String source = value.where() + ", " + setting.name();
            if (setting.equals(SweepSettings.VARY)) {
                own = own.setAll(SweepSettings.VARY, factors(value));
            } else if (setting.equals(SweepSettings.COMMANDS_IN)) {
                Path typed = Settings.NONE
                        .with(setting, source, List.of(value.text()))
                        .get(SweepSettings.COMMANDS_IN);
                own = own.set(SweepSettings.COMMANDS_IN, file.resolveSibling(typed));
            } else if (setting.equals(SweepSettings.THREADS)
                    && value.isText()
                    && !value.text().contains(",")) {
                // One count is the runs' own setting, which a target can override.
                runs = new ConfigFile(
                        runs.shared().with(Setting.THREADS, source, List.of(value.text())), runs.targets());
            } else {
                own = own.with(setting, source, setting.repeats() ? list(value) : List.of(value.text()));
            }
        }
        StudyFile read = new StudyFile(runs, own);
        StudyCopy.requireNoMasks(file, read);
        return read;
    }

    /** The settings of its runs, once for each value of a varied {@code target} or {@code db}. */
    public List<ConfigFile> withEachAddress() {
        List<Settings> all = List.of(runs.shared());
        for (Factor factor : own.all(SweepSettings.VARY)) {
            if (List.of(Setting.TARGET.name(), Setting.DB.name()).contains(factor.name())) {
                all = all.stream()
                        .flatMap(shared -> factor.levels().stream()
                                .map(level -> level.settings().over(shared)))
                        .toList();
            }
        }
        return all.stream()
                .map(shared -> new ConfigFile(shared, runs.targets()))
                .toList();
    }

    /** For a command that makes a single run. */
    public static ConfigFile readOneRun(Path file) {
        StudyFile read = read(file);
        List<String> keys = SweepSettings.all().stream()
                .filter(read.own::has)
                .map(Setting::name)
                .toList();
        Problem.refuseIf(
                !keys.isEmpty(),
                file + " describes a series of runs, with " + String.join(", ", keys) + ".",
                "Give it to ds sweep --config.");
        return read.runs;
    }

    private static List<Factor> factors(YamlValue vary) {
        Problem.refuseIf(
                !vary.isMapping() || vary.entries().isEmpty(),
                vary.where() + ": 'vary' names nothing to vary.",
                "Put indented lines such as 'threads: [8, 16]' under it, or leave it out.");
        List<Factor> factors = new ArrayList<>();
        for (Map.Entry<YamlValue, YamlValue> entry : vary.entries()) {
            String name = entry.getKey().text();
            YamlValue values = entry.getValue();
            List<String> typed = values.items().stream().map(YamlValue::text).toList();
            String where = entry.getKey().where();
            Problem.refuseIf(
                    values.isText() && values.text().contains(","),
                    where + ": " + name + " has one value with a comma in it.",
                    "Put a list in brackets, like [hdd, ssd], with quotes round a value that has a comma.");
            try {
                factors.add(Factor.of(name, typed));
            } catch (Problem e) {
                throw Problem.usage(where + ": " + e.getMessage(), "");
            }
        }
        return factors;
    }

    /** A list of YAML, or one with commas as on the command line. */
    private static List<String> list(YamlValue value) {
        List<String> items = value.isText() ? List.of(value.text().split(",", -1)) : value.texts();
        Problem.refuseIf(items.isEmpty(), value.where() + " has an empty list.", "Fill it, or leave it out.");
        return items;
    }
}
