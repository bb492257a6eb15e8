package dvdstore.study.internal;

import dvdstore.driver.Run;
import dvdstore.driver.internal.Reach;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.original.internal.OriginalDatabase;

/** Resets a run's databases. That deletes orders, so none is reset until each is known to be its target's. */
record Resets(SweepPlan sweep, Run.Context context) {
    void before(RunPlan run, Host host) {
        run.targets().forEach(this::requireResettable);
        run.targets().stream().map(context.databases()).distinct().forEach(host::reset);
    }

    void requireResettable(TargetPlan target) {
        try (Session session = context.databases().apply(target).open()) {
            OriginalDatabase.find(session).ifPresent(original -> {
                throw original.refusalToReset(session);
            });
            // A reset that was cut off has nothing left to lose, and its web tier does not answer until it is finished.
            if (target.isDirect() || Manifest.loaded(session).state() == Manifest.State.RESETTING) {
                return;
            }
        }
        Reach reach = context.reach(target);
        reach.target();
        reach.doubt()
                .ifPresent(doubt -> Problem.refuseIf(
                        sweep.hasDefaultDb(target),
                        doubt,
                        "Nothing was reset. Upgrade the tier, or unset DS_DB and name the database with --db."));
    }
}
