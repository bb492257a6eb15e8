package dvdstore.report;

import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code run.json}: what a run was asked to do, and how it ended.
 *
 * @param start when the measurement starts, which is second 0
 * @param plannedSeconds 0 for a run that lasts until it is stopped
 * @param ending null while the run is under way, and if it was killed
 */
public record RunInfo(
        int format,
        Instant start,
        int warmupSeconds,
        int plannedSeconds,
        Map<String, Object> settings,
        Map<String, String> labels,
        Map<String, String> versions,
        List<String> calls,
        List<Target> targets,
        List<String> warnings,
        @Nullable Ending ending) {

    /**
     * @param cycleSeconds the period of its bursts, or 0
     * @param rate the orders a minute asked for, or 0
     * @param expectedEmptyBrowses the percentage of browses that find nothing in a healthy store of this size
     */
    public record Target(
            String name,
            String url,
            String profile,
            int threads,
            int cycleSeconds,
            double rate,
            List<String> qos,
            double expectedEmptyBrowses,
            Map<String, Object> settings,
            Map<String, Object> manifest,
            Server database) {}

    /** @param notDurable the settings that let a crash lose committed orders */
    public record Server(String engine, String version, Map<String, String> settings, List<String> notDurable) {
        public static final Server UNKNOWN = new Server("unknown", "unknown", Map.of(), List.of());
    }

    public record Ending(boolean complete, Audit audit, List<ErrorKind> errors, List<String> warnings) {}

    /**
     * @param acknowledged purchases confirmed, warm-up included
     * @param lost of those, how many are not in the database; null if nobody looked
     * @param failed whether a database that should have been searched could not be
     * @param lostBySecond about when the lost ones were acknowledged
     */
    public record Audit(long acknowledged, @Nullable Long lost, boolean failed, Map<Integer, Long> lostBySecond) {
        /** Whether every lost order has a time. One that only a merge finds has none. */
        boolean knowsWhen() {
            return lost != null
                    && lost
                            == lostBySecond.values().stream()
                                    .mapToLong(count -> count)
                                    .sum();
        }

        public boolean passed() {
            return !failed && (lost == null || lost == 0);
        }
    }

    /** Counted over the whole run, warm-up included. */
    public record ErrorKind(String target, String kind, long count, String example) {}

    public RunInfo ended(Ending how) {
        return new RunInfo(
                format,
                start,
                warmupSeconds,
                plannedSeconds,
                settings,
                labels,
                versions,
                calls,
                targets,
                warnings,
                how);
    }

    /** The time in which every target has whole cycles; 1 without bursts. */
    public int cycleSeconds() {
        return targets.stream()
                .map(target -> BigInteger.valueOf(Math.max(1, target.cycleSeconds)))
                .reduce(BigInteger.ONE, (a, b) -> a.multiply(b).divide(a.gcd(b)))
                .min(BigInteger.valueOf(Integer.MAX_VALUE))
                .intValue();
    }

    int shardIndex() {
        return shard(0);
    }

    /** 1 for a run that is whole, or merged. */
    int shardCount() {
        return shard(1);
    }

    private int shard(int part) {
        return Integer.parseInt(
                String.valueOf(settings.getOrDefault("shard", "0/1")).split("/", -1)[part]);
    }
}
