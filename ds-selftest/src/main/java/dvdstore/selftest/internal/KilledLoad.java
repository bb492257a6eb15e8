package dvdstore.selftest.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.loader.Design;
import dvdstore.store.Database;
import dvdstore.store.Failure;
import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A load in a process of its own, which is killed as soon as it has committed some rows. */
final class KilledLoad {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private KilledLoad() {}

    /** @param ds the words that start ds */
    static String run(List<String> ds, Database database, Design design, Path log)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(ds);
        command.addAll(List.of("load", "--size", design.size().toString(), "--threads", "1", "--patience", "0s"));
        if (!design.fullText()) {
            command.add("--no-full-text");
        }
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(database.environment());
        Process load = builder.start();
        try {
            Instant deadline = Instant.now().plus(PATIENCE);
            while (!hasRows(database)) {
                if (load.waitFor(50, TimeUnit.MILLISECONDS) && load.exitValue() != 0) {
                    throw new AssertionError(new String(Files.readAllBytes(log), Charset.defaultCharset()).strip());
                }
                assertThat(Instant.now())
                        .as("the time by which the first rows must be in")
                        .isBefore(deadline);
            }
        } finally {
            load.destroyForcibly().waitFor();
        }
        try (Session session = database.open()) {
            return Manifest.loaded(session).state() == Manifest.State.LOADING
                    ? ""
                    : "It had finished before it could be killed.";
        }
    }

    private static boolean hasRows(Database database) {
        try (Session session = database.open()) {
            return session.objects().contains("ds_progress")
                    && session.number("SELECT COUNT(*) FROM ds_progress WHERE work_name = 'customers1'") > 0;
        } catch (StoreException e) {
            if (e.failure() != Failure.NO_DATABASE && !e.failure().isPassing()) {
                throw e;
            }
            return false;
        }
    }
}
