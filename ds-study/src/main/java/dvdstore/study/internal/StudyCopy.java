package dvdstore.study.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dvdstore.driver.settings.PlannedEvent;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TextFile;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.driver.settings.internal.YamlValue;
import dvdstore.report.ResultFolder;
import dvdstore.report.format.internal.Amendment;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import dvdstore.store.internal.Urls;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** {@code study.yaml}: flags and file as one file without passwords, from which the study can be repeated or amended. */
final class StudyCopy {
    static final String FILE = "study.yaml";

    private static final String MASK = "***";
    private static final String HEADING =
            "# This study as it ran. To repeat it: ds sweep --config study.yaml --out NEW";
    private static final String ABOUT_PASSWORDS =
            "# It has no passwords: set DS_PASSWORD, and replace any three asterisks below.";
    private static final Pattern VARIABLE = Pattern.compile("\"?(\\$[{(]?[A-Za-z_\\d].*|%\\w+%\"?)");
    private static final String MASKED_PROPERTY = "[\\w.-]+=\\*\\*\\*";

    private StudyCopy() {}

    /** Also copies the scripts, and gives those that have changed since the last copy. */
    static List<Amendment> write(ResultFolder folder, SweepPlan plan, Consumer<String> notes) throws IOException {
        if (Files.exists(folder.path().resolve(FILE)) && !isCopy(folder.path().resolve(FILE))) {
            notes.accept("Warning: " + folder.path().resolve(FILE)
                    + " is a file of your own, and is left as it is. It may not be the study as it ran.");
            return List.of();
        }
        Scripts scripts = new Scripts(plan);
        save(folder, settings(plan, scripts));
        return scripts.copyTo(folder.path(), notes);
    }

    private static boolean isCopy(Path file) {
        return TextFile.read(file).startsWith(HEADING);
    }

    private static Map<String, Object> settings(SweepPlan plan, Scripts scripts) {
        StudyFile file = plan.asFile();
        UnaryOperator<String> command = text -> withPasswordsMasked(scripts.withCopies(text));
        Map<String, Object> yaml = given(file.runs().shared(), command);
        for (Setting<?> setting : SweepSettings.all()) {
            if (file.own().has(setting) && !setting.equals(SweepSettings.REHEARSE)) {
                List<?> values = file.own().all(setting);
                Object one = values.get(0) instanceof String text ? command.apply(text) : values.get(0);
                yaml.put(setting.name(), setting.repeats() ? values : one);
            }
        }
        Map<String, List<String>> vary = new LinkedHashMap<>();
        for (Factor factor : plan.factors()) {
            UnaryOperator<String> safe = factor.name().equals(Setting.EVENT.name())
                    ? command
                    : typed -> withoutUrlPasswords(Secrets.redact(typed, System.getenv()));
            vary.put(
                    factor.name(),
                    factor.levels().stream().map(Factor.Level::typed).map(safe).toList());
        }
        yaml.computeIfPresent(SweepSettings.VARY.name(), (name, factors) -> vary);
        yaml.compute(SweepSettings.COMMANDS_IN.name(), (name, elsewhere) -> scripts.isEmpty() ? null : Scripts.FOLDER);
        List<Map<String, Object>> targets = new ArrayList<>();
        for (Settings target : file.runs().targets()) {
            Map<String, Object> own = given(target, command);
            Map<String, Object> entry = new LinkedHashMap<>(Map.of(
                    "url", ((List<?>) requireNonNull(own.remove(Setting.TARGET.name()))).get(0)));
            entry.putAll(own);
            target.find(ImpliedSettings.OWN_DRIVER).ifPresent(name -> entry.put(Setting.DRIVER.name(), name));
            targets.add(entry);
        }
        if (!targets.isEmpty()) {
            yaml.put("targets", targets);
        }
        return yaml;
    }

    /** Gives every target these limits, as the flag would. A study that a release wrote has no such file. */
    static void setLimits(ResultFolder folder, List<String> limits) throws IOException {
        Path file = folder.path().resolve(FILE);
        if (Files.exists(file) && isCopy(file)) {
            Map<String, Object> yaml = mapping(YamlValue.read(file));
            if (yaml.get("targets") instanceof List<?> targets) {
                targets.stream()
                        .filter(Map.class::isInstance)
                        .forEach(target -> ((Map<?, ?>) target).remove(Setting.QOS.name()));
            }
            yaml.put(Setting.QOS.name(), limits);
            save(folder, yaml);
        }
    }

    /** A command with a mask for a password would fail hours later, or lock an account. */
    static void requireNoMasks(Path file, StudyFile read) {
        Settings all = read.own().over(read.runs().shared());
        boolean hasMask = Stream.of(SweepSettings.BEFORE, SweepSettings.AFTER, Setting.EVENT, Setting.MONITOR)
                .anyMatch(setting -> all.all(setting).toString().contains(MASK));
        Problem.refuseIf(
                hasMask && isCopy(file),
                file + " has *** where a command or monitor had a password.",
                "Put the password back in a copy of the file, or in a command use a variable such as $DB_PASSWORD.");
    }

    /** Of a text whose passwords are masked. Without its own, a database takes DS_PASSWORD. */
    static String withoutUrlPasswords(String masked) {
        return !masked.contains(MASK) || !(Urls.isJdbc(masked) || masked.startsWith("http"))
                ? masked
                : masked.replaceAll("\\?" + MASKED_PROPERTY + "&", "?").replaceAll("[?&;]" + MASKED_PROPERTY, "");
    }

    /** A variable that stands for a password is no secret, and stays. */
    static String withPasswordsMasked(String script) {
        return Stream.of(script.split("\n", -1)).map(StudyCopy::maskLine).collect(joining("\n"));
    }

    private static String maskLine(String line) {
        String masked = Secrets.redact(line, System.getenv());
        if (masked.equals(line)) {
            return line;
        }
        String[] kept = masked.split(Pattern.quote(MASK), -1);
        Matcher secrets = Pattern.compile(Stream.of(kept).map(Pattern::quote).collect(joining("(.+?)")))
                .matcher(line);
        boolean onlyVariables = secrets.matches()
                && IntStream.range(1, kept.length)
                        .mapToObj(secrets::group)
                        .allMatch(secret -> VARIABLE.matcher(secret).matches() && !secret.contains(" "));
        return onlyVariables ? line : masked;
    }

    /** Defaults are left out, since they would override a preset. */
    private static Map<String, Object> given(Settings settings, UnaryOperator<String> command) {
        Map<String, Object> given = settings.describe(settings::has);
        UnaryOperator<Object> masked = url -> withoutUrlPasswords(url.toString());
        for (Setting<String> address : List.of(Setting.TARGET, Setting.DB)) {
            given.computeIfPresent(
                    address.name(),
                    (name, value) -> value instanceof List<?> urls
                            ? urls.stream().map(masked).toList()
                            : masked.apply(value));
        }
        given.replaceAll((name, value) -> value instanceof Double number
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : value);
        Stream<String> events = settings.all(Setting.EVENT).stream()
                .map(event -> new PlannedEvent(event.name(), event.at(), command.apply(event.command())).toString());
        given.computeIfPresent(Setting.EVENT.name(), (name, shown) -> events.toList());
        return given;
    }

    private static Object asWritten(YamlValue value) {
        return value.isText()
                ? value.text()
                : value.isMapping()
                        ? mapping(value)
                        : value.items().stream().map(StudyCopy::asWritten).toList();
    }

    private static Map<String, Object> mapping(YamlValue value) {
        Map<String, Object> entries = new LinkedHashMap<>();
        value.entries().forEach(entry -> entries.put(entry.getKey().text(), asWritten(entry.getValue())));
        return entries;
    }

    private static void save(ResultFolder folder, Map<String, Object> yaml) throws IOException {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setSplitLines(false);
        options.setDereferenceAliases(true);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        folder.replace(FILE, HEADING + "\n" + ABOUT_PASSWORDS + "\n" + new Yaml(options).dump(yaml));
    }
}
