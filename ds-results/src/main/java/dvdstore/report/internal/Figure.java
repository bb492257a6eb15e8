package dvdstore.report.internal;

import dvdstore.report.Millis;

/** A figure that is compared, and has a margin. */
public enum Figure {
    OPM("opm", Quantity.OPM),
    MEAN("mean", Quantity.MEAN),
    P95("p95", Quantity.P95),
    P99("p99", Quantity.P99),
    CPU("cpu", Quantity.CPU_PER_ORDER);

    private final String key;
    private final Quantity quantity;

    Figure(String key, Quantity quantity) {
        this.key = key;
        this.quantity = quantity;
    }

    /** As a key in JSON. */
    public String key() {
        return key;
    }

    /** The same in a sweep or a comparison. */
    public Quantity quantity() {
        return quantity;
    }

    public double of(double opm, Millis millis, double cpuMillisPerOrder) {
        return switch (this) {
            case OPM -> opm;
            case MEAN -> millis.mean();
            case P95 -> millis.p95();
            case P99 -> millis.p99();
            case CPU -> cpuMillisPerOrder;
        };
    }
}
