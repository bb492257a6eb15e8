package dvdstore.driver.internal;

import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.order.Answer;
import dvdstore.driver.order.Mix;
import dvdstore.driver.order.Shopper;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.internal.Share;
import dvdstore.store.Database;
import dvdstore.store.Failure;
import dvdstore.store.Session;
import dvdstore.store.Shard;
import dvdstore.store.StoreException;
import dvdstore.store.UnknownIdException;
import dvdstore.store.internal.Daemons;
import dvdstore.store.internal.Stores;
import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Drives one database over JDBC. It has threads and connections of its own, so its stall holds up no other target. */
public class DirectClient implements AutoCloseable {
    private static final int MOST_BY_DEFAULT = 1_000;

    private final Database database;
    private final Stores stores;
    private final Mix mix;
    private final Duration timeout;
    private final ThreadPoolExecutor threads;
    private final Deque<Line> idle = new ConcurrentLinkedDeque<>();
    private final Set<Line> open = ConcurrentHashMap.newKeySet();

    /** Opens every connection, so that a server with too few refuses the run instead of spoiling it. */
    public DirectClient(ReachedTarget target, int users) {
        Settings settings = target.plan().settings();
        database = target.database().orElseThrow().writable();
        try (Session session = database.open()) {
            stores = Stores.recognise(session);
        }
        mix = target.mix();
        timeout = settings.get(Setting.TIMEOUT);
        // Drivers split a pool as they split the users. A shard has all of it.
        Share share = Share.of(target.plan(), Shard.WHOLE);
        int connections = Math.min(
                users, settings.find(Setting.POOL_SIZE).map(share::among).orElse(MOST_BY_DEFAULT));
        threads = new ThreadPoolExecutor(
                connections,
                connections,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Daemons.named("jdbc " + target.plan().name()));
        try {
            while (open.size() < connections) {
                idle.add(connect());
            }
        } catch (StoreException e) {
            close();
            throw e;
        }
        threads.prestartAllCoreThreads();
    }

    /**
     * Makes the whole order on another thread, which then calls {@code done}. While the user's next order is due at once and
     * nobody waits for the connection, it makes that too: handing the user back would cost two thread switches.
     */
    public void order(Shopper shopper, Runnable done) {
        threads.execute(() -> {
            try {
                do {
                    makeCalls(shopper);
                } while (threads.getQueue().isEmpty() && shopper.beginsAtOnce());
            } finally {
                done.run();
            }
        });
    }

    /** An order keeps its thread, and so its connection, from its first call to its last. */
    public Watched.Pool pool() {
        return new Watched.Pool(threads::getActiveCount, threads.getQueue()::size);
    }

    private void makeCalls(Shopper shopper) {
        Line line = idle.pollFirst();
        while (shopper.advance()) {
            Answer answer;
            try {
                line = line == null ? connect() : line;
                answer = shopper.send(line.shop(shopper.store()));
            } catch (UnknownIdException e) {
                answer = new Answer.Failed("unknown id", String.valueOf(e.getMessage()), false);
            } catch (RuntimeException e) {
                answer = failure(e);
                if (line != null
                        && !(e instanceof StoreException known
                                && known.failure().isRolledBack())) {
                    drop(line);
                    line = null;
                }
            }
            shopper.answered(answer, shopper.callNanos());
        }
        if (line != null) {
            idle.addFirst(line);
        }
    }

    private Answer failure(RuntimeException error) {
        if (!(error instanceof StoreException e)) {
            return new Answer.Failed("driver", error.toString(), true);
        }
        boolean readOnly = e.failure() == Failure.READ_ONLY;
        if (e.failure() == Failure.CONNECTION || readOnly) {
            // The idle ones are as useless, and would each fail an order after the server is back.
            for (Line dead = idle.pollFirst(); dead != null; dead = idle.pollFirst()) {
                drop(dead);
            }
        }
        return new Answer.Failed(
                e.failure() == Failure.OTHER ? "database" : e.failure().toString(),
                e.summary(),
                !e.failure().isRolledBack() && !readOnly);
    }

    private Line connect() {
        Line line = new Line(database.open().withTimeout(timeout));
        open.add(line);
        return line;
    }

    private void drop(Line line) {
        open.remove(line);
        line.session.abort();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        for (Line line = idle.pollFirst(); line != null; line = idle.pollFirst()) {
            open.remove(line);
            line.session.close();
        }
        open.forEach(this::drop);
    }

    /** A connection with its prepared statements. */
    private final class Line {
        private final Session session;
        private final Map<Integer, StoreShop> shops = new HashMap<>();

        Line(Session session) {
            this.session = session;
        }

        StoreShop shop(int store) {
            return shops.computeIfAbsent(store, number -> new StoreShop(stores.open(session, number), mix));
        }
    }
}
