package dvdstore.cli;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives a command a flag for each setting of a run, and {@code --config}. */
public final class RunOptions implements CommandLine.IModelTransformer {
    private static final String CONFIG = "--config";

    /** A flag that the command declares itself is left to it. */
    @Override
    public CommandSpec transform(CommandSpec command) {
        for (Setting<?> setting : Setting.ALL) {
            if (command.findOption("--" + setting.name()) == null) {
                String description = setting.otherwise().isEmpty()
                        ? setting.description()
                        : setting.description().replaceFirst("\\.$", " (default: " + setting.otherwise() + ").");
                OptionSpec.Builder option = OptionSpec.builder("--" + setting.name())
                        .paramLabel(setting.label())
                        .description(description.replace("%", "%%"));
                command.addOption((setting.repeats()
                                ? option.type(String[].class).arity(setting.equals(Setting.TARGET) ? "1..*" : "1")
                                : option.type(String.class))
                        .build());
            }
        }
        return command.addOption(OptionSpec.builder(CONFIG)
                .paramLabel("FILE.yaml")
                .type(Path.class)
                .description("Settings under the same names, and a list of targets with their own. Flags win over it.")
                .build());
    }

    public static Settings flags(CommandSpec command) {
        Settings settings = Settings.NONE;
        for (Setting<?> setting : Setting.ALL) {
            Object value = command.findOption("--" + setting.name()).getValue();
            if (value instanceof String one) {
                settings = settings.with(setting, one);
            } else if (value instanceof String[] many) {
                settings = settings.with(setting, "--" + setting.name(), List.of(many));
            }
        }
        return settings;
    }

    public static ConfigFile file(CommandSpec command) {
        Path file = command.findOption(CONFIG).getValue();
        return file == null ? ConfigFile.NONE : ConfigFile.read(file);
    }
}
