package dvdstore.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dvdstore.report.Resources;
import dvdstore.report.Result;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import java.io.IOException;
import java.util.List;

/** OPM with less and more memory than the hot data of {@code ds plan}. With direct I/O, the buffers are the only cache. */
record HotDataBench(Lab lab, Size size, Workload workload) {
    private static final List<Double> SHARES = List.of(2.0, 1.3, 1.0, 0.7, 0.5);

    void run() throws IOException, InterruptedException {
        double hot = Lab.run(lab.ds("plan", "--size", size, "--workload", workload, "--json"))
                .number("\"hotBytes\" ?: (\\d+)");
        for (double share : SHARES) {
            long megabytes = Math.round(share * hot / (1 << 20));
            String buffers = "--set=shared_buffers=" + megabytes + "MB";
            String folder = "--dir=" + lab.file("postgres");
            Process server = lab.ds("postgres", folder, "--port=0", "--set=debug_io_direct=data", buffers)
                    .start();
            try {
                String url = requireNonNull(server.inputReader(UTF_8).readLine());
                if (share == SHARES.get(0)) {
                    Lab.run(lab.ds("load", "--db", url, "--size", size, "--workload", workload));
                }
                Lab.run(lab.ds("reset", "--db", url));
                Result result =
                        lab.measure(url, Lab.USERS, lab.settle, lab.seconds).result();
                double opm = result.figures().opm();
                // On a quick disk, a few reads cost less OPM than the machine's speed drifts.
                double reads = result.resources().stream()
                        .filter(use -> use.kind().equals(Resources.DATABASE))
                        .mapToDouble(Resources.Use::readIops)
                        .reduce(Double::sum)
                        .orElse(Double.NaN);
                Lab.say(
                        "%.1f x the hot data, %,d MiB: %,.0f OPM, %.1f disk reads for each order",
                        share, megabytes, opm, reads * 60 / opm);
            } finally {
                server.destroy();
                server.waitFor();
            }
        }
    }
}
