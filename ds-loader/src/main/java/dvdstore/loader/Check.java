package dvdstore.loader;

import dvdstore.store.Database;
import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import dvdstore.store.original.internal.OriginalDatabase;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tests a database against its invariants. */
public final class Check {
    /** @param details where the violations are */
    public record Result(
            String name, String meaning, boolean ok, boolean skipped, long violations, List<String> details) {}

    /** @param fingerprint null unless asked for, where a table is missing, and for a database that DVD Store built */
    public record Report(
            boolean ok, List<Result> checks, @Nullable String fingerprint) {}

    public enum Depth {
        QUICK,
        ALL_CHECKS,
        WITH_FINGERPRINT
    }

    private record Probe(Invariant invariant, String subject, String sql) {}

    private Check() {}

    public static Report run(Database database, Depth depth, int threads, Progress progress) {
        Workers.requireThreads(threads);
        return Watch.once(database, progress, watch -> run(watch, depth, threads, progress));
    }

    private static Report run(Watch watch, Depth depth, int threads, Progress progress) {
        try (Session session = watch.openControl(false)) {
            Workers workers = new Workers(watch, session, threads, false);
            Optional<OriginalDatabase> original = OriginalDatabase.find(session);
            if (original.isPresent()) {
                return new OriginalCheck(session, original.get()).run(depth, workers, progress);
            }
            Manifest manifest = Manifest.ready(session);
            Design design = Design.of(manifest);
            Set<String> objects = session.objects();
            Schema schema = new Schema(session.engine(), design, manifest.revision());
            List<String> missing = design.storeNumbers()
                    .boxed()
                    .flatMap(store -> schema.objects(store).stream())
                    .filter(name -> !objects.contains(name))
                    .toList();
            boolean hasTables = design.tables().stream().allMatch(table -> objects.contains(table.name()));
            List<Result> results = new ArrayList<>();
            List<String> faults =
                    missing.stream().map(name -> name + " is missing").toList();
            results.add(ofSchema("Every table, key, index and routine is present.", faults));

            List<RowSums> sums =
                    hasTables && depth != Depth.QUICK ? new Scan(session, design, progress).run(workers) : List.of();
            results.addAll(test(
                    design.stores(),
                    SqlScript::renumber,
                    Invariant.all(design, Dialect.of(session.engine())),
                    invariant -> hasTables && !(depth == Depth.QUICK && invariant.costly()),
                    missing.isEmpty() ? sums : List.of(),
                    workers,
                    progress));
            long sum = sums.stream().mapToLong(RowSums::fingerprint).sum();
            String fingerprint = depth == Depth.WITH_FINGERPRINT && hasTables
                    ? HexFormat.of().toHexDigits(sum)
                    : null;
            return new Report(results.stream().allMatch(Result::ok), results, fingerprint);
        }
    }

    /**
     * @param renumber turns SQL for store 1 into SQL for another
     * @param sums of each store; empty to make every query
     */
    static List<Result> test(
            int stores,
            BiFunction<String, Integer, String> renumber,
            List<Invariant> invariants,
            Predicate<Invariant> wanted,
            List<RowSums> sums,
            Workers workers,
            Progress progress) {
        List<Probe> probes = new ArrayList<>();
        for (Invariant invariant : invariants.stream().filter(wanted).toList()) {
            for (int store : IntStream.rangeClosed(1, stores).toArray()) {
                invariant
                        .probes()
                        .forEach((subject, whole) -> (sums.isEmpty()
                                        ? Optional.of(whole)
                                        : sums.get(store - 1).remaining(invariant, subject, whole))
                                .ifPresent(sql -> probes.add(new Probe(
                                        invariant, renumber.apply(subject, store), renumber.apply(sql, store)))));
            }
        }
        Map<Probe, Long> violations = new ConcurrentHashMap<>();
        progress.phase("checks", 0, probes.size());
        workers.run(probes.iterator(), (session, probe) -> {
            violations.put(probe, session.number(probe.sql));
            progress.advance(1);
        });
        List<Result> results = new ArrayList<>();
        for (Invariant invariant : invariants) {
            long count = 0;
            List<String> details = new ArrayList<>();
            for (Probe probe : probes) {
                long found = probe.invariant.equals(invariant) ? violations.getOrDefault(probe, 0L) : 0;
                if (found > 0) {
                    count += found;
                    details.add(found + " in " + probe.subject);
                }
            }
            results.add(new Result(
                    invariant.name(), invariant.meaning(), count == 0, !wanted.test(invariant), count, details));
        }
        return results;
    }

    static Result ofSchema(String meaning, List<String> faults) {
        return new Result("schema_complete", meaning, faults.isEmpty(), false, faults.size(), faults);
    }
}
