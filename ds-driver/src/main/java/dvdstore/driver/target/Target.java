package dvdstore.driver.target;

import dvdstore.driver.internal.Reach;
import dvdstore.driver.internal.ReachedTarget;
import dvdstore.driver.order.Mix;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.report.RunInfo;
import dvdstore.report.format.internal.SavedFindings;
import dvdstore.report.view.internal.Sentences;
import dvdstore.store.Database;
import dvdstore.store.Shard;
import dvdstore.store.Size;
import dvdstore.store.internal.Lookups;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** @deprecated forwards to an internal class */
@Deprecated
public record Target(
        TargetPlan plan,
        Mix mix,
        int stores,
        Map<String, Object> manifest,
        RunInfo.Server server,
        Optional<Database> database,
        List<String> warnings) {
    public static Target reach(TargetPlan plan, Optional<Database> database, Optional<Size> assumedSize) {
        ReachedTarget t = new Reach(ImpliedSettings.withSize(plan, assumedSize), database).target();
        return new Target(
                plan, t.mix(), t.stores(), t.manifest(), t.server(), database, Sentences.ENGLISH.each(t.findings()));
    }

    public Optional<String> poolWarning(List<Target> all) {
        return reached().smallPool(all.stream().map(Target::plan).toList()).map(Sentences::of);
    }

    public String databaseKey() {
        return reached().databaseKey();
    }

    public RunInfo.Target describe(int threads, Shard shard) {
        return reached().describe(threads, shard);
    }

    public ReachedTarget reached() {
        return new ReachedTarget(
                plan,
                mix,
                stores,
                manifest,
                server,
                database,
                Lookups.OURS,
                warnings.stream().map(SavedFindings::recorded).toList(),
                null);
    }
}
