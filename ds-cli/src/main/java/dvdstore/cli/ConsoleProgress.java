package dvdstore.cli;

import dvdstore.loader.Progress;
import dvdstore.store.Durations;
import java.time.Duration;
import java.util.Locale;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Progress on standard error: a bar on a terminal, and otherwise a line every ten seconds. */
final class ConsoleProgress implements Progress, AutoCloseable {
    private static final long LINE_EVERY = Duration.ofSeconds(10).toNanos();
    private static final int BAR_STEPS = 1_000;

    private final boolean onTerminal = Terminal.console().isPresent();
    private @Nullable ProgressBar bar;
    private String phase = "";
    private long doneBefore;
    private long done;
    private long total;
    private long started;
    private long lastLine;

    @Override
    public synchronized void phase(String name, long alreadyDone, long units) {
        close();
        phase = name;
        doneBefore = alreadyDone;
        done = alreadyDone;
        total = Math.max(1, units);
        started = System.nanoTime();
        lastLine = started;
        if (onTerminal) {
            bar = new ProgressBarBuilder()
                    .setTaskName(String.format(Locale.ROOT, "%-20s", name))
                    .setInitialMax(BAR_STEPS)
                    .startsFrom(steps(), Duration.ZERO)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setMaxRenderedLength(100)
                    .continuousUpdate()
                    .build();
        } else {
            System.err.println(name + ": started");
        }
    }

    @Override
    public synchronized void advance(long units) {
        done = Math.min(total, done + units);
        long now = System.nanoTime();
        if (bar != null) {
            bar.stepTo(steps());
        } else if (now - lastLine >= LINE_EVERY && done < total && done > doneBefore) {
            lastLine = now;
            long secondsLeft = (long) ((now - started) / 1e9 * (total - done) / (done - doneBefore));
            System.err.println(phase + ": " + steps() / 10 + "%, about "
                    + Durations.format(Duration.ofSeconds(secondsLeft + 1)) + " left");
        }
    }

    @Override
    public synchronized void note(String message) {
        System.err.println(bar == null ? message : System.lineSeparator() + message);
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }

    private long steps() {
        return (long) ((double) BAR_STEPS * done / total);
    }
}
