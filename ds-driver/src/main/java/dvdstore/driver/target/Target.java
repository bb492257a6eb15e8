package dvdstore.driver.target;

import dvdstore.driver.order.Mix;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.RunInfo;
import dvdstore.store.Catalogue;
import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import dvdstore.store.ServerFacts;
import dvdstore.store.Session;
import dvdstore.store.Shard;
import dvdstore.store.Size;
import dvdstore.store.StoreInfo;
import dvdstore.store.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A target that was reached before the run, and what was learned of it.
 *
 * @param mix its size is the part of each store to use
 * @param database where it is known
 */
public record Target(
        TargetPlan plan,
        Mix mix,
        int stores,
        Map<String, Object> manifest,
        RunInfo.Server server,
        Optional<Database> database,
        List<String> warnings) {

    /** @param assumedSize of a tier that cannot tell, if no size is set */
    public static Target reach(TargetPlan plan, Optional<Database> database, Optional<Size> assumedSize) {
        Optional<StoreInfo> behind = Optional.empty();
        Optional<StoreInfo> told = plan.isDirect() ? Optional.empty() : WebProbe.storeInfo(plan);
        if (database.isPresent()) {
            try (Session session = database.get().open().withTimeout(Duration.ofMinutes(2))) {
                if (plan.isDirect() || told.isPresent()) {
                    behind = Optional.of(StoreInfo.read(session));
                } else if (Manifest.read(session).isPresent()) {
                    throw notBehind(database.get(), plan, "only the database was loaded by ds");
                } else {
                    Catalogue.highestCustomerId(session, 1);
                }
            }
        }
        if (told.isPresent()
                && behind.isPresent()
                && !Manifest.of(told.get().manifest())
                        .equals(Manifest.of(behind.get().manifest()))) {
            throw notBehind(database.get(), plan, "they hold different loads");
        }
        Optional<StoreInfo> known = told.isPresent() ? told : behind;
        return known.map(info -> described(plan, info, database))
                .orElseGet(() -> undescribed(plan, database, assumedSize));
    }

    private static Problem notBehind(Database database, TargetPlan plan, String reason) {
        return Problem.usage(
                database + " is not the database behind " + plan.url() + ": " + reason + ".",
                "Give the tier's own database with --db, or none (and unset DS_DB).");
    }

    /** Several targets can be one tier, as in a tile. An address can also stand for several tiers, which nothing here can see. */
    public Optional<String> poolWarning(List<Target> all) {
        String pool = server.settings().get(StoreInfo.POOL_SIZE);
        int neverPausing = all.stream()
                .map(Target::plan)
                .filter(other -> other.url().equals(plan.url())
                        && other.settings().get(Setting.THINK_TIME).isZero()
                        && !other.settings().has(Setting.RATE))
                .mapToInt(TargetPlan::threads)
                .sum();
        return pool == null || neverPausing <= Integer.parseInt(pool)
                ? Optional.empty()
                : Optional.of(
                        Secrets.redact(plan.url()) + " has " + neverPausing + " users, and a web tier there has " + pool
                                + " connections. Unless several tiers share that address, the database sees no more than that: raise ds web --pool-size.");
    }

    private static Target described(TargetPlan plan, StoreInfo info, Optional<Database> database) {
        Manifest loaded = Manifest.of(info.manifest());
        Settings settings = plan.settings();
        Size size = settings.find(Setting.SIZE).orElse(loaded.size());
        int stores = settings.find(Setting.STORES).orElse(loaded.stores());
        Workload workload = settings.find(Setting.WORKLOAD).orElse(loaded.workload());
        String asked = stores + " x " + size;
        String held = loaded.stores() + " x " + loaded.size();
        if (!size.fitsIn(loaded.size()) || stores > loaded.stores()) {
            throw Problem.usage(
                    "The settings ask for stores of " + asked + ", and " + plan.name() + " holds " + held
                            + (size.megabytes() < loaded.size().megabytes() && stores <= loaded.stores()
                                    ? ", with fewer products."
                                    : "."),
                    "Leave out the size and the number of stores: the database knows them.");
        }
        if (!loaded.workload().includes(workload)) {
            throw Problem.usage(
                    plan.name() + " was loaded for " + loaded.workload() + ", and has no reviews for " + workload + ".",
                    "Run the workload that was loaded, or load it again.");
        }
        List<String> warnings = new ArrayList<>();
        if (!asked.equals(held)) {
            warnings.add(plan.name() + ": only " + asked + " of the " + held
                    + " that it holds were used, so more of the work fits in memory.");
        }
        if (plan.threads() < stores) {
            warnings.add(plan.name() + ": " + plan.threads() + " users reach only " + plan.threads() + " of the "
                    + stores + " stores.");
        }
        if (!loaded.fullText()) {
            warnings.add(
                    plan.name() + ": searches used a table of words, not the engine's full text (--no-full-text).");
        }

        ServerFacts facts = info.database();
        Map<String, String> serverSettings = new TreeMap<>(facts.settings());
        serverSettings.putAll(info.tier());
        return new Target(
                plan,
                Mix.of(settings, workload, size, info.words()),
                stores,
                loaded.entries(),
                new RunInfo.Server(facts.engine(), facts.version(), serverSettings, facts.notDurable()),
                database,
                warnings);
    }

    private static Target undescribed(TargetPlan plan, Optional<Database> database, Optional<Size> assumedSize) {
        Settings settings = plan.settings();
        WebProbe.requirePages(plan);
        Size size = settings.find(Setting.SIZE)
                .or(() -> assumedSize)
                .orElseThrow(() -> Problem.usage(
                        plan.url() + " has no store.json, so it cannot tell its size.",
                        "For a DVD Store web tier, give --size (and --stores)."));
        int stores = settings.find(Setting.STORES).orElse(1);
        return new Target(
                plan,
                Mix.of(
                        settings,
                        settings.find(Setting.WORKLOAD).orElse(Workload.DS3),
                        size,
                        WebProbe.gatherWords(plan)),
                stores,
                new TreeMap<>(Map.of("size", size.toString(), "stores", stores)),
                RunInfo.Server.UNKNOWN,
                database,
                List.of(
                        plan.name()
                                + " is not a ds web tier: its size was taken on trust, its durability is unknown, and its calls do other work than ours."));
    }

    /** Failed orders are in no percentile, so limits on time alone could be met by a target that mostly fails. */
    private static List<String> limits(Settings settings) {
        List<String> asked = settings.all(Setting.QOS);
        return asked.isEmpty() || asked.stream().anyMatch(limit -> limit.startsWith("errors"))
                ? asked
                : Stream.concat(asked.stream(), Stream.of("errors<=1%")).toList();
    }

    /** Targets with the same key give out order ids from the same counters. */
    public String databaseKey() {
        return database.map(Database::toString).orElse(plan.url());
    }

    /** @param threads the users in this process */
    public RunInfo.Target describe(int threads, Shard shard) {
        Settings used = plan.settings().with(Setting.WORKLOAD, mix.workload());
        return new RunInfo.Target(
                plan.name(),
                Secrets.redact(plan.url()),
                plan.profile().name(),
                threads,
                plan.profile().period(),
                used.find(Setting.RATE).orElse(0.0) / shard.count(),
                limits(used),
                mix.expectedEmptyBrowsePercent(),
                used.describe(setting -> setting.scope() == Setting.Scope.TARGET),
                manifest,
                server);
    }
}
