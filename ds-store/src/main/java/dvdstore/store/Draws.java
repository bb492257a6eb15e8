package dvdstore.store;

import java.util.List;

/**
 * Random numbers that depend on nothing but their seed (SplitMix64). Loaded rows are made of them, so a change here
 * changes the database format. Not thread-safe.
 */
public final class Draws {
    private static final long STEP = 0x9E3779B97F4A7C15L;

    private long state;

    public Draws(long seed) {
        state = seed;
    }

    /** 64 bits that are unrelated to those of any other seed or key. */
    public static long hash(long seed, long key) {
        return mix(mix(seed) + key * STEP);
    }

    public static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    /** Maps random bits evenly to {@code low..high}, both included. */
    public static long between(long bits, long low, long high) {
        return low + Math.multiplyHigh(bits >>> 1, 2 * (high - low + 1));
    }

    public long next() {
        state += STEP;
        return mix(state);
    }

    public long between(long low, long high) {
        return between(next(), low, high);
    }

    public int between(int low, int high) {
        return (int) between(next(), low, high);
    }

    /** From 0 up to, but not including, 1. */
    public double fraction() {
        return (next() >>> 11) * 0x1.0p-53;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(between(0, choices.size() - 1));
    }
}
