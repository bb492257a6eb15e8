package dvdstore.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The packaged {@code ds}, started as a user starts it. */
public final class Ds {
    public static final Path PROJECT = Path.of("..", "..").toAbsolutePath().normalize();

    /** The classes of a self-test, which uses nearly all, parsed once: most of what these tests wait for is Java starting. */
    private static final Path CLASSES = Scratch.path("classes");

    private static final AtomicBoolean ARCHIVING = new AtomicBoolean();

    private Ds() {}

    public static List<String> command(Object... arguments) {
        List<String> command = new ArrayList<>();
        if (System.getProperty("os.name").equals("Linux")) {
            // A job in the background inherits an ignored Ctrl-C.
            command.addAll(List.of("env", "--default-signal=INT"));
        }
        // These processes are too short-lived to repay the optimizing compiler. The archive's demo verifies the
        // classes.
        command.addAll(Program.words(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-jar",
                PROJECT.resolve("ds-cli/target/lib/ds-cli.jar")));
        if (Files.exists(CLASSES)) {
            command.addAll(command.indexOf("-jar"), List.of("-Xlog:disable", "-XX:SharedArchiveFile=" + CLASSES));
        }
        command.addAll(Program.words(arguments));
        return command;
    }

    public static Program start(Object... arguments) {
        return new Program(Map.of(), command(arguments));
    }

    public static Program.Ended run(Object... arguments) {
        List<String> command = command(arguments);
        if (!arguments[0].equals("selftest") || ARCHIVING.getAndSet(true)) {
            return new Program(Map.of(), command).await();
        }
        // Under another name until it is whole, since other tests start ds meanwhile.
        Path unfinished = Scratch.path("classes");
        command.addAll(command.indexOf("-jar"), List.of("-Xlog:disable", "-XX:ArchiveClassesAtExit=" + unfinished));
        Program.Ended ended = new Program(Map.of(), command).await();
        ARCHIVING.set(ended.status() == 0 && unfinished.toFile().renameTo(CLASSES.toFile()));
        return ended;
    }

    /**
     * Runs a command inside the test's JVM, which saves starting Java. Not for a test of signals, the environment, the
     * libraries' logs or the driver's own CPU, nor for {@code mark}, which marks when Java started. Paths must be
     * absolute.
     */
    public static Program.Ended call(Object... arguments) {
        return Output.capture(
                () -> Main.commandLine().execute(Program.words(arguments).toArray(String[]::new)));
    }

    public static JsonNode result(Path folder) {
        return new JsonMapper().readTree(folder.resolve("result.json"));
    }

    /** The measured rows of a timeline, as far as it is written. */
    public static List<String[]> timeline(Path folder) {
        try (Stream<String> lines = Files.lines(folder.resolve("timeline.csv"))) {
            return lines.skip(1)
                    .map(line -> line.split(",", -1))
                    .filter(row -> row.length > 9 && !row[1].startsWith("-"))
                    .toList();
        } catch (IOException notYet) {
            return List.of();
        }
    }

    /** Waits until a run has completed orders in a second behind those that are written now. */
    public static void awaitOrders(Program run, Path folder) {
        int written = timeline(folder).size();
        Wait.until(
                "orders",
                () -> !run.isAlive()
                        || timeline(folder).stream().skip(written + 1L).anyMatch(row -> !row[4].equals("0")));
        assertThat(run.isAlive()).as(run.output().replace("%", "%%")).isTrue();
    }
}
