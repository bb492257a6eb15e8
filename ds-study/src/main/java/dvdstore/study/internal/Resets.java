package dvdstore.study.internal;

import dvdstore.driver.internal.Reach;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.system.internal.Waiting;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.original.internal.OriginalDatabase;
import java.io.IOException;
import java.time.Duration;

/** Resets a run's databases. That deletes orders, so none is reset until each is known to be its target's. */
record Resets(SweepPlan sweep, Host host) {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    void before(RunPlan run) throws IOException, InterruptedException {
        try (Waiting waiting = new Waiting("the databases to answer", host::note)) {
            for (TargetPlan target : run.targets()) {
                waiting.nowFor("the database of " + target.name() + " to answer");
                if (waiting.until(() -> requireResettable(target), host::wasInterrupted)
                        .isEmpty()) {
                    return;
                }
            }
        }
        run.targets().stream()
                .map(host.context().databases())
                .distinct()
                .takeWhile(database -> !host.wasInterrupted())
                .forEach(host::reset);
    }

    TargetPlan requireResettable(TargetPlan target) {
        try (Session session = host.context().databases().apply(target).open().withTimeout(TIMEOUT)) {
            OriginalDatabase.find(session).ifPresent(original -> {
                throw original.refusalToReset(session);
            });
            // A reset that was cut off has nothing left to lose, and its web tier does not answer until it is finished.
            if (target.isDirect() || Manifest.loaded(session).state() == Manifest.State.RESETTING) {
                return target;
            }
        }
        Reach reach = host.context().reach(target);
        reach.target();
        String remedy = "Nothing was reset. Upgrade the tier, or unset DS_DB and name the database with --db.";
        reach.doubt().ifPresent(doubt -> Problem.refuseIf(sweep.hasDefaultDb(target), doubt, remedy));
        return target;
    }
}
