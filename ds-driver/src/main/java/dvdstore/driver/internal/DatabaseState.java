package dvdstore.driver.internal;

import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.target.Fetched;
import dvdstore.driver.target.Target;
import dvdstore.report.Json;
import dvdstore.report.RunInfo;
import dvdstore.store.Database;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.internal.StoreState;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * What a target's database is like before a run.
 *
 * @param earlierOrders how many orders earlier runs have left in it; null if nobody can tell
 * @param doubt a warning, if a database was given for a web tier that cannot confirm it
 */
public record DatabaseState(@Nullable Long earlierOrders, Optional<String> doubt) {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    /** Refuses a database that is not the one behind its web tier. */
    public static DatabaseState of(Target target) {
        TargetPlan plan = target.plan();
        long lock = new SecureRandom().nextLong(1, Integer.MAX_VALUE);
        if (target.server().equals(RunInfo.Server.UNKNOWN)) {
            return new DatabaseState(null, Optional.empty());
        } else if (target.database().isEmpty()) {
            return new DatabaseState(
                    askTier(plan, lock).map(StoreState::earlierOrders).orElse(null), Optional.empty());
        }
        Database database = target.database().get();
        try (Session session = database.open().withTimeout(TIMEOUT)) {
            List<StoreState> told = new ArrayList<>();
            if (!plan.isDirect()) {
                StoreState.whileLocked(session, lock, () -> askTier(plan, lock).ifPresent(told::add));
            }
            if (told.isEmpty()) {
                return new DatabaseState(
                        StoreState.read(session, lock).earlierOrders(),
                        plan.isDirect()
                                ? Optional.empty()
                                : Optional.of(
                                        plan.url() + " is an earlier release of ds web, which cannot confirm that "
                                                + database + " is its own database and not a copy."));
            }
            Problem.refuseIf(
                    !told.get(0).hasLock(),
                    database + " is not the database behind " + plan.url()
                            + ": it is a copy of the same load, as in a cloned VM.",
                    "Give the tier's own database with --db or in a --config file, or none (and unset DS_DB).");
            return new DatabaseState(told.get(0).earlierOrders(), Optional.empty());
        }
    }

    private static Optional<StoreState> askTier(TargetPlan plan, long lock) {
        try {
            Fetched page = Fetched.get(plan.url() + "state.json?lock=" + lock, TIMEOUT);
            if (page.status() == HttpURLConnection.HTTP_NOT_FOUND) {
                return Optional.empty();
            } else if (!page.isOk()) {
                throw new IOException("status " + page.status());
            }
            return Optional.of(Json.parse(page.text(), StoreState.class));
        } catch (IOException | JacksonException e) {
            throw Problem.failed(
                    "Cannot read " + plan.url() + "state.json: " + e.getMessage() + ".",
                    "Check the web tier's own output.",
                    e);
        }
    }
}
