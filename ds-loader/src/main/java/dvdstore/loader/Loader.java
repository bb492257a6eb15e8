package dvdstore.loader;

import dvdstore.store.Database;
import dvdstore.store.Durations;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.Shard;
import dvdstore.store.StoreException;
import dvdstore.store.Table;
import dvdstore.store.internal.UnfinishedReset;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds a database. After any interruption or outage it looks at what is there and does the rest. */
public final class Loader {
    private static final Duration SETUP_WAIT = Duration.ofHours(2);

    /** @param patience how long to keep reconnecting while the database is down */
    public record Options(int threads, Shard shard, boolean replace, Duration patience) {
        public Options {
            Workers.requireThreads(threads);
        }
    }

    public enum Outcome {
        LOADED,
        ALREADY_LOADED,
        SHARD_LOADED
    }

    private final Database database;
    private final Dialect dialect;
    private final Design design;
    private final Options options;
    private final Progress progress;
    private volatile @Nullable String claimedLoad;

    public Loader(Database database, Design design, Options options, Progress progress) {
        this.dialect = Dialect.of(database.engine());
        this.database = database.with(dialect.loaderProperties()).writable();
        this.design = design;
        this.options = options;
        this.progress = progress;
    }

    public Outcome load() {
        Watch.once(database, progress, watch -> {
            Preflight.run(watch, database, design, progress);
            return true;
        });
        try {
            return new Outages(database, options.patience, progress).rideOut(() -> true, this::attempt);
        } catch (StoreException e) {
            throw Problem.failed(e.getMessage(), "What was loaded is kept: the same command carries on from here.", e);
        }
    }

    /**
     * Brings a loaded store to {@link Manifest#REVISION}, and gives the revision that it had. Once it has connected, it
     * rides out an outage. An interrupt of the calling thread ends it.
     */
    public static int upgrade(Database database, int threads, Progress progress) {
        return Upgrade.run(database, threads, progress);
    }

    private Outcome attempt(Watch watch, boolean retry) {
        try (Session control = watch.openControl(true)) {
            // After an outage the lock may still belong to our own lost session. Closing this one frees it.
            Duration wait = retry ? options.patience : Lock.GRACE;
            if (Lock.take(control, Lock.LOADING + options.shard, wait, progress, Lock.LOST_SESSION)
                    .isEmpty()) {
                throw Problem.failed(
                        "Another loader is working on " + (isSharded() ? "shard " + options.shard + " of " : "")
                                + database + ".",
                        "Let it finish, or stop it first; one whose machine died is forgotten within three minutes. To share the work, give each loader its own --shard.");
            }
            if (!setUp(control)) {
                return Outcome.ALREADY_LOADED;
            }
            Workers workers = new Workers(watch, control, options.threads, true);
            Set<String> indexed = new RowLoad(control, design, options, progress).run(workers);
            Chunks chunks = new Chunks(control, design);
            if (!chunks.of(Shard.WHOLE).allMatch(chunks::isIn)) {
                return Outcome.SHARD_LOADED;
            }
            // A shard leaves the keys to whichever got here first; a lone loader waits for it.
            wait = isSharded() && !retry ? Lock.GRACE : Duration.ofDays(30);
            if (Lock.take(control, Lock.FINISH, wait, progress, "another loader, which is building the keys")
                    .isEmpty()) {
                return Outcome.SHARD_LOADED;
            }
            if (requireOurs(Manifest.loaded(control)).state() == Manifest.State.LOADING) {
                finish(control, workers, indexed);
            }
            return Outcome.LOADED;
        }
    }

    /** False if the load was complete before this command started. */
    private boolean setUp(Session control) {
        String holder = "another loader, which is creating or dropping tables";
        Lock lock = Lock.take(control, Lock.SETUP, SETUP_WAIT, progress, holder)
                .orElseThrow(() -> Problem.failed(
                        "Another loader has been creating tables in " + database + " for "
                                + Durations.format(SETUP_WAIT) + ".",
                        "See what it waits for."));
        try (lock) {
            Setup setup = new Setup(control, design, progress);
            boolean first = claimedLoad == null;
            // A shard that starts again after the others have finished must not undo their work.
            Manifest manifest = first
                    ? setup.claim(options.replace, options.replace && !isSharded())
                    : requireOurs(Manifest.loaded(control));
            if (manifest.state() == Manifest.State.LOADING) {
                requireKnownRevision(manifest);
                claimedLoad = manifest.loadId();
                setup.announce(options.shard);
                if (!control.objects().contains(Table.CATEGORIES.in(1))) {
                    dialect.sizeFiles(control, design, progress);
                }
                setup.createTables();
            } else if (first && manifest.state() == Manifest.State.UPGRADING) {
                Manifest.ready(control);
            } else if (first && (manifest.state() != Manifest.State.READY || Reset.isNeeded(control, design))) {
                Optional<String> obstacle = new UnfinishedReset(control).obstacle();
                throw Problem.failed(
                        database + " already holds this store, and runs have changed it. Nothing was changed.",
                        obstacle.map(what -> what + " Then undo").orElse("Undo") + " the runs with ds reset"
                                + (isSharded() ? "." : ", or add --replace to drop it and load anew."));
            }
            if (first && manifest.revision() < Manifest.REVISION) {
                progress.note("This store has schema revision " + manifest.revision()
                        + ", and keeps it. ds upgrade brings a finished store to revision " + Manifest.REVISION + ".");
            }
            return claimedLoad != null;
        }
    }

    private void requireKnownRevision(Manifest manifest) {
        if (manifest.revision() > Manifest.REVISION) {
            throw Problem.failed(
                    "The load of " + database + " was begun with schema revision " + manifest.revision()
                            + ", which this ds cannot build.",
                    "Finish it with the release of ds that began it.");
        }
    }

    private Manifest requireOurs(Manifest manifest) {
        if (!manifest.loadId().equals(claimedLoad)) {
            throw Problem.failed(
                    "Another loader replaced the contents of " + database + " meanwhile.",
                    "Let one load at a time use a database.");
        }
        return manifest;
    }

    private void finish(Session control, Workers workers, Set<String> indexed) {
        Steps steps = new Steps(control, design, workers, progress);
        steps.run("keys (2/4)", Steps.schema(control, design), table -> !indexed.contains(table), Schema.Part.KEYS);
        steps.run("statistics (3/4)", Schema.Part.ROUTINES, Schema.Part.FINISH);
        steps.run("foreign keys (4/4)", Schema.Part.FOREIGN_KEYS);
        progress.phase("counting rows", 0, design.tables().size());
        workers.run(design.tables().iterator(), (session, table) -> {
            long rows = session.number("SELECT " + dialect.countRows() + " FROM " + table.name());
            if (rows != table.rows()) {
                throw Problem.failed(
                        table.name() + " has " + rows + " rows instead of " + table.rows()
                                + ": something else changed it during the load.",
                        "Drop the table ds_manifest, then load again with --replace.");
            }
            progress.advance(1);
        });
        Manifest.setState(control, Manifest.State.READY);
    }

    private boolean isSharded() {
        return options.shard.count() > 1;
    }
}
