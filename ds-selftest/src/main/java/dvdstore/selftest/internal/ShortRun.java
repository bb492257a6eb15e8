package dvdstore.selftest.internal;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.driver.Run;
import dvdstore.driver.RunListener;
import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.Text;
import dvdstore.store.Database;
import dvdstore.store.Session;
import dvdstore.web.WebTier;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a few orders, however slow the server is. It must have no failed order, and must pass its audit. */
final class ShortRun implements RunListener {
    private static final int ENOUGH_ORDERS = 20;
    private static final int MOST_SECONDS = 120;

    private final AtomicInteger completed = new AtomicInteger();
    private @Nullable Run run;
    private final Database database;
    private final String version;
    private final Consumer<String> notes;

    ShortRun(Database database, String version, Consumer<String> notes) {
        this.database = database;
        this.version = version;
        this.notes = notes;
    }

    String direct(Path out) throws IOException, InterruptedException {
        return run(Settings.NONE.with(Setting.TARGET, database.toString()), out);
    }

    String throughWebTier(Path out) throws IOException, InterruptedException {
        try (WebTier tier = WebTier.start(
                database, new WebTier.Options("127.0.0.1", 0, 4, Duration.ofSeconds(30), Duration.ofMinutes(1)))) {
            return run(
                    Settings.NONE
                            .with(Setting.TARGET, "http://127.0.0.1:" + tier.port())
                            .with(Setting.DB, database.toString()),
                    out);
        }
    }

    private String run(Settings target, Path out) throws IOException, InterruptedException {
        Settings settings =
                target.with(Setting.THREADS, "2").with(Setting.WARMUP, "0s").with(Setting.DURATION, "until-stopped");
        long before = orders();
        run = new Run(
                RunPlan.of(settings, ConfigFile.NONE, Optional.empty()),
                new Run.Context(version, plan -> database),
                this);
        Result result = run.execute(out);
        result.warnings().forEach(notes);
        assertThat(result.errors()).as("errors").isEmpty();
        RunInfo.Audit audit = requireNonNull(result.audit());
        assertThat(audit.acknowledged())
                .as("acknowledged orders, against those that were added")
                .isPositive()
                .isEqualTo(orders() - before);
        assertThat(audit.lost()).as("lost orders").isZero();
        return Text.count(audit.acknowledged()) + " orders, none failed or lost.";
    }

    private long orders() {
        try (Session session = database.open()) {
            return session.number("SELECT COUNT(*) FROM orders1");
        }
    }

    @Override
    public void note(String message) {
        notes.accept(message);
    }

    @Override
    public void started(RunInfo info, ResultFolder folder) {}

    @Override
    public void second(List<Second> targets, List<Resources.Sample> samples) {
        if (completed.get() >= ENOUGH_ORDERS || targets.get(0).elapsed() >= MOST_SECONDS) {
            requireNonNull(run).stop();
        }
    }

    @Override
    public void order(int target, long micros) {
        completed.incrementAndGet();
    }
}
