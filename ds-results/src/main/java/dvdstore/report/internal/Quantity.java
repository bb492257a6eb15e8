package dvdstore.report.internal;

import java.util.EnumSet;

/** A figure of sweeps and comparisons. All three of its names are promised. A new one goes last, since columns follow this order. */
public enum Quantity {
    OPM("opm", "opm", "OPM", true),
    MEAN("meanMillis", "mean_ms", "mean ms", true),
    P95("p95Millis", "p95_ms", "p95 ms", true),
    P99("p99Millis", "p99_ms", "p99 ms", true),
    CPU_PER_ORDER("cpuMillisPerOrder", "cpu_ms_per_order", "CPU ms/order", true),
    HOST_CPU("hostCpuPercent", "host_cpu_percent", "host CPU %", false),
    DISK_READ("diskReadMillis", "disk_read_ms", "disk read ms", false),
    DISK_WRITE("diskWriteMillis", "disk_write_ms", "disk write ms", false),
    POWER("watts", "watts", "watts", false),
    OPM_PER_WATT("opmPerWatt", "opm_per_watt", "OPM/watt", false),
    LOAD("percent", "load_percent", "load %", false),
    DURATION("durationSeconds", "took_s", "took s", true),
    STALL("longestStallMillis", "stall_ms", "stall ms", true),
    RECOVERY("recoverySeconds", "recovery_s", "recovery s", true),
    OPM_BEFORE("opmBefore", "opm_before", "OPM before", false),
    OPM_DURING("opmDuring", "opm_during", "OPM during", true),
    OPM_AFTER("opmAfter", "opm_after", "OPM after", true),
    MEAN_DURING("meanMillisDuring", "mean_ms_during", "mean ms during", true),
    OPM_CHANGE("opmChangePercent", "opm_change_percent", "OPM change %", false),
    MEAN_CHANGE("meanChangePercent", "mean_ms_change_percent", "mean ms change %", false),
    P99_CHANGE("p99ChangePercent", "p99_change_percent", "p99 change %", false),
    CPU_CHANGE("cpuChangePercent", "cpu_per_order_change_percent", "CPU/order change %", false),
    OPM_AFTER_CHANGE("opmAfterChangePercent", "opm_change_after_percent", "OPM change after %", false),
    MEAN_AFTER_CHANGE("meanAfterChangePercent", "mean_ms_change_after_percent", "mean ms change after %", false),
    FAILED_RUNS("failedRuns", "failed_runs", "failed runs", false);

    private final String key;
    private final String column;
    private final String label;
    private final boolean compared;

    Quantity(String key, String column, String label, boolean compared) {
        this.column = column;
        this.key = key;
        this.label = label;
        this.compared = compared;
    }

    /** As a key in JSON. */
    public String key() {
        return key;
    }

    /** As a comparison's {@code figure}, and as the key of a page's column. */
    public String label() {
        return label;
    }

    /** As a heading in a CSV file, such as {@code mean_ms}. */
    public String column() {
        return column;
    }

    public boolean isChange() {
        return EnumSet.of(OPM_CHANGE, MEAN_CHANGE, P99_CHANGE, CPU_CHANGE, OPM_AFTER_CHANGE, MEAN_AFTER_CHANGE)
                .contains(this);
    }

    /** Whether two results are set against each other in it. The change of a change would mean little. */
    public boolean isCompared() {
        return compared;
    }
}
