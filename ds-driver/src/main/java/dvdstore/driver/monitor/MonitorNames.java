package dvdstore.driver.monitor;

import dvdstore.report.Resources;
import dvdstore.store.Secrets;
import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Gives each monitored machine a name of its own, since readings are kept by name. */
final class MonitorNames {
    private MonitorNames() {}

    /** The names by URL: the host and port, or the whole URL where those are not enough. */
    static Map<String, String> of(List<String> urls, Consumer<String> warnings) {
        List<String> addresses =
                urls.stream().distinct().map(MonitorNames::address).toList();
        Map<String, String> names = new LinkedHashMap<>();
        for (String url : urls.stream().distinct().toList()) {
            String address = address(url);
            boolean shared = Collections.frequency(addresses, address) > 1;
            String name = shared || address.equals(Resources.DRIVER) ? Secrets.redact(url) : address;
            names.put(url, names.containsValue(name) ? name + "#" + (names.size() + 1) : name);
            if (Collections.frequency(urls, url) > 1) {
                warnings.accept("The monitor " + name + " is given more than once. It is read and counted once.");
            }
            if (shared && addresses.indexOf(address) == names.size() - 1) {
                warnings.accept("Several monitors are at " + address
                        + ". Each counts as a machine of its own; if they are one, its CPU is counted twice.");
            }
        }
        return names;
    }

    private static String address(String url) {
        return url.equals("local") ? url : URI.create(url).getAuthority();
    }
}
