package dvdstore.driver.internal;

import dvdstore.report.RunInfo;
import dvdstore.report.format.internal.TestBed;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.internal.DatabaseSetup;
import java.time.Duration;
import java.util.Optional;

/** Asks a target's database for its part of the test bed. A run can do without it, so a failure is only noted there. */
public final class DatabaseSurvey {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private DatabaseSurvey() {}

    /** Its entry has the name of the target. */
    public static TestBed.Entry ask(ReachedTarget target) {
        try {
            return throughTier(target)
                    .or(() -> direct(target))
                    .map(setup -> entry(target, setup))
                    .orElseGet(
                            () -> unanswered(target, "Its web tier does not tell them: give its database with --db."));
        } catch (Problem e) {
            return unanswered(target, e.summary());
        }
    }

    /** With what was learned when the target was reached. */
    public static TestBed.Entry unanswered(ReachedTarget target, String why) {
        return known(target).withState(TestBed.UNREAD_SETTINGS, why);
    }

    /** The tier's login and URL can have settings of their own, and those are the ones that are measured. */
    private static Optional<DatabaseSetup> throughTier(ReachedTarget target) {
        return target.plan().isDirect() || target.server().equals(RunInfo.Server.UNKNOWN)
                ? Optional.empty()
                : WebProbe.json(target.plan(), "database.json", DatabaseSetup.class, TIMEOUT);
    }

    private static Optional<DatabaseSetup> direct(ReachedTarget target) {
        return target.database().map(database -> {
            try (Session session = database.open().withTimeout(TIMEOUT)) {
                return DatabaseSetup.read(session);
            }
        });
    }

    private static TestBed.Entry known(ReachedTarget target) {
        return TestBed.database(target.plan().name(), target.server(), target.manifest());
    }

    private static TestBed.Entry entry(ReachedTarget target, DatabaseSetup setup) {
        TestBed.Entry entry = known(target)
                .with(TestBed.ENGINE, setup.engine())
                .with(TestBed.VERSION, setup.version())
                .withSettings(setup.settings())
                .withState(TestBed.BYTES_ON_DISK, setup.bytesOnDisk());
        if (!setup.unreadSettings().isEmpty()) {
            entry = entry.withState(TestBed.UNREAD_SETTINGS, String.join(" ", setup.unreadSettings()));
        }
        return setup.unreadSize() == null ? entry : entry.withState("sizeNotRead", setup.unreadSize());
    }
}
