package dvdstore.loader.rows;

import dvdstore.store.Draws;
import java.math.BigInteger;

/** A seeded shuffle of {@code 0..count-1} that can be computed in both directions for any one number. */
final class Permutation {
    private static final long FIRST = 0xBF58476D1CE4E5B9L;
    private static final long SECOND = 0x94D049BB133111EBL;
    private static final long FIRST_INVERSE = inverse(FIRST);
    private static final long SECOND_INVERSE = inverse(SECOND);

    private final long count;
    private final long mask;
    private final int half;
    private final long key1;
    private final long key2;
    private final long key3;

    Permutation(long count, long seed) {
        int bits = Math.max(2, Long.SIZE - Long.numberOfLeadingZeros(count - 1));
        this.count = count;
        mask = (1L << bits) - 1;
        // Shifting by at least half the bits makes the fold its own inverse.
        half = (bits + 1) / 2;
        key1 = Draws.hash(seed, 1);
        key2 = Draws.hash(seed, 2);
        key3 = Draws.hash(seed, 3);
    }

    /** Shuffles within the next power of two, again and again until the result is in range. */
    long forward(long number) {
        long x = number;
        do {
            x = fold(x * FIRST + key1);
            x = fold(x * SECOND + key2);
            x = fold(x * FIRST + key3);
        } while (x >= count);
        return x;
    }

    long backward(long number) {
        long x = number;
        do {
            x = (fold(x) - key3) * FIRST_INVERSE;
            x = (fold(x) - key2) * SECOND_INVERSE;
            x = ((fold(x) - key1) * FIRST_INVERSE) & mask;
        } while (x >= count);
        return x;
    }

    private long fold(long value) {
        long x = value & mask;
        return x ^ (x >>> half);
    }

    private static long inverse(long odd) {
        return BigInteger.valueOf(odd)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
    }
}
