package dvdstore.bench;

import dvdstore.driver.order.Mix;
import dvdstore.driver.order.OrderScript;
import dvdstore.driver.pages.internal.PageQueries;
import dvdstore.store.Call;
import dvdstore.store.Draws;
import dvdstore.store.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/** The driver against wrk fetching the same pages, and the web tier against a bare Spring Boot page. */
final class WebBench {
    private static final int ORDERS_FOR_WRK = 60_000;
    private static final String REQUESTS = "(\\d+) requests in";

    /** The microseconds of CPU of one round. */
    private record Costs(double tier, double wrkPerPage, double barePerPage) {}

    private WebBench() {}

    static void run(Lab lab) throws IOException, InterruptedException, ExecutionException {
        lab.reset();
        Lab.Server tier = lab.webTier();
        Lab.Server bare = lab.serve(lab.java(BarePage.class, lab.url));
        Path replay = replayScript(lab);
        wrk(bare.address(), lab.settle);
        Turns turns = new Turns(lab, tier.address(), Workload.DS2, 2);
        List<Costs> costs = new ArrayList<>();
        for (int round = 0; round < lab.rounds; round++) {
            turns.sleepUntil(turns.startOf(round, 0));
            double tierBefore = Lab.cpuMicros(tier.process());
            turns.sleepUntil(turns.startOf(round, 1));
            double tierMicros = Lab.cpuMicros(tier.process()) - tierBefore;
            Lab.Ran wrk = wrk(tier.address(), lab.seconds, "--script=" + replay);
            turns.sleepUntil(turns.startOf(round, 2));
            double bareBefore = Lab.cpuMicros(bare.process());
            double barePages = wrk(bare.address(), lab.seconds).number(REQUESTS);
            costs.add(new Costs(
                    tierMicros,
                    1e6 * wrk.cpuSeconds() / wrk.number(REQUESTS),
                    (Lab.cpuMicros(bare.process()) - bareBefore) / barePages));
        }
        List<Turns.Round> rounds = turns.rounds();
        Figure driver = new Figure("Driver CPU for each page", "us", "ds", "wrk");
        Figure web = new Figure("Web tier CPU for each page, ds2", "us", "ds", "bare page");
        for (int round = 0; round < lab.rounds; round++) {
            Turns.Round ours = rounds.get(round);
            driver.add(ours.cpuMicros() / ours.calls(), costs.get(round).wrkPerPage);
            web.add(costs.get(round).tier / ours.calls(), costs.get(round).barePerPage);
        }
        driver.print();
        web.print();
        Lab.say("%-34s %s", "Through the web tier, ds2", Figure.median(rounds, Turns.Round::opm, "OPM"));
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
        Mix mix = lab.mix(Workload.DS2);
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
}
