package dvdstore.driver.settings.internal;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.store.Names;
import dvdstore.store.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A machine that a run is to monitor, typed as {@code [NAME=]URL [role=ROLE] [targets=NAME,...]}.
 *
 * @param name empty if the user gave none; likewise the role and the targets that it serves
 * @param url of its exporter, or {@link #LOCAL}
 */
public record MonitorPlan(String name, String url, String role, List<String> targets) {
    public static final String LOCAL = "local";

    private static final Pattern NAMED = Pattern.compile("([^=/]+)=(.+)");

    /** Leaves the name and the URL unchecked. */
    public static MonitorPlan parse(String text) {
        String[] parts = text.split("\\s+(?=(role|targets)=)", -1);
        String role = "";
        List<String> targets = List.of();
        for (String part : List.of(parts).subList(1, parts.length)) {
            String value = part.substring(part.indexOf('=') + 1);
            if (part.startsWith("role")) {
                role = Names.choose("role", value, MonitorInfo.ROLES);
            } else {
                targets = Stream.of(value.split(",", -1))
                        .map(String::strip)
                        .distinct()
                        .toList();
            }
        }
        Matcher named = NAMED.matcher(parts[0]);
        return named.matches()
                ? new MonitorPlan(named.group(1).strip(), named.group(2).strip(), role, targets)
                : new MonitorPlan("", parts[0], role, targets);
    }

    /** Refuses two monitors of one name, and one that serves a target that the run does not have. */
    public static void check(List<String> monitors, List<String> targets) {
        Set<String> names = new HashSet<>();
        for (MonitorPlan monitor :
                monitors.stream().distinct().map(MonitorPlan::parse).toList()) {
            Problem.refuseIf(
                    !monitor.name.isEmpty() && !names.add(monitor.name),
                    "Two monitors are called '" + monitor.name + "'.",
                    "Give each its own name.");
            for (String target : monitor.targets) {
                Problem.refuseIf(
                        !targets.contains(target),
                        "The monitor " + (monitor.name.isEmpty() ? monitor.url : monitor.name) + " serves '" + target
                                + "', and no target is called that.",
                        "The nearest is '" + Names.nearest(target, targets) + "'.");
            }
        }
    }

    /** Whether it names this target, or naming none is a guest that has the host name of its database or web tier. */
    public boolean belongsTo(TargetPlan target) {
        if (!targets.isEmpty()) {
            return targets.contains(target.name());
        }
        return !isLocal()
                && !List.of(MonitorInfo.HYPERVISOR, "driver").contains(role)
                && Stream.concat(Stream.of(target.url()), target.settings().find(Setting.DB).stream())
                        .anyMatch(own -> hostOf(own).equals(hostOf(url)));
    }

    /** Of an HTTP or JDBC URL, in lower case. */
    public static String hostOf(String url) {
        return url.replaceFirst("(?s)^[^/]*//(\\[[^]]*]|[^/?;:,\\\\]*).*", "$1").toLowerCase(Locale.ROOT);
    }

    public MonitorPlan withUrl(String url) {
        return new MonitorPlan(name, url, role, targets);
    }

    public boolean isLocal() {
        return url.equals(LOCAL);
    }

    @Override
    public String toString() {
        return (name.isEmpty() ? "" : name + "=")
                + url
                + (role.isEmpty() ? "" : " role=" + role)
                + (targets.isEmpty() ? "" : " targets=" + String.join(",", targets));
    }
}
