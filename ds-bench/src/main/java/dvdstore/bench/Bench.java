package dvdstore.bench;

import dvdstore.store.Manifest;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        mixinStandardHelpOptions = true,
        description = "Measures ds against its baselines. It drops and loads the database that it is given.")
public final class Bench implements Callable<Integer> {
    enum Part {
        GENERATE,
        LOAD,
        CHECK,
        SCALE,
        HOT_DATA,
        DIRECT,
        WEB,
        DS3,
        DS3_WEB,
        WARM_UP,
        STAND_IN,
        REPORT,
        MEMORY,
        DRIVERS,
        SAMPLING,
        SAMPLING_WEB,
        VERDICTS
    }

    @Parameters(
            arity = "1..*",
            paramLabel = "PART",
            description =
                    "${COMPLETION-CANDIDATES}, in any letter case. All but generate, load, check, scale, hot_data, memory and verdicts need a loaded PostgreSQL.")
    List<Part> parts;

    @Option(
            names = "--db",
            paramLabel = "URL",
            description = "Such as ds postgres prints; for MySQL, with a user that needs no password.")
    String url = "";

    @Option(names = "--size", description = "What to load (default: 1GB).")
    String size = "1GB";

    @Option(names = "--workload", description = "For hot_data (default: ds3).")
    Workload workload = Workload.DS3;

    @Option(names = "--sizes", split = ",", description = "For scale, each from 10GB (default: 10GB,100GB,500GB).")
    List<String> sizes = List.of("10GB", "100GB", "500GB");

    @Option(names = "--revision", description = "The schema revision for scale (default: the latest).")
    int revision = Manifest.REVISION;

    @Option(names = "--settle", description = "Seconds for the JIT before each measurement (default: 90).")
    int settle = 90;

    @Option(names = "--seconds", description = "The length of each turn (default: 10).")
    int seconds = 10;

    @Option(names = "--rounds", description = "How often ds and its baseline take turns (default: 5).")
    int rounds = 5;

    @Option(names = "--home", hidden = true, required = true)
    Path home;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        try (Lab lab = new Lab(home, url, settle, seconds, rounds)) {
            for (Part part : parts) {
                switch (part) {
                    case GENERATE -> GenerateBench.run(Size.parse(size), rounds);
                    case LOAD -> new LoadBench(lab, Size.parse(size)).run();
                    case CHECK -> new LoadBench(lab, Size.parse(size)).againstCheck();
                    case SCALE ->
                        new ScaleBench(lab, revision)
                                .run(sizes.stream().map(Size::parse).toList());
                    case HOT_DATA -> new HotDataBench(lab, Size.parse(size), workload).run();
                    case DIRECT -> DirectBench.run(lab, Workload.DS2, false);
                    case DS3 -> DirectBench.run(lab, Workload.DS3, false);
                    case DS3_WEB -> DirectBench.run(lab, Workload.DS3, true);
                    case WARM_UP -> WarmUpBench.run(lab);
                    case STAND_IN -> StandInBench.run(lab);
                    case REPORT -> ReportBench.run(lab);
                    case VERDICTS ->
                        System.out.println(new VerdictBench()
                                .run(SimulatedLab.all(5, 20, 200, 5_000), rounds)
                                .text());
                    case MEMORY -> MemoryBench.run();
                    case DRIVERS -> DriversBench.run(lab);
                    case WEB -> WebBench.run(lab);
                    case SAMPLING -> SamplingBench.run(lab, false);
                    case SAMPLING_WEB -> SamplingBench.run(lab, true);
                }
                lab.endServers();
            }
        }
        return 0;
    }
}
