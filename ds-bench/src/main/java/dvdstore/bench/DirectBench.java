package dvdstore.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.driver.order.Mix;
import dvdstore.store.SearchWords;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** The driver over JDBC, against pgbench making the same calls in the same mix. */
final class DirectBench {
    /** A login or registration, three searches on average, and the purchase. */
    private static final int CALLS_PER_ORDER = 5;

    private DirectBench() {}

    /** pgbench is paused between its turns: new connections would start each with cold caches. */
    static void run(Lab lab) throws IOException, InterruptedException, ExecutionException {
        Path script = Files.writeString(lab.file("order.sql"), script(lab.mix()));
        Path logs = Files.createDirectory(lab.file("pgbench"));
        lab.reset();
        Turns turns = new Turns(lab, lab.url, 1);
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
            signal(pgbench, "STOP");
            for (int round = 0; round < lab.rounds; round++) {
                double before = Lab.cpuMicros(pgbench);
                turns.sleepUntil(turns.startOf(round, 1));
                signal(pgbench, "CONT");
                turns.sleepUntil(turns.startOf(round, 1).plusSeconds(lab.seconds));
                signal(pgbench, "STOP");
                cpuMicros[round] = Lab.cpuMicros(pgbench) - before;
            }
            turns.sleepUntil(turns.startOf(lab.rounds, 0));
            signal(pgbench, "CONT");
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
        Figure cpu = new Figure("Driver CPU for each JDBC call", "us", "ds", "pgbench");
        Figure opm = new Figure("Direct OPM, ds2", "OPM", "ds", "pgbench");
        for (int round = 0; round < lab.rounds; round++) {
            double orders = ordersBetween(log, turns.startOf(round, 1), turns.startOf(round + 1, 0));
            Turns.Round ours = rounds.get(round);
            cpu.add(ours.cpuMicros() / ours.calls(), cpuMicros[round] / orders / CALLS_PER_ORDER);
            opm.add(ours.opm(), 60 * orders / lab.seconds);
        }
        cpu.print();
        opm.print();
    }

    private static void signal(Process process, String name) throws IOException, InterruptedException {
        Lab.run(Lab.program("kill", "-" + name, process.pid()));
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

    /** pgbench has neither loops nor text, so searches are unrolled and words are picked from array constants. */
    private static String script(Mix mix) {
        StringBuilder script = new StringBuilder(
                """
                \\if random(1, 100) <= 20
                \\set name random(1, 4000000000000000000)
                SELECT new_customer1('Aldara', 'Foskolme', '1234 Ashgate Street', '', 'Moonfall', 'VT', '12345', 'US', 1, 'Aldara.Foskolme@example.com',
                    '0012345678', 1, '0012345678901234', '2030/12', 'p' || :name::bigint, 'password', 30, 60000, 'F') AS customer \\gset
                \\else
                \\set customer random(1, CUSTOMERS)
                SELECT * FROM login1('user' || :customer::bigint, 'password');
                \\endif
                \\set searches random(1, 5)
                """.replace("CUSTOMERS", Long.toString(mix.size().customers())));
        SearchWords words = mix.words();
        String searches = "\\set kind random(1, 3)\n\\set rows random(1, 9)\n"
                + "\\if :kind = 1\n\\set a random(1, 16)\nSELECT * FROM browse1('category', :a, '', :rows);\n"
                + "\\elif :kind = 2\n" + wordSearch("actor", words.firstNames(), words.lastNames())
                + "\\else\n" + wordSearch("title", words.titleFirst(), words.titleSecond()) + "\\endif\n\\endif\n";
        for (int search = 1; search <= 5; search++) {
            script.append("\\if :searches >= " + search + "\n" + searches);
        }
        StringJoiner lines = new StringJoiner(", ");
        for (int line = 1; line <= 9; line++) {
            script.append("\\set p" + line + " random(1, " + mix.size().products() + ")\n");
            script.append("\\set q" + line + " random(1, 3)\n");
            lines.add("[:p" + line + "::integer, :q" + line + "::integer]");
        }
        return script + "\\set lines random(1, 9)\nSELECT * FROM purchase1(:customer, to_json((ARRAY[" + lines
                + "])[1: :lines])::text);\n";
    }

    private static String wordSearch(String by, List<String> first, List<String> second) {
        Function<List<String>, String> array =
                words -> "('{" + String.join(",", words).toLowerCase(Locale.ROOT) + "}'::text[])";
        return "\\set a random(1, " + first.size() + ")\n\\set b random(1, " + second.size()
                + ")\nSELECT * FROM browse1('" + by + "', 0, " + array.apply(first) + "[:a] || ' ' || "
                + array.apply(second) + "[:b], :rows);\n";
    }
}
