package dvdstore.driver.load.internal;

import dvdstore.driver.RunListener;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.report.RunInfo;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.view.internal.Sentences;
import dvdstore.store.Problem;
import java.util.List;

/** What ds's own commands add to a run. A run looks for it in its {@link RunListener}, which is released and cannot grow. */
@FunctionalInterface
public interface RunHooks {
    static RunHooks of(RunListener listener) {
        return listener instanceof RunHooks hooks ? hooks : listener::note;
    }

    /** That something takes long. Unlike a note, it is news even if an earlier run said the same. Called from any thread. */
    void waiting(String message);

    /** What is wrong with a monitor. Called from any thread. */
    default void advise(Finding advice) {
        waiting(Sentences.of(advice));
    }

    /** Sees the targets before the first order is made, and may refuse them. */
    default void check(List<RunInfo.Target> targets) {}

    /** For a plan that names driver machines. */
    default Load onDrivers(RunPlan plan, RunClock clock, RunListener listener) {
        throw Problem.usage("Only ds run and ds sweep can use driver machines.", "Leave out the drivers.");
    }
}
