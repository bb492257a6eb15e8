package dvdstore.driver.settings;

import dvdstore.driver.settings.internal.ConfigReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A YAML file of settings. Values are taken as they are written, so YAML's own types play no part.
 *
 * @param targets each with its URL and its overrides
 */
public record ConfigFile(Settings shared, List<Settings> targets) {
    public static final ConfigFile NONE = new ConfigFile(Settings.NONE, List.of());

    public static ConfigFile read(Path file) {
        return ConfigReader.read(file, Map.of(), ConfigFile::new);
    }
}
