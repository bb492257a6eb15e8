package dvdstore.loader;

import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs parts of the schema: tables side by side and the largest first, each table's steps in order. */
final class Steps {
    private final Session control;
    private final Design design;
    private final Workers workers;
    private final Progress progress;

    Steps(Session control, Design design, Workers workers, Progress progress) {
        this.control = control;
        this.design = design;
        this.workers = workers;
        this.progress = progress;
    }

    void run(String phase, Schema.Part... parts) {
        Schema schema = new Schema(control.engine(), design);
        Set<String> existing = control.objects();
        List<List<SqlScript.Step>> groups = Stream.of(parts)
                .flatMap(part -> schema.stepsByTable(part).values().stream())
                .sorted(Comparator.comparingLong(this::weight).reversed())
                .toList();
        Predicate<SqlScript.Step> isDone = step -> step.creates() && existing.contains(step.name());
        List<SqlScript.Step> all = groups.stream().flatMap(List::stream).toList();
        progress.phase(phase, weight(all.stream().filter(isDone).toList()), weight(all));
        workers.run(
                groups.iterator(),
                (session, group) -> group.stream().filter(isDone.negate()).forEach(step -> {
                    Schema.apply(session, step, existing);
                    progress.advance(weight(List.of(step)));
                }));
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
