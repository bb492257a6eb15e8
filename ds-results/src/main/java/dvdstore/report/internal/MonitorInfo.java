package dvdstore.report.internal;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dvdstore.report.io.internal.JsonList;
import java.util.List;
import java.util.Map;

/**
 * An entry of {@code monitors.json}: what a source of readings is, and whose work it does. Targets go by their names.
 *
 * @param kind "host" for any machine, "database", "web", "driver", or "vm" for a guest as its hypervisor sees it
 * @param role of a machine, as the user gave it; else empty
 * @param targets those that it serves; empty if that is not known
 * @param databaseOf the targets whose database runs on its machine
 * @param webTierOf likewise for their web tier
 * @param scopes what the figures of each of a database's files cover
 * @param notes what could not be read, and how to allow it
 * @param sampleSeconds the time of which each of its readings is the mean
 */
public record MonitorInfo(
        String name,
        String kind,
        String role,
        List<String> targets,
        List<String> databaseOf,
        List<String> webTierOf,
        Map<String, String> scopes,
        List<String> notes,
        int sampleSeconds) {
    public static final String VM = "vm";
    public static final String WEB = "web";
    public static final String HYPERVISOR = "host";
    public static final List<String> ROLES = List.of(HYPERVISOR, "database", WEB, "driver");

    public static final JsonList<MonitorInfo> FILE = new JsonList<>("monitors.json", MonitorInfo[].class);

    /** One that is read each second, and is no database. */
    public MonitorInfo(
            String name,
            String kind,
            String role,
            List<String> targets,
            List<String> databaseOf,
            List<String> webTierOf) {
        this(name, kind, role, targets, databaseOf, webTierOf, Map.of(), List.of(), 1);
    }

    @JsonIgnore
    public boolean isHypervisor() {
        return role.equals(HYPERVISOR);
    }

    public boolean mayServe(String target) {
        return targets.isEmpty() || targets.contains(target);
    }
}
