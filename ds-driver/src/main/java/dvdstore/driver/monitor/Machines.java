package dvdstore.driver.monitor;

import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.settings.internal.MonitorPlan;
import dvdstore.report.Resources;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.store.Database;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Works out from the hosts in their URLs which databases and web tiers run on which machine. What the user states wins. */
final class Machines {
    private final List<Watched> targets;
    private final Map<String, String> addresses = new HashMap<>();

    Machines(List<Watched> targets) {
        this.targets = targets;
    }

    MonitorInfo describe(MonitorPlan monitor, String name) {
        List<String> stated = monitor.targets();
        List<String> databases = runsHere(monitor, Resources.DATABASE, Machines::databaseUrl);
        List<String> tiers = runsHere(monitor, MonitorInfo.WEB, Watched::pages);
        List<String> served = stated.isEmpty()
                ? names().stream()
                        .filter(target -> databases.contains(target) || tiers.contains(target))
                        .toList()
                : stated;
        return new MonitorInfo(name, Resources.HOST, monitor.role(), served, databases, tiers);
    }

    /** A process that reports on its own machine. */
    MonitorInfo describe(String name, String kind, String url, List<String> served) {
        return new MonitorInfo(name, kind, "", served, at(url, Machines::databaseUrl), at(url, Watched::pages));
    }

    List<String> names() {
        return targets.stream().map(Watched::name).toList();
    }

    boolean isSame(String url, String other) {
        return address(url).equals(address(other));
    }

    private List<String> runsHere(MonitorPlan monitor, String part, Function<Watched, Optional<String>> url) {
        List<String> found = at(monitor.url(), url);
        List<String> stated = monitor.targets();
        if (monitor.role().isEmpty()) {
            return found.stream()
                    .filter(target -> stated.isEmpty() || stated.contains(target))
                    .toList();
        } else if (!monitor.role().equals(part)) {
            return List.of();
        }
        return !stated.isEmpty() ? stated : targets.size() == 1 ? names() : found;
    }

    private List<String> at(String machine, Function<Watched, Optional<String>> url) {
        return targets.stream()
                .filter(target ->
                        url.apply(target).filter(own -> isSame(own, machine)).isPresent())
                .map(Watched::name)
                .toList();
    }

    private static Optional<String> databaseUrl(Watched target) {
        return target.database().map(Database::toString);
    }

    /** The same text for all names of one machine. */
    private String address(String url) {
        return url.equals(MonitorPlan.LOCAL)
                ? url
                : addresses.computeIfAbsent(MonitorPlan.hostOf(url), Machines::resolve);
    }

    private static String resolve(String host) {
        try {
            InetAddress address = InetAddress.getByName(host);
            boolean isLocal = address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
            return isLocal && !host.isEmpty() ? MonitorPlan.LOCAL : "//" + address.getHostAddress();
        } catch (IOException unknown) {
            return "//" + host;
        }
    }
}
