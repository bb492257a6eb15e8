package dvdstore.loader;

import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import dvdstore.store.StoreException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs parts of the schema: tables side by side and the largest first, each table's steps in order. */
record Steps(Session control, Design design, Workers workers, Progress progress) {
    void run(String phase, Schema.Part... parts) {
        // A load that an earlier release began gets that release's indexes, as its manifest says.
        Schema schema =
                new Schema(control.engine(), design, Manifest.loaded(control).revision());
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
        try {
            // MySQL also locks the tables at the other end of foreign keys, so steps can deadlock.
            Deadlocks.retry(() -> session.execute(step.sql()));
        } catch (StoreException e) {
            // The server goes on with a statement whose loader was killed, and may have finished it meanwhile.
            if (e.failure().isPassing() || !step.creates() || !isDone(session).test(step)) {
                throw e;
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
