package dvdstore.driver.monitor;

import dvdstore.store.IoCounters;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Totals since some earlier time; NaN where a source has none. {@code cpuCapacityMillis} is the time of all cores, busy or not. */
record Counters(
        double cpuMillis,
        double cpuCapacityMillis,
        double reads,
        double writes,
        double bytesRead,
        double bytesWritten) {
    static Counters ofCpu(double cpuMillis, double cpuCapacityMillis) {
        return new Counters(cpuMillis, cpuCapacityMillis, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }

    Counters with(IoCounters io) {
        return new Counters(
                cpuMillis,
                cpuCapacityMillis,
                (double) io.reads(),
                (double) io.writes(),
                (double) io.bytesRead(),
                (double) io.bytesWritten());
    }

    /** Empty if a counter went back, as after a restart. */
    Optional<Counters> since(Counters earlier) {
        double[] grown = {
            cpuMillis - earlier.cpuMillis,
            cpuCapacityMillis - earlier.cpuCapacityMillis,
            reads - earlier.reads,
            writes - earlier.writes,
            bytesRead - earlier.bytesRead,
            bytesWritten - earlier.bytesWritten
        };
        return DoubleStream.of(grown).anyMatch(amount -> amount < 0)
                ? Optional.empty()
                : Optional.of(new Counters(grown[0], grown[1], grown[2], grown[3], grown[4], grown[5]));
    }
}
