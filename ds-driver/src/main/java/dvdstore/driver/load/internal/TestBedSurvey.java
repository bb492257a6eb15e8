package dvdstore.driver.load.internal;

import dvdstore.driver.internal.DatabaseSurvey;
import dvdstore.driver.internal.ReachedTarget;
import dvdstore.driver.monitor.internal.ThisMachine;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.report.Resources;
import dvdstore.report.format.internal.TestBed;
import dvdstore.store.internal.Daemons;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Collects a run's test bed before its users connect. A monitor adds what it watches in {@code Source.testBed}. */
final class TestBedSurvey {
    /** The databases may all be on one server. */
    private static final int AT_ONCE = 8;

    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private TestBedSurvey() {}

    static TestBed collect(RunPlan plan, List<ReachedTarget> targets, String version) {
        ExecutorService askers = Executors.newFixedThreadPool(AT_ONCE, Daemons.named("test bed"));
        try {
            Map<String, CompletableFuture<TestBed.Entry>> byUrl = new HashMap<>();
            List<CompletableFuture<TestBed.Entry>> databases = targets.stream()
                    .map(target -> byUrl.computeIfAbsent(target.plan().url(), url -> ask(target, askers))
                            .thenApply(entry -> entry.named(target.plan().name())))
                    .toList();
            List<TestBed.Entry> entries = new ArrayList<>(List.of(driver(plan, version)));
            databases.forEach(database -> entries.add(database.join()));
            TestBed.Entry notes = TestBed.Entry.of(TestBed.USER, Setting.TEST_BED.name());
            for (Map.Entry<String, String> note : plan.settings().all(Setting.TEST_BED)) {
                Object earlier = notes.facts().get(note.getKey());
                notes = notes.with(note.getKey(), (earlier == null ? "" : earlier + "; ") + note.getValue());
            }
            return new TestBed(entries).plus(notes.facts().isEmpty() ? List.of() : List.of(notes));
        } finally {
            askers.shutdownNow();
        }
    }

    private static CompletableFuture<TestBed.Entry> ask(ReachedTarget target, ExecutorService askers) {
        return CompletableFuture.supplyAsync(() -> DatabaseSurvey.ask(target), askers)
                .completeOnTimeout(
                        DatabaseSurvey.unanswered(target, "It did not answer within " + PATIENCE.toSeconds() + " s."),
                        PATIENCE.toSeconds(),
                        TimeUnit.SECONDS);
    }

    private static TestBed.Entry driver(RunPlan plan, String version) {
        String name = Resources.DRIVER + (plan.shard().count() > 1 ? " of shard " + plan.shard() : "");
        return ThisMachine.describe(TestBed.DRIVER, name)
                .with(TestBed.JAVA, System.getProperty("java.vendor") + " " + Runtime.version())
                .with(TestBed.DS, version);
    }
}
