package dvdstore.cli;

import dvdstore.store.Problem;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** {@code ds web} as a process of its own. It ends when its input does, so it cannot be left behind. */
final class WebProcess implements AutoCloseable {
    private final Process process;

    WebProcess(String databaseUrl) throws IOException {
        List<String> command = new ArrayList<>(ds());
        command.addAll(List.of("web", "--db", databaseUrl, "--port", "0", "--until-input-ends"));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** The words that start a short-lived ds, in which the optimizing compiler would take more CPU than it gives back. */
    static List<String> ds() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
    }

    /** Waits until it is serving. */
    String url() throws IOException {
        BufferedReader output = process.inputReader();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith(WebCommand.READY)) {
                return line.substring(WebCommand.READY.length());
            }
        }
        throw Problem.failed("The web tier did not start.", "Its own message is above.");
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join().destroyForcibly();
    }
}
