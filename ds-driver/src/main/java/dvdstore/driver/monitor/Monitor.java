package dvdstore.driver.monitor;

import static java.util.Objects.requireNonNullElse;

import dvdstore.driver.order.RunClock;
import dvdstore.report.Resources;
import dvdstore.store.Secrets;
import java.io.IOException;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one source at every second's end, on a thread of its own, and turns its counters into samples. A failure leaves a gap. */
final class Monitor {
    /** A slow reading is spread over the seconds that it covers, up to this many. */
    private static final int LONGEST_SPAN = 10;

    private record Reading(long time, Counters counters) {}

    private final String name;
    private final String kind;
    private final Source source;
    private final Consumer<Resources.Sample> samples;
    private @Nullable Reading last;
    private volatile @Nullable String firstFailure;
    private volatile boolean everSampled;

    Monitor(String name, String kind, Source source, Consumer<Resources.Sample> samples) {
        this.name = name;
        this.kind = kind;
        this.source = source;
        this.samples = samples;
    }

    void watch(RunClock clock) {
        if (kind.equals(Resources.HOST)) {
            samples.accept(Resources.Sample.withoutFigures(clock.firstSecond() - 1, name, kind));
        }
        try (source) {
            for (long second = clock.firstSecond();
                    second <= clock.endSecond();
                    second = Math.max(second, RunClock.secondOf(clock.now())) + 1) {
                while (clock.now() < second * RunClock.SECOND && second <= clock.endSecond()) {
                    LockSupport.parkNanos(Math.min(RunClock.SECOND, second * RunClock.SECOND - clock.now()));
                }
                read(clock);
            }
        }
    }

    void read(RunClock clock) {
        try {
            long before = clock.now();
            Counters counters = source.read();
            Reading reading = new Reading((before + clock.now()) / 2, counters);
            if (last != null) {
                Reading earlier = last;
                // A cached or frozen page is no reading: all cores' time grows even on an idle machine.
                if (counters.get(Counters.CPU_CAPACITY) == earlier.counters.get(Counters.CPU_CAPACITY)) {
                    return;
                }
                counters.since(earlier.counters).ifPresent(grown -> emit(earlier.time, reading.time, grown));
            }
            last = reading;
        } catch (IOException | RuntimeException e) {
            last = null;
            firstFailure = requireNonNullElse(firstFailure, reason(e));
        }
    }

    Optional<String> warning() {
        if (kind.equals(Resources.HOST) && !everSampled) {
            return Optional.of("The monitor " + name + " gave no readings, so the run has no total of CPU: "
                    + requireNonNullElse(firstFailure, "its counters stood still"));
        }
        return Optional.ofNullable(firstFailure)
                .map(reason -> "The monitor " + name + " failed, which left a gap: " + reason);
    }

    static String reason(Exception e) {
        return e instanceof UnknownHostException
                ? "unknown host"
                : Secrets.redact(requireNonNullElse(e.getMessage(), e.toString())
                        .lines()
                        .findFirst()
                        .orElse(""));
    }

    private void emit(long from, long to, Counters grown) {
        double seconds = (double) (to - from) / RunClock.SECOND;
        for (long second = RunClock.secondOf(from);
                second < RunClock.secondOf(to) && seconds <= LONGEST_SPAN;
                second++) {
            everSampled = true;
            samples.accept(new Resources.Sample(
                    (int) second,
                    name,
                    kind,
                    100 * grown.get(Counters.CPU) / grown.get(Counters.CPU_CAPACITY),
                    grown.get(Counters.CPU) / seconds,
                    grown.get(Counters.READS) / seconds,
                    grown.get(Counters.WRITES) / seconds,
                    grown.get(Counters.BYTES_READ) / seconds,
                    grown.get(Counters.BYTES_WRITTEN) / seconds));
        }
    }
}
