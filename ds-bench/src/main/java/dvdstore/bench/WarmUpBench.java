package dvdstore.bench;

import dvdstore.report.Resources;
import dvdstore.report.Window;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.store.Workload;
import java.io.IOException;

/** What the driver's CPU for each call still owes to Java's compiler after 20 s. */
final class WarmUpBench {
    private static final Window EARLY = new Window(20, 35);
    private static final Window LATE = new Window(90, 105);

    private WarmUpBench() {}

    static void run(Lab lab) throws IOException, InterruptedException {
        Figure cpu = new Figure("Driver CPU for each call", "us", "after 20 s", "after 90 s");
        for (int round = 0; round < lab.rounds; round++) {
            lab.reset();
            RunAnalysis run = lab.measure(lab.url, Lab.USERS, 0, LATE.to(), "--workload=ds2");
            cpu.add(
                    microsPerOrder(run, EARLY) / PgbenchScript.calls(Workload.DS2),
                    microsPerOrder(run, LATE) / PgbenchScript.calls(Workload.DS2));
        }
        cpu.print();
    }

    static double microsPerOrder(RunAnalysis run, Window window) {
        return 1_000
                * run.resources().mean(Resources.DRIVER, window, Resources.Sample::cpuMillis)
                * 60
                / run.timeline().opm(window);
    }
}
