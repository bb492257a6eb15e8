package dvdstore.loader;

import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import dvdstore.store.StoreException;
import dvdstore.store.original.internal.OriginalDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/**
 * Brings a store to the latest schema revision in place, and changes no row. It removes what is outdated, and then
 * builds what is missing as a load does. An interrupted upgrade is finished by the next.
 */
final class Upgrade {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** In {@code ds_progress} once all that is outdated is gone, since what replaces it has the same names. */
    private static final String REMOVED = "ds upgrade";

    private final Session session;
    private final Manifest manifest;
    private final Design design;
    private final Progress progress;

    private Upgrade(Session session, Manifest manifest, Progress progress) {
        this.session = session;
        this.manifest = manifest;
        this.design = Design.of(manifest);
        this.progress = progress;
    }

    static int run(Database database, int threads, Progress progress) {
        Workers.requireThreads(threads);
        // Kept here, since the answer to the last commit can be lost.
        AtomicInteger before = new AtomicInteger();
        return new Outages(database.writable(), PATIENCE, progress).rideOut(() -> before.get() > 0, (watch, retry) -> {
            try (Session session = watch.openControl(false)) {
                Manifest manifest = claim(session, retry, progress);
                before.compareAndSet(0, manifest.revision());
                if (manifest.revision() < Manifest.REVISION) {
                    new Upgrade(session, manifest, progress).run(new Workers(watch, session, threads, true));
                }
                return before.get();
            }
        });
    }

    private static Manifest claim(Session session, boolean retry, Progress progress) {
        OriginalDatabase.find(session).ifPresent(original -> {
            throw Problem.failed(
                    original.version() + " built " + session.database() + ", and ds does not change its schema.",
                    "ds run can use it as it is.");
        });
        // A load holds the lock too, and is refused in its own words.
        upgradable(session);
        Lock.takeFinish(session, retry ? PATIENCE : Lock.GRACE, progress, "upgrading, resetting or replacing");
        return upgradable(session);
    }

    private static Manifest upgradable(Session session) {
        Manifest manifest = Manifest.loaded(session);
        if (manifest.revision() > Manifest.REVISION) {
            throw Problem.failed(
                    session.database() + " has schema revision " + manifest.revision()
                            + ", and this ds knows only up to " + Manifest.REVISION + ".",
                    "Use a later release of ds.");
        }
        return manifest.state() == Manifest.State.UPGRADING ? manifest : Manifest.ready(session);
    }

    private void run(Workers workers) {
        requireRights();
        if (manifest.state() == Manifest.State.READY) {
            Drivers.of(session, design, progress).shutOut(Manifest.State.UPGRADING);
        }
        List<SqlScript.Step> outdated = new Schema(session.engine(), design, manifest.revision()).outdated();
        Set<String> changed = outdated.stream().map(Schema::subjectOf).collect(Collectors.toSet());
        Schema latest = new Schema(session.engine(), design);
        Steps steps = new Steps(session, design, workers, progress);
        Set<String> objects = session.objects();
        try {
            remove(outdated);
            steps.run("keys (1/3)", latest, changed::contains, Schema.Part.KEYS);
            steps.run("statistics (2/3)", latest, changed::contains, Schema.Part.ROUTINES, Schema.Part.FINISH);
            steps.run("foreign keys (3/3)", latest, changed::contains, Schema.Part.FOREIGN_KEYS);
        } catch (StoreException e) {
            if (e.failure().isPassing()) {
                throw e;
            } else if (manifest.state() == Manifest.State.READY
                    && session.objects().equals(objects)
                    && !isRemoved()) {
                Manifest.setState(session, Manifest.State.READY);
                throw Problem.failed(
                        e.getMessage(), "Nothing was changed. Upgrade as the user who loaded the store.", e);
            }
            throw Problem.failed(e.getMessage(), "No row was changed. The same command carries on from here.", e);
        }
        session.inTransaction(() -> {
            Manifest.setRevision(session, Manifest.REVISION);
            Manifest.setState(session, Manifest.State.READY);
            session.update("DELETE FROM ds_progress WHERE work_name = ?", REMOVED);
        });
    }

    /** Before anything is removed, so that a user who cannot finish leaves a store that works. */
    private void requireRights() {
        Dialect dialect = Dialect.of(session.engine());
        Findings findings = new Findings();
        dialect.inspect(session, session.database().name().orElseThrow(), true, design, findings);
        findings.throwIfAny(false);
        List<String> tables =
                design.tables().stream().map(Design.StoreTable::name).toList();
        dialect.missingForReset(session, tables).ifPresent(missing -> {
            throw Problem.failed(
                    "An upgrade of " + session.database() + " could not finish. Nothing was changed.", missing);
        });
    }

    private boolean isRemoved() {
        return session.number("SELECT COUNT(*) FROM ds_progress WHERE work_name = ?", REMOVED) > 0;
    }

    private void remove(List<SqlScript.Step> outdated) {
        if (!isRemoved()) {
            Set<String> objects = session.objects();
            outdated.stream()
                    .filter(step -> objects.contains(step.name()))
                    .forEach(step -> session.execute(step.sql()));
            session.update("INSERT INTO ds_progress (work_name, chunk) VALUES (?, ?)", REMOVED, Manifest.REVISION);
        }
    }
}
