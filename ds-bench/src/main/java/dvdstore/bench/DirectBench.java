package dvdstore.bench;

import dvdstore.driver.order.Mix;
import dvdstore.store.SearchWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;

/** The driver over JDBC, against pgbench making the same calls in the same mix. */
final class DirectBench {
    /** A login or registration, three searches on average, and the purchase. */
    private static final int CALLS_PER_ORDER = 5;

    private DirectBench() {}

    static void run(Lab lab) throws IOException, InterruptedException {
        Path script = Files.writeString(lab.file("order.sql"), script(lab.mix()));
        lab.reset();
        Lab.Measured ours = lab.drive(lab.url, () -> {});
        Lab.Ran baseline = Lab.run(Lab.program(
                "pgbench",
                "--no-vacuum",
                "--protocol=prepared",
                "--client=" + Lab.USERS,
                "--jobs=2",
                "--time=" + lab.seconds,
                "--file=" + script,
                lab.libpqUrl()));
        double orders = baseline.number("actually processed: (\\d+)");
        Lab.print(
                "Driver CPU for each JDBC call",
                ours.driverMicrosPerCall(),
                "pgbench",
                1e6 * baseline.cpuSeconds() / orders / CALLS_PER_ORDER,
                "us");
        Lab.print("Direct OPM, ds2", ours.opm(), "pgbench", 60 * baseline.number("tps = ([\\d.]+)"), "OPM");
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
        for (int search = 1; search <= 5; search++) {
            script.append("\\if :searches >= ")
                    .append(search)
                    .append("\n\\set kind random(1, 3)\n\\set rows random(1, 9)\n")
                    .append(
                            "\\if :kind = 1\n\\set a random(1, 16)\nSELECT * FROM browse1('category', :a, '', :rows);\n")
                    .append("\\elif :kind = 2\n")
                    .append(wordSearch("actor", words.firstNames(), words.lastNames()))
                    .append("\\else\n")
                    .append(wordSearch("title", words.titleFirst(), words.titleSecond()))
                    .append("\\endif\n\\endif\n");
        }
        StringJoiner lines = new StringJoiner(", ");
        for (int line = 1; line <= 9; line++) {
            script.append("\\set p")
                    .append(line)
                    .append(" random(1, ")
                    .append(mix.size().products())
                    .append(")\n\\set q")
                    .append(line)
                    .append(" random(1, 3)\n");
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
