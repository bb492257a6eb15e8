package dvdstore.cli;

import static java.util.stream.Collectors.joining;

import dvdstore.driver.settings.Setting;
import dvdstore.loader.Progress;
import dvdstore.report.view.Grid;
import dvdstore.store.Database;
import dvdstore.store.Problem;
import dvdstore.store.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Does one job on every database of a file, side by side. One that fails does not stop the others. */
record ManyDatabases(List<ConfiguredDatabase> databases, int atOnce, boolean debug) {
    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(10);

    /** Time for the jobs to end their statements on the servers. */
    private static final Duration STOPPING = Duration.ofSeconds(3);

    interface Job<T> extends BiFunction<Database, Progress, T> {}

    /** Has either a value or an error. */
    record Outcome<T>(
            ConfiguredDatabase database,
            @Nullable T value,
            @Nullable String error,
            boolean stopped) {
        static <T> Outcome<T> failed(ConfiguredDatabase database, String error) {
            return new Outcome<>(database, null, error, false);
        }

        static <T> Outcome<T> interrupted(ConfiguredDatabase database) {
            return new Outcome<>(database, null, "Interrupted. The same command carries on from here.", true);
        }
    }

    /**
     * Gives the exit status.
     *
     * @param jobs is asked for all of them before any work starts, and may refuse
     * @param report prints the outcomes, which are in the file's order, and gives the status; also after Ctrl-C
     */
    <T> int run(Function<ConfiguredDatabase, Job<T>> jobs, ToIntFunction<List<Outcome<T>>> report) {
        List<Job<T>> planned = databases.stream()
                .map(database -> database.url().isPresent() ? jobs.apply(database) : null)
                .toList();
        AtomicReferenceArray<Outcome<T>> outcomes = new AtomicReferenceArray<>(databases.size());
        SideBySideProgress progress = new SideBySideProgress(databases.size());
        List<Runnable> tasks = new ArrayList<>();
        Logins logins = new Logins();
        for (int n = 0; n < databases.size(); n++) {
            int index = n;
            ConfiguredDatabase database = databases.get(n);
            try {
                // Here, so that one thread asks for the passwords, and before any progress is printed.
                Database login = login(logins, database);
                tasks.add(() -> outcomes.set(index, attempt(database, login, planned.get(index), progress)));
            } catch (Problem e) {
                outcomes.set(n, Outcome.failed(database, e.getMessage()));
                progress.of(database.name()).end(e.getMessage());
            }
        }
        ExecutorService pool = Executors.newFixedThreadPool(atOnce);
        tasks.forEach(pool::execute);
        pool.shutdown();
        try (Interrupts.Scope scope = Interrupts.stopWith(pool::shutdownNow)) {
            await(pool, progress);
            return report.applyAsInt(IntStream.range(0, databases.size())
                    .mapToObj(n -> outcomes.get(n) == null ? Outcome.<T>interrupted(databases.get(n)) : outcomes.get(n))
                    .toList());
        }
    }

    private static Database login(Logins logins, ConfiguredDatabase database) {
        String url = database.url()
                .orElseThrow(() -> Problem.failed(
                        "This web target has no 'db' in the file, so its database is not known.",
                        "Add 'db: jdbc:...' to it. DS_DB is not used with --config."));
        return logins.of(url, database.targets().get(0).settings().find(Setting.USER));
    }

    private <T> Outcome<T> attempt(ConfiguredDatabase database, Database login, Job<T> job, SideBySideProgress all) {
        SideBySideProgress.One progress = all.of(database.name());
        try {
            T value = job.apply(login, progress);
            progress.end("finished");
            return new Outcome<>(database, value, null, false);
        } catch (RuntimeException e) {
            Outcome<T> outcome = Interrupts.happened()
                    ? Outcome.interrupted(database)
                    : Outcome.failed(database, Secrets.redact(Errors.message(e)));
            progress.end(String.valueOf(outcome.error));
            if (debug) {
                System.err.print(Logs.stackTrace(e));
            }
            return outcome;
        }
    }

    private static void await(ExecutorService pool, SideBySideProgress progress) {
        try {
            long nextLine = System.nanoTime() + PROGRESS_EVERY.toNanos();
            while (!pool.awaitTermination(200, TimeUnit.MILLISECONDS) && !Interrupts.happened()) {
                if (System.nanoTime() - nextLine >= 0) {
                    nextLine += PROGRESS_EVERY.toNanos();
                    progress.print();
                }
            }
            pool.awaitTermination(STOPPING.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            pool.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }

    /** A row for each database, and a last line that names those that failed. */
    static <T> String summary(List<Outcome<T>> outcomes, Function<T, String> detail, Predicate<T> passed) {
        List<List<String>> rows = new ArrayList<>();
        List<String> failed = new ArrayList<>();
        for (Outcome<T> outcome : outcomes) {
            T value = outcome.value;
            boolean ok = value != null && passed.test(value);
            String verdict = ok ? "ok" : outcome.stopped ? "stopped" : "FAILED";
            String text = value == null ? String.valueOf(outcome.error) : detail.apply(value);
            rows.add(List.of(outcome.database.name(), verdict, text.strip().replace('\n', ' ')));
            if (!ok) {
                failed.add(outcome.database.name());
            }
        }
        return new Grid(3, List.of("database of", "result", "detail"), rows).text() + System.lineSeparator()
                + (outcomes.size() - failed.size()) + " of " + outcomes.size() + " ok."
                + (failed.isEmpty() ? "" : failed.stream().collect(joining(", ", " Not ok: ", ".")))
                + System.lineSeparator();
    }

    /** Runs jobs that each give a sentence, prints the summary, and gives the exit status. */
    int report(Function<ConfiguredDatabase, Job<String>> jobs) {
        return run(jobs, outcomes -> {
            System.out.print(summary(outcomes, sentence -> sentence, sentence -> true));
            return anyError(outcomes) ? Exit.FAILED : Exit.DONE;
        });
    }

    static boolean anyError(List<? extends Outcome<?>> outcomes) {
        return outcomes.stream().anyMatch(outcome -> outcome.error() != null);
    }
}
