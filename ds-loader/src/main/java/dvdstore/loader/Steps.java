package dvdstore.loader;

import dvdstore.store.Failure;
import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import dvdstore.store.StoreException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs parts of the schema: tables side by side and the largest first, each table's steps in order. */
record Steps(Session control, Design design, Workers workers, Progress progress) {
    private static final int MOST_ATTEMPTS = 10;

    void run(String phase, Schema.Part... parts) {
        Schema schema = new Schema(control.engine(), design);
        Predicate<SqlScript.Step> isDone = isDone(control);
        List<List<SqlScript.Step>> groups = Stream.of(parts)
                .flatMap(part -> schema.stepsByTable(part).values().stream())
                .sorted(Comparator.comparingLong(this::weight).reversed())
                .toList();
        List<SqlScript.Step> all = groups.stream().flatMap(List::stream).toList();
        progress.phase(phase, weight(all.stream().filter(isDone).toList()), weight(all));
        workers.run(
                groups.iterator(),
                (session, group) -> group.stream().filter(isDone.negate()).forEach(step -> {
                    apply(session, step);
                    progress.advance(weight(List.of(step)));
                }));
    }

    /** Runs a part on this connection alone. */
    static void runInOrder(Session session, Design design, Schema.Part part) {
        Schema schema = new Schema(session.engine(), design);
        schema.steps(part).stream().filter(isDone(session).negate()).forEach(step -> apply(session, step));
    }

    private static Predicate<SqlScript.Step> isDone(Session session) {
        Set<String> existing = session.objects();
        return step -> step.creates() && existing.contains(step.name());
    }

    private static void apply(Session session, SqlScript.Step step) {
        for (int attempt = 1; ; attempt++) {
            try {
                session.execute(step.sql());
                return;
            } catch (StoreException e) {
                if (e.failure() == Failure.LOCK_CONFLICT && attempt < MOST_ATTEMPTS) {
                    // MySQL also locks the tables at the other end of foreign keys, so steps can deadlock.
                    Workers.sleep(Duration.ofMillis(50L * attempt));
                } else if (!e.failure().isPassing()
                        && step.creates()
                        && isDone(session).test(step)) {
                    // The server goes on with a statement whose loader was killed, and has finished it meanwhile.
                    return;
                } else {
                    throw e;
                }
            }
        }
    }

    private long weight(List<SqlScript.Step> steps) {
        return steps.stream()
                .mapToLong(step -> 1
                        + Schema.tableOf(step.name())
                                .map(table -> table.rows(design.size()))
                                .orElse(0L))
                .sum();
    }
}
