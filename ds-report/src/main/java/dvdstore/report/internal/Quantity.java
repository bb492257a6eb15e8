package dvdstore.report.internal;

import java.util.Locale;

/** A figure in the tables of sweeps and comparisons. */
public enum Quantity {
    OPM("opm", "OPM", true),
    MEAN("meanMillis", "mean ms", true),
    P95("p95Millis", "p95 ms", true),
    P99("p99Millis", "p99 ms", true),
    CPU_PER_ORDER("cpuMillisPerOrder", "CPU ms/order", true),
    HOST_CPU("hostCpuPercent", "host CPU %", false),
    DISK_READ("diskReadMillis", "disk read ms", false),
    DISK_WRITE("diskWriteMillis", "disk write ms", false),
    LOAD("percent", "load %", false),
    DURATION("durationSeconds", "took s", true),
    STALL("longestStallMillis", "stall ms", true),
    RECOVERY("recoverySeconds", "recovery s", true),
    OPM_BEFORE("opmBefore", "OPM before", false),
    OPM_DURING("opmDuring", "OPM during", true),
    OPM_AFTER("opmAfter", "OPM after", true),
    MEAN_DURING("meanMillisDuring", "mean ms during", true),
    OPM_CHANGE("opmChangePercent", "OPM change %", false),
    MEAN_CHANGE("meanChangePercent", "mean ms change %", false),
    P99_CHANGE("p99ChangePercent", "p99 change %", false),
    CPU_CHANGE("cpuChangePercent", "CPU/order change %", false),
    OPM_AFTER_CHANGE("opmAfterChangePercent", "OPM change after %", false),
    FAILED_RUNS("failedRuns", "failed runs", false);

    private final String key;
    private final String label;
    private final boolean compared;

    Quantity(String key, String label, boolean compared) {
        this.key = key;
        this.label = label;
        this.compared = compared;
    }

    public static Quantity of(Figure figure) {
        return switch (figure) {
            case OPM -> OPM;
            case MEAN -> MEAN;
            case P95 -> P95;
            case P99 -> P99;
            case CPU -> CPU_PER_ORDER;
        };
    }

    /** As a key in JSON. */
    public String key() {
        return key;
    }

    /** In tables, and as a comparison's {@code figure}. */
    public String label() {
        return label;
    }

    /** As a heading in a CSV file, such as {@code mean_ms}. */
    public String column() {
        return label.toLowerCase(Locale.ROOT)
                .replace("%", "percent")
                .replace("/", " per ")
                .replace(' ', '_');
    }

    /** Whether two results are set against each other in it. The change of a change would mean little. */
    public boolean isCompared() {
        return compared;
    }
}
