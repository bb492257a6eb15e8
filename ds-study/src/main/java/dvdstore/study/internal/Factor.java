package dvdstore.study.internal;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.Values;
import dvdstore.report.Text;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.store.Names;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Something that a study varies: an option of a run, or a label that only the user's commands know about.
 *
 * @param levels its values, in order
 */
public record Factor(String name, List<Level> levels) {
    private static final String LABEL = "label.";
    private static final Set<Setting<?>> FIXED =
            Set.of(Setting.OUT, Setting.START_AT, Setting.SHARD, Setting.LABEL, Setting.MATTERS);

    /** @param settings what it adds to a run */
    record Level(String typed, Settings settings) {}

    static Factor parse(String text) {
        String[] sides = text.split("=", 2);
        Problem.refuseIf(
                sides.length < 2,
                "'" + text + "' has no values.",
                "Write it like threads=8,16 or label.storage=hdd,ssd.");
        return of(sides[0].strip(), sides[1].isBlank() ? List.of() : List.of(sides[1].split(",", -1)));
    }

    static Factor of(String name, List<String> values) {
        Problem.refuseIf(
                values.stream().allMatch(String::isBlank),
                name + " has no values to vary.",
                "List them, or leave it out.");
        Problem.refuseIf(
                values.size() > SweepPlan.MOST_COMBINATIONS,
                name + " has " + Text.count(values.size()) + " values, above the limit of 1,000 combinations.",
                "Use fewer.");
        Problem.refuseIf(
                values.stream().anyMatch(String::isBlank),
                name + " has an empty value.",
                "Give each a name, such as none.");
        Function<String, Settings> parser = name.startsWith(LABEL) ? label(name) : option(name);
        List<Level> levels = values.stream()
                .map(String::strip)
                .map(value -> new Level(value, parser.apply(value)))
                .toList();
        Stream<?> described = levels.stream().map(level -> level.settings.describe(setting -> true));
        Problem.refuseIf(
                described.distinct().count() < levels.size(),
                name + " has the same value twice.",
                "Use repeat to run each several times.");
        return new Factor(name, levels);
    }

    /** Empty for a label. */
    Optional<Setting<?>> setting() {
        return Setting.named(name);
    }

    /** How its value reaches the user's commands. */
    String variable() {
        return "DS_VARY_" + SweepAnswer.factor(name).toUpperCase(Locale.ROOT).replace('-', '_');
    }

    @Override
    public String toString() {
        return name + ": "
                + levels.stream()
                        .map(level -> Secrets.redact(level.typed, System.getenv()))
                        .toList();
    }

    private static Function<String, Settings> label(String name) {
        String key = name.substring(LABEL.length());
        Problem.refuseIf(
                !key.matches("[A-Za-z][\\w-]{0,39}"),
                "'" + name + "' cannot be the name of an environment variable.",
                "Behind 'label.', use up to 40 letters, digits, - and _, starting with a letter.");
        return value -> Settings.NONE.set(Setting.LABEL, Map.entry(key, Values.name(value)));
    }

    private static Function<String, Settings> option(String name) {
        List<String> known = Setting.ALL.stream().map(Setting::name).toList();
        String remedy = "The nearest is '" + Names.nearest(name, known) + "'. For a factor of your own, write label."
                + name + ".";
        Setting<?> setting = Setting.named(name)
                .orElseThrow(() -> Problem.usage("There is no option '" + name + "' to vary.", remedy));
        Problem.refuseIf(
                FIXED.contains(setting),
                name + " cannot be varied.",
                "Vary another option, or a factor of your own such as label.storage.");
        return value -> Settings.NONE.with(setting, name, List.of(value));
    }
}
