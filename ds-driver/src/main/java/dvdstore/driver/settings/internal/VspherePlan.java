package dvdstore.driver.settings.internal;

import static dvdstore.driver.settings.internal.VsphereValues.PASSWORD;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.store.Names;
import dvdstore.store.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The vCenter or ESXi host that a run reads.
 *
 * @param url without a path
 * @param thumbprint of its certificate; empty if Java is to judge that
 */
public record VspherePlan(String url, String user, String thumbprint) {
    /** Empty if the settings name no vSphere. */
    public static Optional<VspherePlan> of(Settings settings) {
        Problem.refuseIf(
                settings.has(Setting.VSPHERE) && !settings.has(Setting.VSPHERE_USER),
                "vSphere needs a user.",
                "Add 'user' under 'vsphere', or --vsphere-user. The Read-only role is enough.");
        Problem.refuseIf(
                !settings.has(Setting.VSPHERE)
                        && (settings.has(Setting.VSPHERE_USER) || settings.has(Setting.VSPHERE_THUMBPRINT)),
                "vSphere has a user or a thumbprint, but no address.",
                "Add 'url' under 'vsphere', or --vsphere.");
        return settings.find(Setting.VSPHERE)
                .map(url -> new VspherePlan(
                        url,
                        settings.get(Setting.VSPHERE_USER),
                        settings.find(Setting.VSPHERE_THUMBPRINT).orElse("")));
    }

    /** The settings in a file's {@code vsphere} block. */
    static Settings read(YamlValue block) {
        Map<String, Setting<String>> keys =
                Map.of("url", Setting.VSPHERE, "user", Setting.VSPHERE_USER, "thumbprint", Setting.VSPHERE_THUMBPRINT);
        Settings settings = Settings.NONE;
        for (Map.Entry<YamlValue, YamlValue> pair : block.entries()) {
            String key = pair.getKey().text();
            String where = pair.getKey().where();
            Setting<String> setting = keys.get(key);
            if (setting == null) {
                throw Problem.usage(
                        where + ": 'vsphere' takes url, user and thumbprint, and nothing else.",
                        key.startsWith("pass")
                                ? "The password goes in the environment variable " + PASSWORD + "."
                                : "The nearest is '" + Names.nearest(key, List.copyOf(keys.keySet())) + "'.");
            }
            Problem.refuseIf(settings.has(setting), where + " sets '" + key + "' a second time.", "Keep one.");
            settings = settings.with(
                    setting, where + ", " + key, List.of(pair.getValue().text()));
        }
        return settings;
    }

    public String password() {
        return Optional.ofNullable(System.getenv(PASSWORD))
                .filter(password -> !password.isEmpty())
                .orElseThrow(() -> Problem.usage(
                        "There is no password for " + user + " on " + url + ".",
                        "Put it in the environment variable " + PASSWORD + "."));
    }
}
