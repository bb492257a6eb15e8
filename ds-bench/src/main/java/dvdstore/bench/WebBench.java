package dvdstore.bench;

import dvdstore.driver.order.Mix;
import dvdstore.driver.order.OrderScript;
import dvdstore.driver.target.PageQueries;
import dvdstore.report.Text;
import dvdstore.store.Call;
import dvdstore.store.Draws;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The driver against wrk fetching the same pages, and the web tier against a bare Spring Boot page. */
final class WebBench {
    private static final int ORDERS_FOR_WRK = 60_000;
    private static final String REQUESTS = "(\\d+) requests in";

    private WebBench() {}

    static void run(Lab lab) throws IOException, InterruptedException {
        lab.reset();
        Process tier = lab.ds("web", "--db", lab.url, "--port=0").start();
        double tierMicros;
        try {
            String base = address(tier);
            List<Double> cpu = new CopyOnWriteArrayList<>();
            Lab.Measured ours = lab.drive(base, () -> cpu.add(cpuSeconds(tier)));
            tierMicros = 1e6 * (cpu.get(1) - cpu.get(0)) / lab.seconds / ours.callsPerSecond();
            Lab.Ran wrk = wrk(base, lab.seconds, "--script=" + replayScript(lab));
            Lab.print(
                    "Driver CPU for each page",
                    ours.driverMicrosPerCall(),
                    "wrk",
                    1e6 * wrk.cpuSeconds() / wrk.number(REQUESTS),
                    "us");
            System.out.printf(Locale.ROOT, "%-36s %s%n", "OPM through the web tier, ds2", Text.count(ours.opm()));
        } finally {
            tier.destroy();
        }
        tier.waitFor();
        Process bare = Lab.program(
                        "java",
                        "-XX:+UseSerialGC",
                        "-Xms192m",
                        "-Xmn128m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        BarePage.class.getName(),
                        lab.url)
                .start();
        try {
            String page = address(bare);
            wrk(page, lab.settle);
            double before = cpuSeconds(bare);
            double pages = wrk(page, lab.seconds).number(REQUESTS);
            Lab.print(
                    "Web tier CPU for each page, ds2",
                    tierMicros,
                    "bare page",
                    1e6 * (cpuSeconds(bare) - before) / pages,
                    "us");
        } finally {
            bare.destroy();
        }
    }

    private static Lab.Ran wrk(String url, int seconds, String... more) throws IOException, InterruptedException {
        Lab.Ran ran = Lab.run(Lab.program(Stream.concat(
                        Stream.of("wrk", "--threads=1", "--connections=" + Lab.USERS, "--duration=" + seconds, url),
                        Stream.of(more))
                .toArray()));
        if (ran.output().contains("Non-2xx")) {
            throw new IllegalStateException(ran.output());
        }
        return ran;
    }

    /** The pages of the order script, read line by line as wrk needs them. */
    private static Path replayScript(Lab lab) throws IOException {
        Mix mix = lab.mix();
        OrderScript script = new OrderScript(mix, 1, "wrk");
        PageQueries pages = new PageQueries("php", 1);
        List<String> paths = new ArrayList<>();
        for (int order = 0; order < ORDERS_FOR_WRK; order++) {
            script.begin();
            for (boolean bought = false; !bought; ) {
                bought = script.advance() == Call.PURCHASE;
                PageQueries.Query query = script.send(
                        pages, Draws.between(Draws.mix(order), 1, mix.size().customers()));
                paths.add("GET /ds3/" + query.page() + "?" + query.parameters());
            }
        }
        return Files.writeString(
                lab.file("replay.lua"),
                "local file = io.open('" + Files.write(lab.file("paths.txt"), paths) + "')\n" + """
                request = function()
                  local line = file:read()
                  if not line then file:seek('set'); line = file:read() end
                  return line .. ' HTTP/1.1\\r\\nHost: localhost\\r\\n\\r\\n'
                end
                """);
    }

    private static String address(Process server) {
        return server.inputReader()
                .lines()
                .filter(line -> line.contains("open at http://"))
                .findFirst()
                .orElseThrow()
                .replaceFirst(".*open at ", "");
    }

    private static double cpuSeconds(Process process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }
}
