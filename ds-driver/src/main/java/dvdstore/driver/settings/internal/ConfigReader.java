package dvdstore.driver.settings.internal;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.store.Names;
import dvdstore.store.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Reads the settings of a run from a YAML file. */
public final class ConfigReader {
    /** As in a Compose file, such a key only holds an anchor. */
    private static final String SHARED_PART = "x-";

    private static final Map<String, String> PLURALS =
            Map.of("monitors", Setting.MONITOR.name(), "drivers", Setting.DRIVER.name());

    private final Map<String, Consumer<YamlValue>> otherKeys;
    private final List<Settings> targets = new ArrayList<>();

    private ConfigReader(Map<String, Consumer<YamlValue>> otherKeys) {
        this.otherKeys = otherKeys;
    }

    /** @param otherKeys what reads each top-level key that the caller knows better, such as those of a study */
    public static <T> T read(
            Path file,
            Map<String, Consumer<YamlValue>> otherKeys,
            BiFunction<Settings, List<Settings>, T> sharedAndTargets) {
        ConfigReader reader = new ConfigReader(otherKeys);
        return sharedAndTargets.apply(reader.settings(YamlValue.read(file), true), reader.targets);
    }

    private Settings settings(YamlValue mapping, boolean top) {
        Settings settings = Settings.NONE;
        Set<String> seen = new HashSet<>();
        for (Map.Entry<YamlValue, YamlValue> entry : mapping.entries()) {
            String typed = entry.getKey().text();
            String key = !top && typed.equals("url") ? Setting.TARGET.name() : PLURALS.getOrDefault(typed, typed);
            String where = entry.getKey().where();
            YamlValue value = entry.getValue();
            String source = where + ", " + typed;
            boolean isAnchored = top && value.node().getAnchor() != null;
            Problem.refuseIf(!seen.add(key), where + " sets '" + typed + "' a second time.", "Keep one.");
            if (top && key.equals("targets")) {
                value.items().forEach(item -> targets.add(target(item)));
            } else if (top && key.equals(Setting.MONITOR.name())) {
                settings = settings.with(
                        Setting.MONITOR, source, MonitorEntries.of(value).toList());
            } else if (!top && typed.equals(Setting.DRIVER.name())) {
                settings = settings.with(ImpliedSettings.OWN_DRIVER, source, List.of(value.text()));
            } else if (top && key.equals(Setting.VSPHERE.name()) && value.isMapping()) {
                settings = VspherePlan.read(value).over(settings);
            } else if (top && otherKeys.containsKey(key)) {
                otherKeys.get(key).accept(value);
            } else if (!(isAnchored && key.startsWith(SHARED_PART))) {
                Problem.refuseIf(
                        isAnchored && value.isMapping() && Setting.named(key).isEmpty(),
                        where + ": there is no setting '" + key + "'.",
                        "If it is only there for others to repeat, call it '" + SHARED_PART + key + "'.");
                Setting<?> setting = setting(key, where, top);
                boolean repeats = setting.repeats() && (top || !setting.equals(Setting.TARGET));
                settings = settings.with(setting, source, repeats ? value.texts() : List.of(value.text()));
            }
        }
        Problem.refuseIf(
                seen.contains("targets") && seen.contains("target"),
                mapping.file() + " has both 'target' and 'targets'.",
                "Put them all under 'targets'.");
        return settings;
    }

    private Settings target(YamlValue item) {
        Settings target = item.isText()
                ? Settings.NONE.with(Setting.TARGET, item.where(), List.of(item.text()))
                : settings(item, false);
        Problem.refuseIf(
                !target.has(Setting.TARGET),
                item.where() + ": this target has no URL.",
                "Add 'url: http://HOST:8080'.");
        return target;
    }

    private Setting<?> setting(String key, String where, boolean top) {
        Optional<Setting<?>> setting = Setting.named(key);
        boolean ofWholeRun =
                setting.map(known -> known.scope() != Setting.Scope.TARGET).orElse(otherKeys.containsKey(key));
        Problem.refuseIf(
                !top && ofWholeRun,
                where + ": '" + key + "' belongs to the whole run, not to one target.",
                "Move it to the top level.");
        List<String> known =
                new ArrayList<>(Setting.ALL.stream().map(Setting::name).toList());
        known.addAll(otherKeys.keySet());
        known.add(top ? "targets" : "url");
        return setting.orElseThrow(() -> Problem.usage(
                where + ": there is no setting '" + key + "'.", "The nearest is '" + Names.nearest(key, known) + "'."));
    }
}
