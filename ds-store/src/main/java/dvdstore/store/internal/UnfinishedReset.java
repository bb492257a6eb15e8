package dvdstore.store.internal;

import dvdstore.store.Session;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a reset keeps in the manifest until it has finished, and what would keep it from finishing. */
public record UnfinishedReset(Session session) {
    private static final String UNDONE = "reset.undone";
    private static final String FAILURE = "reset.failure";
    private static final int LONGEST_ENTRY = 900;

    /** The orders that it has deleted so far. */
    public long undone() {
        return get(UNDONE).map(Long::parseLong).orElse(0L);
    }

    /** Belongs in the transaction that deletes the orders. */
    public void setUndone(long orders) {
        put(UNDONE, Long.toString(orders));
    }

    public void setFailure(String failure) {
        put(FAILURE, failure.substring(0, Math.min(LONGEST_ENTRY, failure.length())));
    }

    public void forget() {
        session.update("DELETE FROM ds_manifest WHERE name IN (?, ?)", UNDONE, FAILURE);
    }

    /** Why the server would let nobody reset this database, with the remedy. */
    public Optional<String> obstacle() {
        return Optional.of(session.pairs(session.engine().query("cannot_reset")).entrySet().stream()
                        .map(found -> found.getKey() + " " + found.getValue())
                        .collect(Collectors.joining(" ")))
                .filter(text -> !text.isEmpty());
    }

    /** What to do about it. */
    public String advice() {
        return obstacle()
                .or(() -> get(FAILURE).map(failure -> failure + " Remove that cause."))
                .map(cause -> cause + " Only then can ds reset finish it. Or load again with --replace.")
                .orElse("Wait for it, or finish it with: ds reset --db URL");
    }

    private Optional<String> get(String name) {
        List<String> found = session.strings("SELECT setting FROM ds_manifest WHERE name = ?", name);
        return found.stream().findFirst();
    }

    private void put(String name, String value) {
        session.update("DELETE FROM ds_manifest WHERE name = ?", name);
        session.update("INSERT INTO ds_manifest (name, setting) VALUES (?, ?)", name, value);
    }
}
