package dvdstore.report.internal;

import dvdstore.report.io.internal.JsonList;

/**
 * An entry of {@code tasks.json}: a migration or snapshot, as the hypervisor recorded it. Times are seconds since the
 * measurement started, on the driver's clock.
 *
 * @param user who asked for it; empty if the hypervisor did it by itself
 * @param end NaN if it had not ended
 * @param from the host, with the datastores that changed in brackets; empty if that is not known. Likewise {@code to}.
 * @param error empty unless it failed
 */
public record VmTask(
        String kind,
        String vm,
        String user,
        double queued,
        double start,
        double end,
        String from,
        String to,
        String error) {
    public static final JsonList<VmTask> FILE = new JsonList<>("tasks.json", VmTask[].class);

    public VmTask countedFrom(int zero) {
        return new VmTask(kind, vm, user, queued - zero, start - zero, end - zero, from, to, error);
    }
}
