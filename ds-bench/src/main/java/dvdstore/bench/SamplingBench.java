package dvdstore.bench;

import dvdstore.driver.monitor.Monitors;
import dvdstore.driver.monitor.internal.Readings;
import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.report.ResultFolder;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.statistics.internal.Uncertain;
import dvdstore.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * What a run's own sampling costs in OPM. One set of monitors costs less than OPM varies, so a second process runs many
 * sets against a steady run, and is paused for every other turn.
 */
public final class SamplingBench {
    private static final int COPIES = 10;
    private static final int TIME_TO_START = 8;

    private SamplingBench() {}

    /** The second process. Takes the database, the target and a folder for what it reads. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        RunPlan plan = RunPlan.of(Settings.NONE.with(Setting.TARGET, arguments[1]), ConfigFile.NONE, Optional.empty());
        Optional<String> pages = Optional.of(plan.targets().get(0).url()).filter(url -> url.startsWith("http"));
        Watched target = new Watched(
                "target", Optional.of(Database.at(arguments[0], null, null)), pages, true, () -> 0, Optional.empty());
        RunClock clock = new RunClock(System::nanoTime, 0, 0);
        clock.startIn(Duration.ZERO);
        List<Monitors> copies = new ArrayList<>();
        while (copies.size() < COPIES) {
            Monitors monitors = new Monitors(plan, List.of(target), note -> {});
            monitors.start(clock);
            copies.add(monitors);
        }
        ResultFolder folder = new ResultFolder(Path.of(arguments[2]));
        while (true) {
            Thread.sleep(1_000);
            for (Monitors monitors : copies) {
                Readings readings = monitors.take();
                readings.appendSamples(folder, 0, Instant.EPOCH);
                readings.appendRows(folder, 0, Instant.EPOCH);
            }
        }
    }

    static void run(Lab lab, boolean throughTier) throws IOException, InterruptedException {
        lab.reset();
        String target = throughTier ? lab.webTier().address() : lab.url;
        Instant start = Instant.now().plusSeconds(TIME_TO_START).truncatedTo(ChronoUnit.SECONDS);
        ResultFolder out = new ResultFolder(lab.file("run-" + start.getEpochSecond()));
        Path read = Files.createDirectory(lab.file("read-" + start.getEpochSecond()));
        int turns = 2 * lab.rounds + 1;
        String[] options = {"--workload=ds2", "--start-at=" + start};
        Process run = lab.runOf(target, Lab.USERS, lab.settle, turns * lab.seconds, out.path(), options)
                .redirectOutput(read.resolve("run.log").toFile())
                .start();
        Process sampler =
                lab.java(SamplingBench.class, lab.url, target, read).inheritIO().start();
        try {
            for (int turn = 0; turn < turns; turn++) {
                Instant next = start.plusSeconds(lab.settle + (long) turn * lab.seconds);
                Thread.sleep(Math.max(0, Duration.between(Instant.now(), next).toMillis()));
                Lab.signal(sampler, turn % 2 == 0 ? "STOP" : "CONT");
            }
            if (run.waitFor() != 0) {
                throw new IllegalStateException(Files.readString(read.resolve("run.log")));
            }
        } finally {
            sampler.destroyForcibly();
            run.destroyForcibly();
        }
        print(lab, Timeline.read(out, out.info()), throughTier ? "through the web tier" : "over JDBC");
    }

    /** Each turn with sampling is set against the mean of its two neighbours, so that a drift cancels out. */
    private static void print(Lab lab, Timeline timeline, String how) {
        SummaryStatistics cost = new SummaryStatistics();
        for (int from = lab.seconds; from < 2 * lab.rounds * lab.seconds; from += 2 * lab.seconds) {
            int to = from + lab.seconds;
            double without = (timeline.opm(new Window(from - lab.seconds, from))
                            + timeline.opm(new Window(to, to + lab.seconds)))
                    / 2;
            cost.addValue(100 * (1 - timeline.opm(new Window(from, to)) / without) / COPIES);
        }
        double margin = new TDistribution(Math.max(1, lab.rounds - 1))
                        .inverseCumulativeProbability((1 + Uncertain.CONFIDENCE) / 2)
                * cost.getStandardDeviation()
                / Math.sqrt(lab.rounds);
        Lab.say(
                "Sampling, %s: %.2f%% +/- %.2f%% of %,.0f OPM",
                how, cost.getMean(), margin, timeline.opm(timeline.measured()));
    }
}
