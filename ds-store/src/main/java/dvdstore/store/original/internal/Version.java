package dvdstore.store.original.internal;

import dvdstore.store.Workload;

/** A release of DVD Store, as far as its databases differ. */
public enum Version {
    V3_5("3.5", Workload.DS3),
    V3("3", Workload.DS3),
    V2_1("2.1", Workload.DS2);

    private final String number;
    private final Workload workload;

    Version(String number, Workload workload) {
        this.number = number;
        this.workload = workload;
    }

    public Workload workload() {
        return workload;
    }

    /** Only 3.5 has several stores. Its tables and routines end in the store's number, as ours do. */
    public boolean isNumbered() {
        return this == V3_5;
    }

    String suffix(int store) {
        return isNumbered() ? Integer.toString(store) : "";
    }

    @Override
    public String toString() {
        return "DVD Store " + number;
    }
}
