package dvdstore.bench;

import dvdstore.store.Size;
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
        DIRECT,
        WEB,
        SAMPLING,
        SAMPLING_WEB
    }

    @Parameters(
            arity = "1..*",
            paramLabel = "PART",
            description =
                    "generate, load, direct, web, sampling or sampling_web. The last four need a loaded database, and direct and web PostgreSQL.")
    List<Part> parts;

    @Option(
            names = "--db",
            paramLabel = "URL",
            description = "Such as ds postgres prints; for MySQL, with a user that needs no password.")
    String url = "";

    @Option(names = "--size", description = "What to load (default: 1GB).")
    String size = "1GB";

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
                    case DIRECT -> DirectBench.run(lab);
                    case WEB -> WebBench.run(lab);
                    case SAMPLING -> SamplingBench.run(lab, false);
                    case SAMPLING_WEB -> SamplingBench.run(lab, true);
                }
            }
        }
        return 0;
    }
}
