package dvdstore.driver.monitor;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** One reading of a source: totals since some earlier time, by name. */
record Counters(Map<String, Double> totals) {
    static final String CPU = "CPU time";
    /** The time of all cores, busy or not. */
    static final String CPU_CAPACITY = "CPU capacity";

    static final String READS = "disk reads";
    static final String WRITES = "disk writes";
    static final String BYTES_READ = "disk bytes read";
    static final String BYTES_WRITTEN = "disk bytes written";

    Counters() {
        this(new LinkedHashMap<>());
    }

    Counters add(String name, double amount) {
        totals.merge(name, amount, Double::sum);
        return this;
    }

    /** NaN if the source has no such counter. */
    double get(String name) {
        return totals.getOrDefault(name, Double.NaN);
    }

    /** Empty if a counter went back, as after a restart. */
    Optional<Counters> since(Counters earlier) {
        Counters grown = new Counters();
        totals.forEach((name, total) -> grown.add(name, total - earlier.get(name)));
        return Optional.of(grown).filter(all -> all.totals.values().stream().noneMatch(amount -> amount < 0));
    }
}
