package dvdstore.cli;

import dvdstore.driver.Run;
import dvdstore.driver.RunListener;
import dvdstore.driver.settings.RunPlan;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** What every command that makes a run does. */
public final class Runs {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    private Runs() {}

    /** The folder that was asked for, if it holds no result, or else a new name in {@code results}. */
    public static Path folder(Optional<Path> asked, String kind) {
        if (asked.isPresent()) {
            ResultFolder.requireUnused(asked.get());
            return asked.get();
        }
        // The random end keeps apart drivers that a script starts in the same second.
        String end = HexFormat.of().toHexDigits((short) new SecureRandom().nextInt());
        return Path.of("results", kind + "-" + STAMP.format(LocalDateTime.now(ZoneId.systemDefault())) + "-" + end);
    }

    public static Result execute(RunPlan plan, Path folder, Logins logins, RunListener listener)
            throws IOException, InterruptedException {
        return execute(plan, folder, new Run.Context(Version.number(), logins::of), listener);
    }

    public static Result execute(RunPlan plan, Path folder, Run.Context context, RunListener listener)
            throws IOException, InterruptedException {

        Run run = new Run(plan, context, listener);
        Runnable stop = () -> {
            listener.note("Stopping, and saving what was measured.");
            run.stop();
        };
        try (Interrupts.Scope scope = Interrupts.stopWith(stop)) {
            return run.execute(folder);
        }
    }

    /** Throws if a target completed no order. */
    public static int status(Result result) {
        for (Result.Target target : result.targets()) {
            if (target.figures().orders() == 0 && target.activeSeconds() > 0 && !Interrupts.happened()) {
                String none =
                        "It gave no error either: it is stalled, or the run is too short for its think time or rate.";
                Optional<String> first = result.errors().stream()
                        .filter(error -> error.target().equals(target.name()))
                        .map(error -> "Its first error: " + error.example())
                        .findFirst();
                throw Problem.failed(target.name() + " completed no order in the measured time.", first.orElse(none));
            }
        }
        return result.passed() ? Exit.DONE : Exit.CHECK_FAILED;
    }
}
