package dvdstore.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A process that a test started, with its output in files. Closing it ends it and its children. */
public final class Program implements AutoCloseable {
    public record Ended(int status, String out, String err) {
        public Ended expect(int wanted) {
            assertThat(status).as("exit status, after:%n%s%n%s", out, err).isEqualTo(wanted);
            return this;
        }

        public JsonNode json() {
            return new JsonMapper().readTree(out);
        }
    }

    private final Process process;
    private final Path out = Scratch.path("out");
    private final Path err = Scratch.path("err");

    public Program(Map<String, String> environment, List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(Scratch.ROOT.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("DS_(DB|USER|PASSWORD)"));
        builder.environment().putAll(environment);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Ended run(Object... command) {
        return new Program(Map.of(), words(command)).await();
    }

    public static List<String> words(Object... words) {
        return Stream.of(words).map(Object::toString).toList();
    }

    /** A program on the PATH, or where packages put servers. */
    public static Optional<Path> find(String name) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Skips the test without it, except in CI, which installs everything. */
    public static Path require(String name) {
        Optional<Path> program = find(name);
        Servers.assumeUnlessInCi(program.isPresent(), name + " is not installed");
        return program.orElseThrow();
    }

    public long pid() {
        return process.pid();
    }

    public List<ProcessHandle> children() {
        return process.descendants().toList();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public String output() {
        return read(out) + read(err);
    }

    /** Waits for a match in either stream, and gives it. */
    public String awaitOutput(String regex) {
        Pattern pattern = Pattern.compile(regex);
        Wait.until(
                "the output " + regex,
                () -> !process.isAlive() || pattern.matcher(output()).find());
        Matcher match = pattern.matcher(output());
        assertThat(match.find()).as("%s in:%n%s", regex, output()).isTrue();
        return match.group();
    }

    public Ended await() {
        try {
            Wait.until("the end of " + process.info().commandLine().orElse("a program"), () -> !process.isAlive());
        } finally {
            close();
        }
        return new Ended(process.exitValue(), read(out), read(err));
    }

    public Ended signal(String name) {
        assumeTrue(File.separatorChar == '/', "Windows has no signals");
        run("sh", "-c", "kill -" + name + " " + process.pid());
        return await();
    }

    /** As {@code kill -9} does. */
    @Override
    public void close() {
        List<ProcessHandle> children = children();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
