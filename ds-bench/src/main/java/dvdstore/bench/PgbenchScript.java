package dvdstore.bench;

import static java.util.stream.Collectors.joining;

import dvdstore.driver.order.Mix;
import dvdstore.store.SearchWords;
import dvdstore.store.Workload;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** An order as a script for pgbench. That has neither loops nor text, so calls are unrolled and words come from array constants. */
final class PgbenchScript {
    private PgbenchScript() {}

    /** On average. */
    static double calls(Workload workload) {
        return workload == Workload.DS2 ? 5 : 11.16;
    }

    static String of(Mix mix) {
        SearchWords words = mix.words();
        String product = "\\set a random(1, " + mix.size().products() + ")\n\\set stars random(1, 5)\n";
        String browse =
                "\\set kind random(1, 3)\n\\if :kind = 1\n\\set a random(1, 16)\nSELECT * FROM browse1('category', :a, '', :rows);\n"
                        + "\\elif :kind = 2\n"
                        + search("browse1('actor', 0, %s, :rows)", List.of(words.firstNames(), words.lastNames()))
                        + "\\else\n"
                        + search("browse1('title', 0, %s, :rows)", List.of(words.titleFirst(), words.titleSecond()))
                        + "\\endif\n";
        if (mix.workload() == Workload.DS2) {
            return signIn(mix) + oneToFiveTimes(browse) + purchase(mix);
        }
        String searchReviews = "\\if random(1, 2) = 1\n"
                + search("search_reviews1('actor', %s, 500, :rows)", List.of(words.lastNames())) + "\\else\n"
                + search("search_reviews1('title', %s, 500, :rows)", List.of(words.titleSecond())) + "\\endif\n";
        String productReviews = product
                + "\\set kind random(1, 3)\nSELECT * FROM product_reviews1(:a, ('{helpful,newest,stars}'::text[])[:kind], :stars, :rows);\n";
        String text = String.join(" ", words.titleSecond().subList(0, 25));
        return signIn(mix)
                + sometimes(1, "\\set a random(1, 3)\nSELECT new_member1(:customer, :a);\n")
                + oneToFiveTimes(browse)
                + oneToFiveTimes(searchReviews)
                + oneToFiveTimes(productReviews)
                + sometimes(
                        5,
                        product + "SELECT new_review1(:customer, :a, :stars, '" + text.substring(0, 28) + "', '" + text
                                + "');\n")
                + sometimes(
                        10,
                        "\\set a random(1, " + mix.size().reviews()
                                + ")\n\\set b random(1, 10)\nSELECT rate_review1(:customer, :a, :b);\n")
                + purchase(mix);
    }

    private static String signIn(Mix mix) {
        return """
\\if random(1, 100) <= 20
\\set name random(1, 4000000000000000000)
SELECT new_customer1('Aldara', 'Foskolme', '1234 Ashgate Street', '', 'Moonfall', 'VT', '12345', 'US', 1, 'Aldara.Foskolme@example.com',
  '0012345678', 1, '0012345678901234', '2030/12', 'p' || :name::bigint, 'password', 30, 60000, 'F') AS customer \\gset
\\else
\\set customer random(1, CUSTOMERS)
SELECT * FROM login1('user' || :customer::bigint, 'password');
\\endif
""".replace("CUSTOMERS", Long.toString(mix.size().customers()));
    }

    private static String purchase(Mix mix) {
        StringBuilder script = new StringBuilder();
        StringJoiner lines = new StringJoiner(", ");
        for (int line = 1; line <= 9; line++) {
            script.append(
                    "\\set p" + line + " random(1, " + mix.size().products() + ")\n\\set q" + line + " random(1, 3)\n");
            lines.add("[:p" + line + "::integer, :q" + line + "::integer]");
        }
        return script + "\\set lines random(1, 9)\nSELECT * FROM purchase1(:customer, to_json((ARRAY[" + lines
                + "])[1: :lines])::text);\n";
    }

    private static String sometimes(int percent, String call) {
        return "\\if random(1, 100) <= " + percent + "\n" + call + "\\endif\n";
    }

    private static String oneToFiveTimes(String call) {
        return IntStream.rangeClosed(1, 5)
                .mapToObj(time -> "\\if :times >= " + time + "\n\\set rows random(1, 9)\n" + call + "\\endif\n")
                .collect(joining("", "\\set times random(1, 5)\n", ""));
    }

    /** With one word of each list. */
    private static String search(String call, List<List<String>> lists) {
        StringBuilder draws = new StringBuilder();
        StringJoiner words = new StringJoiner(" || ' ' || ");
        for (int i = 0; i < lists.size(); i++) {
            draws.append("\\set word" + i + " random(1, " + lists.get(i).size() + ")\n");
            words.add("('{" + String.join(",", lists.get(i)).toLowerCase(Locale.ROOT) + "}'::text[])[:word" + i + "]");
        }
        return draws + "SELECT * FROM " + call.replace("%s", words.toString()) + ";\n";
    }
}
