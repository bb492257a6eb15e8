package dvdstore.driver.internal;

import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import dvdstore.store.internal.Daemons;
import dvdstore.store.internal.RunLease;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps a run's databases from being reset or replaced. Each lease has a thread of its own, and no order waits for it. */
public final class Leases implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Leases.class.getName());
    private static final Duration RENEW_EVERY = Duration.ofSeconds(2);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration LONGEST_ENDING = Duration.ofSeconds(3);

    /** The way to a lease's database. */
    private interface Route {
        void renew();

        void end();
    }

    private final Set<String> databases = new HashSet<>();
    private final Map<RunLease, Thread> held = new ConcurrentHashMap<>();
    private final CountDownLatch closed = new CountDownLatch(1);

    /** Refuses a database that is being reset. Where no lease can be had, the target gets a warning. */
    public void take(ReachedTarget target) {
        if (!databases.add(target.databaseKey())) {
            return;
        }
        RunLease lease = new RunLease(
                new SecureRandom().nextLong(1, Long.MAX_VALUE),
                "process " + ProcessHandle.current().pid() + " of " + System.getProperty("user.name") + ", since "
                        + Instant.now().truncatedTo(ChronoUnit.SECONDS));
        Finding failure = null;
        try {
            if (target.database().isPresent()) {
                Route route = new OverJdbc(target.database().get().writable(), lease);
                route.renew();
                hold(lease, route);
                return;
            }
        } catch (StoreException e) {
            failure = Kind.NO_LEASE.of(e.summary(), null);
        }
        // Only a store that ds loaded has a load id, and a manifest to write in.
        if (!target.plan().isDirect() && target.manifest().containsKey("loadId")) {
            OverHttp tier = new OverHttp(target.plan(), lease);
            Optional<Reply> reply = tier.ask("");
            if (reply.filter(Reply::done).isPresent()) {
                hold(lease, tier);
                return;
            }
            failure = reply.isPresent() ? Kind.NO_LEASE.of(null, Manifest.TABLE) : failure;
        }
        if (failure != null) {
            target.findings()
                    .add(failure.about(Finding.Scope.TARGET, target.plan().name()));
        }
    }

    private void hold(RunLease lease, Route route) {
        Thread thread = Daemons.named("lease").newThread(() -> keep(lease, route));
        held.put(lease, thread);
        thread.start();
    }

    private void keep(RunLease lease, Route route) {
        try {
            while (!closed.await(RENEW_EVERY.toMillis(), TimeUnit.MILLISECONDS)) {
                attempt(route::renew);
            }
            // The first may meet a connection that an outage broke.
            for (int left = 2; left > 0 && held.containsKey(lease); left--) {
                if (attempt(route::end)) {
                    held.remove(lease);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** An outage shows in the run's orders. */
    private static boolean attempt(Runnable step) {
        try {
            step.run();
            return true;
        } catch (Problem e) {
            LOG.log(System.Logger.Level.DEBUG, "A lease did not reach its database", e);
            return false;
        }
    }

    @Override
    public void close() {
        closed.countDown();
        long deadline = System.nanoTime() + LONGEST_ENDING.toNanos();
        try {
            for (Thread thread : held.values()) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        held.keySet().forEach(RunLease::disown);
    }

    record Reply(boolean done) {}

    private record OverHttp(TargetPlan plan, RunLease lease) implements Route {
        @Override
        public void renew() {
            ask("");
        }

        @Override
        public void end() {
            ask("&end=1");
        }

        /** Empty for a tier of an earlier release. */
        Optional<Reply> ask(String more) {
            String page = "lease.json?run=" + lease.id() + "&holder="
                    + URLEncoder.encode(lease.holder(), StandardCharsets.UTF_8);
            return WebProbe.json(plan, page + more, Reply.class, TIMEOUT);
        }
    }

    private static final class OverJdbc implements Route {
        private final Database database;
        private final RunLease lease;
        private @Nullable Session session;
        private boolean hasManifest;
        private boolean hasLock;

        OverJdbc(Database database, RunLease lease) {
            this.database = database;
            this.lease = lease;
        }

        @Override
        public void renew() {
            try {
                Session open = session();
                if (!hasLock && !database.isBehindPooler()) {
                    String lock = hasManifest ? lease.name() : RunLease.LOCK_WITHOUT_MANIFEST;
                    hasLock = open.number(open.engine().query("lock"), lock) == 1;
                }
                if (hasManifest) {
                    lease.renew(open);
                }
            } catch (Problem e) {
                disconnect();
                throw e;
            }
        }

        @Override
        public void end() {
            try {
                if (hasManifest) {
                    lease.end(session());
                }
            } finally {
                disconnect();
            }
        }

        private Session session() {
            if (session == null) {
                session = database.open(opened -> {
                    opened.withTimeout(TIMEOUT);
                    hasManifest = opened.objects().contains(Manifest.TABLE);
                    if (!database.isBehindPooler()) {
                        opened.execute(opened.engine().query("notice_dead_client"));
                    }
                });
            }
            return session;
        }

        private void disconnect() {
            if (session != null) {
                session.close();
            }
            session = null;
            hasLock = false;
        }
    }
}
