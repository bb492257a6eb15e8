package dvdstore.study.internal;

import dvdstore.driver.Run;
import dvdstore.driver.settings.RunPlan;
import dvdstore.report.Result;
import dvdstore.store.Database;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IORunnable;

/** What a sweep needs from the program that runs it. */
public interface Host {
    Run.Context context();

    /** Makes one run, and calls {@code onStart} once it has its folder. */
    Result run(RunPlan plan, Path folder, IORunnable onStart) throws IOException, InterruptedException;

    void reset(Database database);

    boolean wasInterrupted();

    void note(String message);
}
