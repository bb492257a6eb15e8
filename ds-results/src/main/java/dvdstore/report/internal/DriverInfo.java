package dvdstore.report.internal;

import dvdstore.report.Resources;
import dvdstore.report.io.internal.JsonList;
import java.time.Duration;
import java.util.List;

/**
 * An entry of {@code drivers.json}, and of {@code drivers} in {@code result.json}: a driver machine of a run.
 *
 * @param cpuPercent of its machine, that its ds used in the measured time; not known in {@code drivers.json}
 * @param clockOffsetMillis how far its time of day was ahead of the controlling machine's, by which the run is timed
 * @param clockErrorMillis by how much that can be wrong at most
 * @param complete whether it delivered all that it measured, and its audit
 */
public record DriverInfo(
        String name,
        int threads,
        double cpuPercent,
        double clockOffsetMillis,
        double clockErrorMillis,
        boolean complete) {
    public static final JsonList<DriverInfo> FILE = new JsonList<>("drivers.json", DriverInfo[].class);

    public static DriverInfo atStart(String name, int threads, Duration offset, Duration error) {
        return new DriverInfo(name, threads, Double.NaN, offset.toMillis(), error.toNanos() / 1e6, false);
    }

    /** Its name among the monitors. */
    public String source() {
        return Resources.DRIVER + " " + name;
    }

    public DriverInfo ended(boolean whole) {
        return new DriverInfo(name, threads, cpuPercent, clockOffsetMillis, clockErrorMillis, whole);
    }

    public DriverInfo withCpu(List<Resources.Use> uses) {
        double percent = uses.stream()
                .filter(use -> use.source().equals(source()))
                .mapToDouble(Resources.Use::cpuPercent)
                .findFirst()
                .orElse(Double.NaN);
        return new DriverInfo(name, threads, percent, clockOffsetMillis, clockErrorMillis, complete);
    }
}
