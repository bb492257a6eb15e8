package dvdstore.cli.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/**
 * A small process that stops the embedded PostgreSQL when ds is killed. PostgreSQL detaches itself, and a killed ds can
 * do nothing, but the pipe to this process closes however ds ends.
 */
public final class ServerGuard implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Process guard;

    /** @param scratch a folder to delete once the server has stopped */
    public ServerGuard(Path pidFile, Optional<Path> scratch) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xint",
                "-Xmx16m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                ServerGuard.class.getName(),
                pidFile.toString()));
        scratch.ifPresent(folder -> command.add(folder.toString()));
        guard = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.in.transferTo(OutputStream.nullOutputStream());
        Path pidFile = Path.of(arguments[0]);
        server(pidFile).ifPresent(ProcessHandle::destroy);
        // Asked politely, PostgreSQL waits for its clients. Its commits are durable, so ending it by force loses none.
        for (long deadline = System.nanoTime() + PATIENCE.toNanos();
                server(pidFile).isPresent() && System.nanoTime() - deadline < 0; ) {
            Thread.sleep(100);
        }
        server(pidFile)
                .ifPresent(server -> Stream.concat(server.descendants(), Stream.of(server))
                        .toList()
                        .forEach(ProcessHandle::destroyForcibly));
        if (arguments.length > 1) {
            FileSystemUtils.deleteRecursively(Path.of(arguments[1]));
        }
    }

    /** The PostgreSQL that wrote this file, if it is running. */
    public static Optional<ProcessHandle> server(Path pidFile) {
        try (Stream<String> lines = Files.lines(pidFile, ISO_8859_1)) {
            return lines.findFirst()
                    .filter(pid -> pid.matches("\\d+"))
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                    .filter(process -> process.info().command().orElse("").contains("postgres"));
        } catch (IOException noPidFile) {
            return Optional.empty();
        }
    }

    /** For when ds has stopped the server itself. */
    @Override
    public void close() {
        guard.destroyForcibly();
    }
}
