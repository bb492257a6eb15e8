package dvdstore.cli;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.store.Engine;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import dvdstore.store.internal.Urls;
import dvdstore.study.internal.StudyFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A database that a run's or a study's file names.
 *
 * @param url empty for a web target without a {@code db}
 * @param targets all that use it; the first gives the login
 */
record ConfiguredDatabase(String name, Optional<String> url, List<TargetPlan> targets) {
    /** Properties of a URL that cannot choose another server or schema. */
    private static final Pattern HOW_TO_CONNECT =
            Pattern.compile("(?i)(user(Name)?|password|applicationName|encrypt|trust\\w+|ssl\\w*|\\w+Timeout)=");

    /** Each database once, in the file's order. DS_DB is no part of the file, so it stands for none of them. */
    static List<ConfiguredDatabase> allIn(Path file, Settings flags) {
        Map<List<String>, List<TargetPlan>> byAddress = new LinkedHashMap<>();
        Set<List<?>> seen = new HashSet<>();
        for (ConfigFile config : StudyFile.read(file).withEachAddress()) {
            List<Settings> entries = ImpliedSettings.entries(config.shared(), config);
            Problem.refuseIf(entries.isEmpty(), file + " has no targets.", "List them under 'targets', or use --db.");
            for (int place = 0; place < entries.size(); place++) {
                Settings settings = flags.over(entries.get(place)).over(config.shared());
                TargetPlan target = new TargetPlan(ImpliedSettings.name(settings), settings);
                // A target that a varied value leaves as it is counts once.
                if (seen.add(List.of(place, target.url(), target.databaseUrl()))) {
                    byAddress
                            .computeIfAbsent(identity(target), key -> new ArrayList<>())
                            .add(target);
                }
            }
        }
        Map<String, Integer> timesUsed = new HashMap<>();
        List<ConfiguredDatabase> all = new ArrayList<>();
        for (List<TargetPlan> targets : byAddress.values()) {
            TargetPlan first = targets.get(0);
            int use = timesUsed.merge(first.name(), 1, Integer::sum);
            String name = first.name()
                    + (use == 1 ? "" : "#" + use)
                    + (targets.size() == 1 ? "" : " and " + (targets.size() - 1) + " more");
            all.add(new ConfiguredDatabase(name, first.databaseUrl(), targets));
        }
        return all;
    }

    /** Equal for targets that lead to the same tables. */
    private static List<String> identity(TargetPlan target) {
        String url = target.databaseUrl().orElse(target.url());
        if (!Urls.isJdbc(url) || Engine.forUrl(url).databaseName(url).isEmpty()) {
            // The server then chooses the database by the user.
            return List.of(url, target.settings().find(Setting.USER).orElse(""));
        }
        return Stream.of(Secrets.redact(url).split("[?&;]"))
                .filter(part -> !part.isEmpty() && !HOW_TO_CONNECT.matcher(part).lookingAt())
                .sorted()
                .toList();
    }

    /** What the targets of this database say. Two answers are refused. */
    <T> Optional<T> find(Setting<T> setting) {
        List<T> values = targets.stream()
                .flatMap(target -> target.settings().find(setting).stream())
                .distinct()
                .toList();
        Problem.refuseIf(
                values.size() > 1,
                "The targets " + name + " share a database, but differ in '" + setting.name() + "': " + values + ".",
                "Give --" + setting.name() + ", or make them agree.");
        return values.stream().findFirst();
    }
}
