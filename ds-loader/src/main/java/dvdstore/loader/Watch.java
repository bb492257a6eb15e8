package dvdstore.loader;

import dvdstore.store.Database;
import dvdstore.store.Failure;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import dvdstore.store.internal.Daemons;
import dvdstore.store.internal.UnfitServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Does one attempt at a load, check or reset on a thread of its own, so that the caller's thread can always be interrupted.
 * A statement may rightly take hours, so none has a timeout. Instead the server is asked about each that is slow.
 */
final class Watch {
    private static final System.Logger LOG = System.getLogger(Watch.class.getName());
    private static final Duration LOOK_EVERY = Duration.ofSeconds(8);
    private static final Duration FIRST_NOTE = Duration.ofSeconds(15);
    private static final Duration NOTE_EVERY = Duration.ofSeconds(40);
    private static final Duration SILENCE = Duration.ofMinutes(2);
    private static final Duration LAST_WORDS = Duration.ofSeconds(2);

    private final Database database;
    private final ServerSessions server;
    private final Progress progress;
    private final Set<WatchedSession> sessions = ConcurrentHashMap.newKeySet();
    private final Set<String> tags = ConcurrentHashMap.newKeySet();
    private volatile long lastAnswer = System.nanoTime();
    private volatile long lastLook = System.nanoTime();
    private volatile boolean ended;

    Watch(Database database, ServerSessions server, Progress progress) {
        this.database = database;
        this.server = server;
        this.progress = progress;
    }

    /** For work that is not repeated. */
    static <T> T once(Database database, Progress progress, Function<Watch, T> work) {
        return new Watch(database, new ServerSessions(), progress).run(work);
    }

    /** Can be called once. A dead connection fails it as {@link Failure#CONNECTION}. */
    <T> T run(Function<Watch, T> work) {
        FutureTask<T> task = new FutureTask<>(() -> work.apply(this));
        Daemons.start("work", task);
        try {
            return await(task);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            ended = true;
            endOnServer();
            throw Workers.interrupted(e);
        } finally {
            ended = true;
            task.cancel(true);
            // MariaDB's driver connects to the server to abort, which can hang too.
            open().forEach(each -> each.session().ifPresent(session -> Daemons.start("abort", session::abort)));
            server.abandon(tags);
        }
    }

    /** The connection that holds the command's locks. */
    Session openControl(boolean forLoading) {
        Session control = openWorker(forLoading);
        server.endAbandoned(control, progress);
        return control;
    }

    Session openWorker(boolean forLoading) {
        return open(database, () -> Dialect.open(database, forLoading));
    }

    /** With no settings of the loader's. */
    Session open(Database other) {
        return open(other, other::open);
    }

    /** For a session that has nothing else to do. It also looks at the others while no new connection can be had. */
    void keepAlive(Session idle) {
        idle.number("SELECT 1");
        if (System.nanoTime() - lastLook > 3 * LOOK_EVERY.toNanos()) {
            slow(LOOK_EVERY).forEach(each -> each.look(idle));
        }
    }

    private Session open(Database where, Supplier<Session> opener) {
        WatchedSession watched = new WatchedSession("Connecting to " + where);
        sessions.add(watched);
        Session session;
        try {
            session = opener.get();
        } catch (RuntimeException e) {
            sessions.remove(watched);
            throw e;
        }
        session.observe(what -> {
            if (ended) {
                session.close();
                throw Problem.failed("This attempt was given up.", "");
            }
            lastAnswer = System.nanoTime();
            watched.began(what);
        });
        watched.connected(session);
        watched.tag().ifPresent(tags::add);
        return session;
    }

    private <T> T await(FutureTask<T> task) throws ExecutionException, InterruptedException {
        Thread looking = new Thread();
        long nextLook = System.nanoTime();
        long nextNote = nextLook;
        long before = nextLook;
        while (true) {
            try {
                return task.get(1, TimeUnit.SECONDS);
            } catch (TimeoutException notYet) {
                long now = System.nanoTime();
                if (now - before > LOOK_EVERY.toNanos()) {
                    // It was ds that stood still.
                    lastAnswer = now;
                }
                before = now;
                if (now - nextLook >= 0
                        && !looking.isAlive()
                        && (server.hasAbandoned() || !connected().isEmpty())) {
                    nextLook = now + LOOK_EVERY.toNanos();
                    looking = Daemons.start("look", this::look);
                }
                List<WatchedSession> slow = slow(FIRST_NOTE);
                requireAlive(slow, now - lastAnswer > SILENCE.toNanos());
                if (now - nextNote >= 0 && !slow.isEmpty()) {
                    nextNote = now + NOTE_EVERY.toNanos();
                    progress.note(slow.get(0).what() + " has had " + slow.get(0).story()
                            + (slow.size() == 1 ? "" : " " + slow.size() + " connections are waiting."));
                }
            }
        }
    }

    private void requireAlive(List<WatchedSession> slow, boolean serverIsSilent) {
        for (WatchedSession each : slow) {
            if (serverIsSilent || each.isDead()) {
                String remedy = "Check the server, and any proxy or firewall on the way to it.";
                throw database.explain(each.what(), new UnfitServer(Failure.CONNECTION, each.story(), remedy));
            }
        }
    }

    /** On a new connection each time, since one that is kept could freeze like the others. */
    private void look() {
        List<WatchedSession> slow = connected();
        Database where = slow.stream()
                .flatMap(each -> each.session().stream())
                .map(Session::database)
                .findFirst()
                .orElse(database);
        try (Session via = where.open(session -> session.withTimeout(LOOK_EVERY.multipliedBy(2)))) {
            lastAnswer = System.nanoTime();
            server.endAbandoned(via, progress);
            slow.forEach(each -> each.look(via));
            lastLook = System.nanoTime();
        } catch (StoreException e) {
            if (e.failure() != Failure.CONNECTION
                    && e.failure() != Failure.TIMEOUT
                    && e.failure() != Failure.READ_ONLY) {
                lastAnswer = System.nanoTime();
            }
            slow.forEach(each -> each.couldNotLook(e));
        }
    }

    /** The server would go on with a statement whose client has left, and keep its locks. */
    private void endOnServer() {
        List<String> running =
                open().stream().flatMap(each -> each.tag().stream()).toList();
        Thread ending = Daemons.start("end", () -> {
            try (Session via = database.open()) {
                running.forEach(tag -> ServerSessions.end(via, tag));
            } catch (StoreException e) {
                LOG.log(System.Logger.Level.DEBUG, "The server's sessions could not be ended", e);
            }
        });
        try {
            ending.join(LAST_WORDS.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private List<WatchedSession> open() {
        sessions.removeIf(each -> each.session().filter(Session::isClosed).isPresent());
        return List.copyOf(sessions);
    }

    /** Those that are blocked come first. */
    private List<WatchedSession> slow(Duration atLeast) {
        List<WatchedSession> slow = new ArrayList<>();
        open().stream()
                .filter(each -> each.waited().compareTo(atLeast) >= 0)
                .forEach(each -> slow.add(each.isBlocked() ? 0 : slow.size(), each));
        return slow;
    }

    /** The slow ones that the server can be asked about. */
    private List<WatchedSession> connected() {
        return slow(LOOK_EVERY).stream()
                .filter(each -> each.session().isPresent())
                .toList();
    }
}
