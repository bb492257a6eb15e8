package dvdstore.selftest.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.store.Call;
import dvdstore.store.Database;
import dvdstore.store.Session;
import dvdstore.store.Store;
import dvdstore.store.internal.Stores;
import java.util.List;
import java.util.stream.Stream;

/**
 * The answers that every engine must give, on a freshly loaded ds3 store of 1MB with seed 1. Each rule changes only
 * products and customers that no other one reads.
 */
public final class Contract implements AutoCloseable {
    public static final String FINGERPRINT = "ebfbe071563c6ecb";

    /** @param check throws if the rule does not hold */
    public record Rule(String name, Runnable check, List<Call> calls) {
        Rule(String name, Runnable check, Call... calls) {
            this(name, check, List.of(calls));
        }

        @Override
        public String toString() {
            return name + calls.stream().map(call -> call.routine(1)).collect(joining(", ", " (", ")"));
        }
    }

    private final Session session;
    private final Stock stock;

    public Contract(Database database) {
        session = database.open();
        stock = new Stock(session);
    }

    public List<Rule> rules() {
        Store store = Stores.recognise(session).open(session, 1);
        return Stream.of(
                        new ReadingRules(store).all(),
                        new WritingRules(session, store, stock).all(),
                        new PurchaseRules(session, store, stock).all())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void close() {
        try (session) {
            stock.restore();
        }
    }
}
