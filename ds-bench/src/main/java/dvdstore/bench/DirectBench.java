package dvdstore.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.store.Workload;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** The driver, over JDBC or through the web tier, against pgbench making the same calls in the same mix. */
final class DirectBench {

    private DirectBench() {}

    /** pgbench is paused between its turns: new connections would start each with cold caches. */
    static void run(Lab lab, Workload workload, boolean throughTier)
            throws IOException, InterruptedException, ExecutionException {
        lab.reset();
        String target = throughTier ? lab.webTier().address() : lab.url;
        Path logs = Files.createTempDirectory(lab.file(""), "pgbench");
        Path script = Files.writeString(lab.file("order.sql"), PgbenchScript.of(lab.mix(workload)));
        Turns turns = new Turns(lab, target, workload, 1);
        Process pgbench = Lab.program(
                        "pgbench",
                        "--no-vacuum",
                        "--protocol=prepared",
                        "--client=" + Lab.USERS,
                        "--jobs=" + Math.min(Lab.USERS, Runtime.getRuntime().availableProcessors()),
                        "--time="
                                + (turns.startOf(lab.rounds, 0).getEpochSecond() - System.currentTimeMillis() / 1_000),
                        "--file=" + script,
                        "--log",
                        "--aggregate-interval=1",
                        "--log-prefix=" + logs.resolve("log"),
                        lab.libpqUrl())
                .start();
        double[] cpuMicros = new double[lab.rounds];
        try {
            turns.sleepUntil(turns.startOf(0, 0).minusSeconds(lab.settle * 3L / 4));
            Lab.signal(pgbench, "STOP");
            for (int round = 0; round < lab.rounds; round++) {
                double before = Lab.cpuMicros(pgbench);
                turns.sleepUntil(turns.startOf(round, 1));
                Lab.signal(pgbench, "CONT");
                turns.sleepUntil(turns.startOf(round, 1).plusSeconds(lab.seconds));
                Lab.signal(pgbench, "STOP");
                cpuMicros[round] = Lab.cpuMicros(pgbench) - before;
            }
            turns.sleepUntil(turns.startOf(lab.rounds, 0));
            Lab.signal(pgbench, "CONT");
            String output = new String(pgbench.getInputStream().readAllBytes(), UTF_8);
            if (pgbench.waitFor() != 0) {
                throw new IllegalStateException(output);
            }
        } finally {
            pgbench.destroyForcibly();
        }
        List<String> log = new ArrayList<>();
        try (DirectoryStream<Path> oneForEachThread = Files.newDirectoryStream(logs)) {
            for (Path file : oneForEachThread) {
                log.addAll(Files.readAllLines(file));
            }
        }
        List<Turns.Round> rounds = turns.rounds();

        Figure cpu = new Figure(
                "Driver CPU for each " + (throughTier ? "page, " : "JDBC call, ") + workload, "us", "ds", "pgbench");
        Figure opm = new Figure(
                (throughTier ? "OPM through the web tier, " : "Direct OPM, ") + workload, "OPM", "ds", "pgbench");
        for (int round = 0; round < lab.rounds; round++) {
            double orders = ordersBetween(log, turns.startOf(round, 1), turns.startOf(round + 1, 0));
            Turns.Round ours = rounds.get(round);
            cpu.add(ours.cpuMicros() / ours.calls(), cpuMicros[round] / orders / PgbenchScript.calls(workload));
            opm.add(ours.opm(), 60 * orders / lab.seconds);
        }
        cpu.print();
        opm.print();
    }

    /** Each line of pgbench's log starts with a second and its transactions. */
    private static long ordersBetween(List<String> log, Instant from, Instant to) {
        return log.stream()
                .map(line -> line.split(" ", -1))
                .filter(fields -> Long.parseLong(fields[0]) >= from.getEpochSecond()
                        && Long.parseLong(fields[0]) < to.getEpochSecond())
                .mapToLong(fields -> Long.parseLong(fields[1]))
                .sum();
    }
}
