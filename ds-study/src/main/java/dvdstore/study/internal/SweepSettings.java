package dvdstore.study.internal;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.Values;
import dvdstore.report.analysis.internal.Question;
import dvdstore.store.Names;
import dvdstore.store.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The settings of a sweep itself, beside those of its runs. The one that picks its kind is in {@link Series#options}. */
public final class SweepSettings {
    /** The run's own setting, but a list. */
    public static final Setting<Integer> THREADS = many(
            "threads",
            "N",
            Setting.THREADS.parser(),
            "Users for each target; each count gets a run. With --find-max or --cpu, give one count to start from.");

    public static final Setting<Factor> VARY = many(
            "vary",
            "NAME=VALUE,...",
            Factor::parse,
            "Runs every combination of these values: of an option of ds run, or of label.NAME, which only your commands know about.");
    static final Setting<String> BEFORE = one(
            "before",
            "COMMAND",
            SweepSettings::command,
            "Runs before each run, with DS_OUT and a DS_VARY_NAME for each value. If it fails, the sweep stops.");
    static final Setting<String> AFTER = one(
            "after", "COMMAND", SweepSettings::command, "Runs after each run, with the same variables as --before.");
    static final Setting<Integer> STEP = one(
            "step",
            "N",
            Values.whole(1, 1_000),
            "With --add-targets: adds this many at a time, such as a tile of three.");
    static final String AUTO = "auto";
    public static final Setting<String> REPEAT = one(
            "repeat",
            "N|auto",
            text -> text.strip().equalsIgnoreCase(AUTO)
                    ? AUTO
                    : Values.whole(1, 1_000).apply(text).toString(),
            "How often to run each point, for its median and margin of error; auto: from 3 times, until each margin is within --matters. Repeats go in rounds, except in a search (default: 1).");
    static final Setting<Integer> REPEAT_LIMIT = one(
            "repeat-limit",
            "N",
            Values.whole(SweepPlan.FEWEST_AUTO_REPEATS, 1_000),
            "When --repeat auto gives up, with a warning (default: 10).");
    public static final Setting<Boolean> RESET = flag("reset", "Resets the databases before each run.");

    static final Setting<String> FOCUS = one(
            Question.FOCUS,
            "NAME",
            String::strip,
            "The target or group that the answer is about (default: worked out).");

    static final Setting<Boolean> KEEP_GOING =
            flag("keep-going", "Tries a run that fails once more, then leaves a gap and goes on.");
    static final Setting<Boolean> REHEARSE =
            flag("rehearse", "Runs the real commands once for each varied value, with runs of a few seconds.");
    static final Setting<Path> COMMANDS_IN = one(
            "commands-in",
            "DIR",
            Setting.OUT.parser(),
            "Where commands start; in a file, counted from that file (default: the current folder).");

    private SweepSettings() {}

    /** A name that is mistyped must not show only in the report. */
    public static void checkFocus(SweepPlan plan) {
        Object focus = plan.describe().get(FOCUS.name());
        List<String> names = plan.parts().stream()
                .flatMap(part -> part.largest().targets().stream())
                .flatMap(target ->
                        Stream.concat(Stream.of(target.name()), target.settings().find(Setting.GROUP).stream()))
                .distinct()
                .toList();
        Problem.refuseIf(
                focus != null && !names.contains(focus.toString()),
                "The focus '" + focus + "' is no target or group of this study.",
                "Give one of: " + String.join(", ", names) + ".");
    }

    public static List<Setting<?>> all() {
        List<Setting<?>> all = new ArrayList<>(List.of(THREADS));
        Series.options().forEach(option -> all.add(option.setting()));
        all.addAll(List.of(STEP, VARY, REPEAT, REPEAT_LIMIT, RESET, BEFORE, AFTER, COMMANDS_IN));
        all.addAll(List.of(KEEP_GOING, REHEARSE, FOCUS));
        return all;
    }

    /** Whether it was given, and not as false. */
    static boolean isOn(Settings settings, Setting<?> setting) {
        return settings.find(setting).filter(value -> !value.equals(false)).isPresent();
    }

    private static String command(String text) {
        Problem.refuseIf(text.isBlank(), "The command is empty.", "Give one, or leave this out.");
        return text;
    }

    static <T> Setting<T> one(String name, String label, Function<String, T> parser, String description) {
        return new Setting<>(name, label, Setting.Scope.RUN, false, "", parser, description);
    }

    private static <T> Setting<T> many(String name, String label, Function<String, T> parser, String description) {
        return new Setting<>(name, label, Setting.Scope.RUN, true, "", parser, description);
    }

    /** A setting without a label takes no value on the command line. */
    static Setting<Boolean> flag(String name, String description) {
        return one(
                name,
                "",
                text -> Names.choose("answer", text, List.of("true", "false", "yes", "no"))
                        .matches("true|yes"),
                description);
    }
}
