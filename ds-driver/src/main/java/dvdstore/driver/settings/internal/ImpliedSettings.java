package dvdstore.driver.settings.internal;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.Values;
import dvdstore.store.Engine;
import dvdstore.store.Secrets;
import dvdstore.store.Size;
import dvdstore.store.internal.Urls;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Settings that a command puts into a plan itself. They have no flag, and are in no result. */
public final class ImpliedSettings {
    /** Of a web tier that cannot tell, if no size is set. */
    public static final Setting<Size> SIZE =
            new Setting<>("implied size", "", Setting.Scope.TARGET, false, "", Size::parse, "");

    /** Whether the workload is only the command's default, which gives way on a database of DVD Store 2.1. */
    public static final Setting<Boolean> DEFAULT_WORKLOAD =
            new Setting<>("default workload", "", Setting.Scope.TARGET, false, "", Boolean::parseBoolean, "");

    /** Whether its events take turns, and are waited for beyond its end. */
    public static final Setting<Boolean> REHEARSAL =
            new Setting<>("rehearsal", "", Setting.Scope.RUN, false, "", Boolean::parseBoolean, "");

    /** For the commands of its events. */
    public static final Setting<Map<String, String>> ENVIRONMENT =
            new Setting<>("environment", "", Setting.Scope.RUN, false, "", text -> Map.of(), "");

    /** A target's own {@code driver} in a file, which is the name of one of the run's drivers and not a URL. */
    public static final Setting<String> OWN_DRIVER =
            new Setting<>("own driver", "", Setting.Scope.TARGET, false, "", Values::name, "");

    /** On a driver machine, its name among the monitors. It reads only itself: the controlling machine watches the rest. */
    public static final Setting<String> WORKER =
            new Setting<>("worker", "", Setting.Scope.RUN, false, "", Values::name, "");

    private ImpliedSettings() {}

    /** One for each target: from a list of URLs if there is one, or else the file's own. */
    public static List<Settings> entries(Settings shared, ConfigFile file) {
        Stream<Settings> listed =
                shared.all(Setting.TARGET).stream().map(url -> Settings.NONE.set(Setting.TARGET, url));
        return shared.has(Setting.TARGET) ? listed.toList() : file.targets();
    }

    /** Its own, or else its host and database. */
    public static String name(Settings target) {
        String url = target.get(Setting.TARGET);
        String host = Secrets.redact(url).replaceFirst("^[^/]*//", "").replaceFirst("(?s)[/?;].*", "");
        Optional<String> database = Urls.isJdbc(url) ? Engine.forUrl(url).databaseName(url) : Optional.empty();
        return target.find(Setting.NAME)
                .orElse(host + database.map(name -> "/" + name).orElse(""));
    }

    /** Failed orders are in no percentile, so limits on time alone could be met by a target that mostly fails. */
    public static List<String> withErrorLimit(List<String> asked) {
        return asked.isEmpty() || asked.stream().anyMatch(limit -> limit.startsWith("errors"))
                ? asked
                : Stream.concat(asked.stream(), Stream.of("errors<=1%")).toList();
    }

    /** For the released methods that take the size by itself. */
    public static TargetPlan withSize(TargetPlan plan, Optional<Size> size) {
        return size.map(given -> new TargetPlan(plan.name(), plan.settings().set(SIZE, given)))
                .orElse(plan);
    }
}
