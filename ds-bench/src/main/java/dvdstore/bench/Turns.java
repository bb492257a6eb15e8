package dvdstore.bench;

import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.Window;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.view.internal.Analyses;
import dvdstore.store.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * One bursty run, which leaves the machine to the baselines between its bursts. Each round has a turn for
 * ds, number 0, and one for each baseline.
 */
final class Turns {
    /** Between turns, in which the work under way ends. */
    private static final int GAP = 1;

    private static final int TIME_TO_START = 8;

    /** @param cpuMicros of the driver, over the whole round */
    record Round(double opm, double calls, double cpuMicros) {}

    private final Lab lab;
    private final int turnSeconds;
    private final int roundSeconds;
    private final Instant zero;
    private final Path out;
    private final FutureTask<Lab.Ran> run;

    Turns(Lab lab, String target, Workload workload, int baselines) throws IOException {
        this.lab = lab;
        turnSeconds = lab.seconds + GAP;
        roundSeconds = turnSeconds * (1 + baselines);
        Instant start = Instant.now().plusSeconds(TIME_TO_START).truncatedTo(ChronoUnit.SECONDS);
        zero = start.plusSeconds(lab.settle);
        out = lab.file("run-" + start.getEpochSecond());
        String profile = "--profile=burst:" + lab.seconds + "s/" + roundSeconds + "s";
        String[] options = {"--workload=" + workload, profile, "--start-at=" + start};
        ProcessBuilder ds = lab.runOf(target, Lab.USERS, lab.settle, lab.rounds * roundSeconds, out, options);
        run = new FutureTask<>(() -> Lab.run(ds));
        new Thread(run).start();
    }

    Instant startOf(int round, int turn) {
        return zero.plusSeconds((long) round * roundSeconds + (long) turn * turnSeconds);
    }

    /** Throws as soon as the run fails. */
    void sleepUntil(Instant time) throws InterruptedException, ExecutionException {
        while (Instant.now().isBefore(time)) {
            if (run.isDone()) {
                run.get();
            }
            Thread.sleep(Math.max(
                    0, Math.min(1_000, Duration.between(Instant.now(), time).toMillis())));
        }
    }

    /** Waits for the run's end. */
    List<Round> rounds() throws IOException, InterruptedException, ExecutionException {
        run.get();
        RunAnalysis analysis = Analyses.ofRun(new ResultFolder(out));
        Result.Figures figures = analysis.result().figures();
        if (figures.failedOrders() > 0) {
            throw new IllegalStateException(
                    "Orders failed: " + analysis.result().errors());
        }
        double calls = (double)
                figures.calls().values().stream().mapToLong(Result.Call::count).sum();
        List<Round> rounds = new ArrayList<>();
        for (int from = 0; rounds.size() < lab.rounds; from += roundSeconds) {
            Window whole = new Window(from, from + roundSeconds);
            double orders = analysis.timeline().opm(whole) / 60 * roundSeconds;
            double cpuMillis = analysis.resources().mean(Resources.DRIVER, whole, Resources.Sample::cpuMillis);
            double opm = analysis.timeline().opm(new Window(from, from + lab.seconds));
            rounds.add(new Round(opm, orders * calls / figures.orders(), 1_000 * cpuMillis * roundSeconds));
        }
        return rounds;
    }
}
