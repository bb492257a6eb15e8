package dvdstore.bench;

import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import dvdstore.report.view.internal.Analyses;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What driver machines add to a run's time, and whether three give the figures of one. They are all this machine. */
final class DriversBench {
    private static final int DRIVERS = 3;
    private static final int SHORT_SECONDS = 2;

    private final Lab lab;
    private final LoopbackSshd sshd;
    private int folders;

    private DriversBench(Lab lab, LoopbackSshd sshd) {
        this.lab = lab;
        this.sshd = sshd;
    }

    static void run(Lab lab) throws IOException, InterruptedException {
        try (LoopbackSshd sshd = new LoopbackSshd(lab.file("sshd"))) {
            DriversBench bench = new DriversBench(lab, sshd);
            System.out.println("The first run, which copies ds: " + Text.withUnit(bench.aroundARun(DRIVERS), "s"));
            bench.overhead();
            bench.oneAgainstThree();
        }
    }

    private void overhead() throws IOException, InterruptedException {
        Figure run = new Figure("Starting and collecting a run", "s", "3 drivers", "none");
        Figure sweep = new Figure("Between two runs of a sweep", "s", "3 drivers", "none");
        for (int round = 0; round < lab.rounds; round++) {
            run.add(aroundARun(DRIVERS), aroundARun(0));
            sweep.add(betweenRuns(DRIVERS), betweenRuns(0));
        }
        run.print();
        sweep.print();
    }

    private void oneAgainstThree() throws IOException, InterruptedException {
        Figure opm = new Figure("OPM", "OPM", "3 drivers", "1 driver");
        Figure median = new Figure("Median order", "ms", "3 drivers", "1 driver");
        Figure p95 = new Figure("p95 order", "ms", "3 drivers", "1 driver");
        for (int round = 0; round < lab.rounds; round++) {
            Result.Figures three = figures(DRIVERS);
            Result.Figures one = figures(1);
            opm.add(three.opm(), one.opm());
            median.add(three.orderMillis().p50(), one.orderMillis().p50());
            p95.add(three.orderMillis().p95(), one.orderMillis().p95());
        }
        List.of(opm, median, p95).forEach(Figure::print);
    }

    private double aroundARun(int drivers) throws IOException, InterruptedException {
        return ds(drivers, "run", folder(), 0, SHORT_SECONDS).seconds() - SHORT_SECONDS;
    }

    private double betweenRuns(int drivers) throws IOException, InterruptedException {
        Path out = folder();
        ds(drivers, "sweep", out, 0, SHORT_SECONDS, "--repeat=2");
        List<Instant> starts = new ArrayList<>();
        try (DirectoryStream<Path> runs = Files.newDirectoryStream(out, "*-run-[12]")) {
            for (Path run : runs) {
                starts.add(new ResultFolder(run).info().start());
            }
        }
        return (double) Duration.between(starts.get(0), starts.get(1)).abs().toSeconds() - SHORT_SECONDS;
    }

    private Result.Figures figures(int drivers) throws IOException, InterruptedException {
        lab.reset();
        Path out = folder();
        ds(drivers, "run", out, lab.settle, lab.seconds);
        return Analyses.ofRun(new ResultFolder(out)).result().figures();
    }

    /** The load leaves the cores mostly idle, since the drivers share them with the database. */
    private Lab.Ran ds(int drivers, String command, Path out, int warmup, int seconds, String... more)
            throws IOException, InterruptedException {
        ProcessBuilder ds = lab.ds(command, "--target", lab.url, "--workload=ds2", "--threads=12", "--out=" + out);
        ds.command().addAll(List.of("--think-time=100ms", "--warmup=" + warmup + "s", "--duration=" + seconds + "s"));
        ds.command().addAll(List.of(more));
        return Lab.run(sshd.drive(ds, drivers));
    }

    private Path folder() {
        return lab.file("drivers-" + folders++);
    }
}
