package dvdstore.driver.gatling;

import dvdstore.driver.internal.DirectClient;
import dvdstore.driver.internal.ReachedTarget;
import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.order.Crowd;
import dvdstore.store.Durations;
import dvdstore.store.Problem;
import dvdstore.store.internal.Daemons;
import io.gatling.app.Runner;
import io.gatling.app.cli.GatlingArgsParser;
import io.gatling.commons.util.DefaultClock;
import io.gatling.core.actor.ActorSystem;
import io.gatling.core.cli.GatlingArgs;
import io.gatling.core.config.GatlingConfiguration;
import io.gatling.netty.util.Transports;
import io.netty.channel.EventLoopGroup;
import io.netty.util.ResourceLeakDetector;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** All users of a run, as one Gatling simulation in this process. They wait for their clock to start, and leave when it ends. */
public final class Users implements AutoCloseable {
    private static final Duration LONGEST_START = Duration.ofMinutes(5);

    /** Gatling makes the simulation by its class name, on the thread that runs it. */
    static final ThreadLocal<Users> STARTING = new ThreadLocal<>();

    /** Set on the thread of a run whose simulation someone else's Gatling has started. It is given the run's users. */
    static final ThreadLocal<CompletableFuture<Users>> HOST = new ThreadLocal<>();

    static {
        // Netty would take a stack trace for one buffer in 128.
        if (System.getProperty("io.netty.leakDetection.level") == null) {
            ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        }
    }

    /** The users of one target, and their way to it. */
    record Group(Crowd crowd, OrderAction.Client client) {}

    private final GatlingConfiguration configuration = GatlingConfiguration.load();
    private final List<Group> groups = new ArrayList<>();
    private final List<Watched> watched = new ArrayList<>();
    private final List<Runnable> closers = new ArrayList<>();
    private final WakeUps wakeUps = new WakeUps();
    private final CompletableFuture<Boolean> arrived = new CompletableFuture<>();
    private final CompletableFuture<Boolean> left = new CompletableFuture<>();
    private final AtomicInteger stillToArrive = new AtomicInteger();
    private final EventLoopGroup eventLoops = Transports.newEventLoopGroup(
            configuration.netty().useNativeTransport(),
            configuration.netty().useIoUring(),
            Runtime.getRuntime().availableProcessors(),
            "gatling");

    /** @deprecated takes a target in its released form */
    @Deprecated
    public void add(dvdstore.driver.target.Target target, Crowd crowd) {
        add(target.reached(), crowd);
    }

    public void add(ReachedTarget target, Crowd crowd) {
        Optional<Watched.Pool> pool = Optional.empty();
        if (target.plan().isDirect()) {
            DirectClient direct = new DirectClient(target, crowd.shoppers().size());
            closers.add(direct::close);
            pool = Optional.of(direct.pool());
            groups.add(new Group(crowd, (shopper, session, done) -> direct.order(shopper, done)));
        } else {
            WebClient web = new WebClient(target, configuration);
            closers.add(web::close);
            groups.add(new Group(crowd, web));
        }
        watched.add(Watched.of(target, crowd, pool));
        stillToArrive.addAndGet(crowd.shoppers().size());
    }

    /** The targets, as the monitors see them. */
    public List<Watched> watched() {
        return watched;
    }

    /** Returns when every user is ready. */
    public void start() {
        if (HOST.get() == null) {
            Daemons.start("gatling", this::simulate);
        } else {
            HOST.get().complete(this);
        }
        if (!await(arrived, LONGEST_START)) {
            throw Problem.failed(
                    "The users did not start within " + Durations.format(LONGEST_START) + ".",
                    "Use fewer --threads, or give the driver more memory, as with -Xmx8g in DS_JAVA_OPTS.");
        }
    }

    /** Whether all have left within this time. Throws if Gatling failed. */
    public boolean awaitLeaving(Duration time) {
        return await(left, time);
    }

    public WakeUps wakeUps() {
        return wakeUps;
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
        eventLoops.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly(5, TimeUnit.SECONDS);
    }

    List<Group> groups() {
        return groups;
    }

    void fail(Throwable crash) {
        arrived.completeExceptionally(crash);
        left.completeExceptionally(crash);
    }

    void allLeft() {
        left.complete(true);
    }

    void userArrived() {
        if (stillToArrive.decrementAndGet() == 0) {
            arrived.complete(true);
        }
    }

    private void simulate() {
        STARTING.set(this);
        try (ActorSystem actors = new ActorSystem()) {
            GatlingArgs arguments = new GatlingArgsParser(new String[] {"-s", OrderSimulation.class.getName(), "-nr"})
                    .parseArguments()
                    .swap()
                    .toOption()
                    .get();
            Runner runner = new Runner(actors, eventLoops, new DefaultClock(), arguments, configuration) {
                /** Gatling would ask the internet for its latest version here. */
                @Override
                public void displayVersionWarning() {}
            };
            scala.Console.withOut(OutputStream.nullOutputStream(), runner::run);
            allLeft();
        } catch (Throwable crash) {
            fail(crash);
        } finally {
            STARTING.remove();
        }
    }

    private static boolean await(CompletableFuture<Boolean> event, Duration time) {
        try {
            return event.get(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException notYet) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (ExecutionException e) {
            throw new IllegalStateException("Gatling failed", e.getCause());
        }
    }
}
