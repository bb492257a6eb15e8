package dvdstore.study.drivers.internal;

import dvdstore.driver.Run;
import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.RunInfo;
import dvdstore.report.format.internal.ShareSums;
import dvdstore.store.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A target as the controller knows it: from what its drivers have told. */
final class RemoteTargets {
    private RemoteTargets() {}

    /**
     * Empty if no driver has told of it. Refuses an address that means another store to each driver, as localhost does.
     *
     * @param told by driver
     */
    static Optional<RunInfo.Target> whole(TargetPlan target, Map<String, List<RunInfo.Target>> told) {
        Map<String, RunInfo.Target> shares = new LinkedHashMap<>();
        told.forEach((driver, targets) -> targets.stream()
                .filter(share -> share.name().equals(target.name()))
                .forEach(share -> shares.put(driver, share)));
        if (shares.values().stream().map(RunInfo.Target::manifest).distinct().count() > 1) {
            throw Problem.failed(
                    "The drivers " + String.join(", ", shares.keySet()) + " do not all find the same store at "
                            + target.url() + ".",
                    "Give the target an address that means the same on every machine.");
        }
        return shares.isEmpty() ? Optional.empty() : Optional.of(ShareSums.target(List.copyOf(shares.values())));
    }

    static Watched watched(TargetPlan target, RunInfo.Target whole, Run.Context context) {
        return Watched.idle(
                target, target.databaseUrl().map(url -> context.databases().apply(target)), whole.database());
    }
}
