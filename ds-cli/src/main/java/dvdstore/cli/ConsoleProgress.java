package dvdstore.cli;

import dvdstore.loader.Progress;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Function;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Progress on standard error: a bar on a terminal, and otherwise a line every ten seconds. */
final class ConsoleProgress implements Progress {
    private static final long LINE_EVERY = Duration.ofSeconds(10).toNanos();
    private static final int BAR_STEPS = 1_000;

    private final boolean showsEveryPhase;
    private @Nullable ProgressBar bar;
    private Phase phase = new Phase("", 0, 0);
    private long lastLine;

    ConsoleProgress() {
        this(true);
    }

    private ConsoleProgress(boolean showsEveryPhase) {
        this.showsEveryPhase = showsEveryPhase;
    }

    /** For work that is repeated between runs: silent unless a phase is slow. */
    static ConsoleProgress quiet() {
        return new ConsoleProgress(false);
    }

    /** Does work that an interrupt ends, and clears its bar before anything more is printed. */
    <T> T during(Function<Progress, T> work) {
        try {
            return Interrupts.interrupting(() -> work.apply(this));
        } finally {
            close();
        }
    }

    @Override
    public synchronized void phase(String name, long alreadyDone, long units) {
        close();
        phase = new Phase(name, alreadyDone, units);
        lastLine = System.nanoTime();
        if (showsEveryPhase && Terminal.console().isPresent()) {
            bar = new ProgressBarBuilder()
                    .setTaskName(String.format(Locale.ROOT, "%-20s", name))
                    .setInitialMax(BAR_STEPS)
                    .startsFrom(phase.perMille(), Duration.ZERO)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setMaxRenderedLength(100)
                    .continuousUpdate()
                    .build();
        } else if (showsEveryPhase) {
            System.err.println(name + ": started");
        }
    }

    @Override
    public synchronized void advance(long units) {
        phase.advance(units);
        long now = System.nanoTime();
        if (bar != null) {
            bar.stepTo(phase.perMille());
        } else if (now - lastLine >= LINE_EVERY && phase.isMidway()) {
            lastLine = now;
            System.err.println(phase);
        }
    }

    @Override
    public synchronized void note(String message) {
        System.err.println(bar == null ? message : System.lineSeparator() + message);
    }

    private synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
