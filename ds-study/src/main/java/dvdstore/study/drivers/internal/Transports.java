package dvdstore.study.drivers.internal;

import dvdstore.store.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The machines that a run's {@code drivers} stand for. */
final class Transports {
    @FunctionalInterface
    private interface Scheme {
        List<Transport> machinesOf(String url) throws InterruptedException;
    }

    private static final Map<String, Scheme> SCHEMES =
            Map.of("ssh", url -> List.of(Ssh.of(url)), "kubernetes", Pod::allOf);

    private Transports() {}

    /** By their names, in the order given. */
    static Map<String, Transport> of(List<String> urls) throws InterruptedException {
        List<Transport> all = new ArrayList<>();
        for (String url : urls) {
            Scheme scheme = SCHEMES.get(url.replaceFirst("(?s):.*", ""));
            if (scheme == null) {
                throw notADriver(url);
            }
            all.addAll(scheme.machinesOf(url));
        }
        List<String> names = all.stream().map(Transport::name).toList();
        Map<String, Transport> named = new LinkedHashMap<>();
        for (Transport machine : all) {
            boolean shared = Collections.frequency(names, machine.name()) > 1;
            Problem.refuseIf(
                    named.put(shared ? machine.longName() : machine.name(), machine) != null,
                    "The driver " + machine.name() + " is given twice.",
                    "Give each machine once: one driver uses all of its cores.");
        }
        return named;
    }

    static Problem notADriver(String url) {
        return Problem.usage(
                "'" + url + "' is not a driver machine.",
                "Write it as ssh://[USER@]HOST[:PORT] or kubernetes://NAMESPACE/STATEFULSET. ssh logs in with your keys, never a password.");
    }
}
