package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.Limits;
import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.Store;
import dvdstore.store.StoreException;
import dvdstore.store.UnknownIdException;
import dvdstore.store.internal.Lookups;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Makes the pages' calls on pooled connections, and meters them. */
final class Calls {
    private static final Duration[] BUCKETS = LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1_000, 5_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private record Meters(Timer time, Counter errors) {}

    private final Backend backend;
    private final List<Meters> meters = new ArrayList<>();
    private final Counter rollbacks;
    private final AtomicLongArray highestCustomer = new AtomicLongArray(Limits.STORES + 1);

    Calls(Backend backend, MeterRegistry registry) {
        this.backend = backend;
        for (Call call : Call.ALL) {
            Timer.Builder time = Timer.builder("ds.call").description("Calls, with the wait for a connection");
            time.tag("call", call.toString()).serviceLevelObjectives(BUCKETS);
            meters.add(
                    new Meters(time.register(registry), registry.counter("ds.call.errors", "call", call.toString())));
        }
        rollbacks = registry.counter("ds.rollbacks");
        backend.meterPool(registry);
    }

    Backend backend() {
        return backend;
    }

    Manifest manifest() {
        return backend.watch().stores().manifest();
    }

    Lookups lookups() {
        return backend.watch().stores().lookups();
    }

    <T> T make(Call call, int store, Function<Store, T> action) {
        Meters meter = meters.get(Call.ALL.indexOf(call));
        long start = System.nanoTime();
        try (Session session = backend.borrow();
                Store calls = backend.watch().stores().open(session, store)) {
            return action.apply(calls);
        } catch (StoreException | Refusal e) {
            meter.errors.increment();
            throw e;
        } finally {
            meter.time.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
        }
    }

    void countRollback() {
        rollbacks.increment();
    }

    <T> T lookUp(Function<Session, T> query) {
        try (Session session = backend.borrow()) {
            return query.apply(session);
        }
    }

    void sawCustomer(int store, long id) {
        highestCustomer.accumulateAndGet(store, id, Math::max);
    }

    boolean knowsCustomer(int store, long id) {
        return id <= manifest().size().customers() || id <= highestCustomer.get(store);
    }

    /** Asks the database only about an id above all that are known, so a driver's pages stay one round trip each. */
    void requireCustomer(int store, long id) {
        if (!knowsCustomer(store, id)) {

            sawCustomer(store, lookUp(session -> lookups().highestCustomerId(session, store)));
            if (id > highestCustomer.get(store)) {
                throw new UnknownIdException("customer", id);
            }
        }
    }
}
