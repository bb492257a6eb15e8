package dvdstore.cli;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.study.internal.StudyFile;
import dvdstore.study.internal.SweepSettings;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives a command a flag for each setting of a run, and {@code --config}. */
public final class RunOptions implements CommandLine.IModelTransformer {
    private static final String CONFIG = "--config";

    @Override
    public CommandSpec transform(CommandSpec command) {
        return add(Setting.ALL, command)
                .addOption(OptionSpec.builder(CONFIG)
                        .paramLabel("FILE.yaml")
                        .type(Path.class)
                        .description(
                                "A YAML file with these options, and a list of targets with options of their own. Flags override it.")
                        .build());
    }

    /** A flag that the command has already is left as it is. */
    public static CommandSpec add(List<Setting<?>> settings, CommandSpec command) {
        for (Setting<?> setting : settings) {

            Class<?> one = setting.label().isEmpty() ? boolean.class : String.class;
            OptionSpec.Builder option = OptionSpec.builder("--" + setting.name())
                    .paramLabel(setting.label())
                    .description(setting.description().replace("%", "%%"))
                    .type(setting.repeats() ? String[].class : one);
            if (setting.equals(Setting.TARGET)) {
                option.arity("1..*");
            } else if (setting.equals(SweepSettings.THREADS)) {
                option.splitRegex(",");
            }
            if (command.findOption("--" + setting.name()) == null) {
                command.addOption(option.build());
            }
        }
        return command;
    }

    public static Settings flags(CommandSpec command) {
        Settings ofRun = flags(Setting.ALL, command);
        return flags(SweepSettings.all(), command).over(ofRun);
    }

    static Settings flags(List<Setting<?>> wanted, CommandSpec command) {
        Settings settings = Settings.NONE;
        for (Setting<?> setting : wanted) {
            OptionSpec option = command.commandLine().getParseResult().matchedOption("--" + setting.name());
            if (option != null) {
                Object value = option.getValue();
                List<String> typed = value instanceof String[] many ? List.of(many) : List.of(value.toString());
                settings = settings.with(setting, option.longestName(), typed);
            }
        }
        return settings;
    }

    public static ConfigFile file(CommandSpec command) {
        Path file = command.findOption(CONFIG).getValue();
        return file == null ? ConfigFile.NONE : StudyFile.readOneRun(file);
    }

    public static StudyFile studyFile(CommandSpec command) {
        Path file = command.findOption(CONFIG).getValue();
        return file == null ? StudyFile.NONE : StudyFile.read(file);
    }
}
