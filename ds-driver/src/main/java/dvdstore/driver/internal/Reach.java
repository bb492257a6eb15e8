package dvdstore.driver.internal;

import dvdstore.driver.order.Mix;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.RunInfo;
import dvdstore.store.Catalogue;
import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.Size;
import dvdstore.store.StoreInfo;
import dvdstore.store.Workload;
import dvdstore.store.internal.StoreState;
import dvdstore.store.internal.Stores;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Connects to a target before a run, and refuses it if it does not hold what its settings ask for. */
public final class Reach {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final TargetPlan plan;
    private final Optional<Database> database;
    private final List<String> warnings = new ArrayList<>();
    private final long lock = new SecureRandom().nextLong(1, Integer.MAX_VALUE);
    private Optional<StoreState> state = Optional.empty();
    private Optional<String> doubt = Optional.empty();

    public Reach(TargetPlan plan, Optional<Database> database) {
        this.plan = plan;
        this.database = database;
    }

    public ReachedTarget target() {
        Optional<StoreInfo> told =
                plan.isDirect() ? Optional.empty() : WebProbe.json(plan, "store.json", StoreInfo.class);
        if (database.isEmpty()) {
            state = told.flatMap(tier -> askTier());
            return told.map(this::ours).orElseGet(this::foreign);
        }
        try (Session session = (plan.isDirect() ? database.get().writable() : database.get())
                .open()
                .withTimeout(TIMEOUT)) {
            if (!plan.isDirect() && told.isEmpty()) {
                refuseIf(Manifest.read(session).isPresent(), "only the database was loaded by ds");
                Catalogue.highestCustomerId(session, 1);
                return foreign();
            }
            StoreInfo behind = Stores.recognise(session).describe(session);
            told.ifPresent(tier -> requireBehind(tier, behind, session));
            state = state.or(() -> Optional.of(StoreState.read(session, lock)));
            return ours(told.orElse(behind));
        }
    }

    /** After {@link #target}: why the database may not be the one behind its web tier, if that could not be confirmed. */
    public Optional<String> doubt() {
        return doubt;
    }

    private void requireBehind(StoreInfo tier, StoreInfo behind, Session session) {
        refuseIf(!Manifest.of(tier.manifest()).equals(Manifest.of(behind.manifest())), "they hold different loads");
        StoreState.whileLocked(session, lock, () -> state = askTier());
        refuseIf(state.isPresent() && !state.get().hasLock(), "it is a copy of the same load, as in a cloned VM");
        if (state.isEmpty()) {
            doubt = Optional.of(plan.url() + " is an earlier release of ds web, which cannot confirm that "
                    + session.database() + " is its own database and not a copy.");
            warnings.add(doubt.get());
        }
    }

    private Optional<StoreState> askTier() {
        return WebProbe.json(plan, "state.json?lock=" + lock, StoreState.class);
    }

    private void refuseIf(boolean wrongDatabase, String reason) {
        Problem.refuseIf(
                wrongDatabase,
                database.orElseThrow() + " is not the database behind " + plan.url() + ": " + reason + ".",
                "Give the tier's own database with --db or in a --config file, or none (and unset DS_DB).");
    }

    private ReachedTarget ours(StoreInfo info) {
        Manifest loaded = Manifest.of(info.manifest());
        Size size = plan.settings().find(Setting.SIZE).orElse(loaded.size());
        int stores = plan.settings().find(Setting.STORES).orElse(loaded.stores());
        Workload workload = plan.settings().find(Setting.WORKLOAD).orElse(loaded.workload());
        String asked = stores + " x " + size;
        String held = loaded.stores() + " x " + loaded.size();
        boolean fewerProducts = size.megabytes() < loaded.size().megabytes() && stores <= loaded.stores();
        Problem.refuseIf(
                !size.fitsIn(loaded.size()) || stores > loaded.stores(),
                "The settings ask for stores of " + asked + ", and " + plan.name() + " holds " + held
                        + (fewerProducts ? ", with fewer products." : "."),
                "Leave out the size and the number of stores: the database knows them.");
        Problem.refuseIf(
                !loaded.workload().includes(workload),
                plan.name() + " was loaded for " + loaded.workload() + ", and has no reviews for " + workload + ".",
                "Run the workload that was loaded, or load it again.");
        warnIf(
                !asked.equals(held),
                ": only " + asked + " of the " + held
                        + " that it holds were used, so more of the work fits in memory.");
        warnIf(plan.threads() < stores, ": its users reach only " + plan.threads() + " of the " + stores + " stores.");
        warnIf(!loaded.fullText(), ": searches used a table of words, not the engine's full text (--no-full-text).");
        Mix mix = Mix.of(plan.settings(), workload, size, info.words());
        return new ReachedTarget(
                plan,
                mix,
                stores,
                loaded.entries(),
                RunInfo.Server.of(info.database(), info.tier()),
                database,
                warnings,
                state.map(StoreState::earlierOrders).orElse(null));
    }

    private ReachedTarget foreign() {
        Settings settings = plan.settings();
        WebProbe.requirePages(plan);
        Size size = settings.find(Setting.SIZE)
                .or(() -> settings.find(Implied.SIZE))
                .orElseThrow(() -> Problem.usage(
                        plan.url() + " has no store.json, so it cannot tell its size.",
                        "For a DVD Store web tier, give --size (and --stores)."));
        int stores = settings.find(Setting.STORES).orElse(1);
        warnIf(
                true,
                " is not a ds web tier: its size was taken on trust, its durability is unknown, and its calls do other work than ours.");
        Mix mix = Mix.of(
                settings, settings.find(Setting.WORKLOAD).orElse(Workload.DS3), size, WebProbe.gatherWords(plan));
        Map<String, Object> manifest = new TreeMap<>(Map.of("size", size.toString(), "stores", stores));
        return new ReachedTarget(plan, mix, stores, manifest, RunInfo.Server.UNKNOWN, database, warnings, null);
    }

    private void warnIf(boolean applies, String behindTheName) {
        if (applies) {
            warnings.add(plan.name() + behindTheName);
        }
    }
}
