package dvdstore.loader.rows;

import dvdstore.store.Draws;
import dvdstore.store.Size;

/**
 * What each order bought. Every order has nine slots, of which it fills the first few; a shuffle deals the slots to the
 * products. Run backwards, it finds one product's lines, so its sales need no pass over all orders and no memory.
 */
final class OrderLines {
    private static final int SLOTS = 9;

    private final int products;
    private final long slots;
    private final Permutation shuffle;
    private final long countSeed;
    private final long quantitySeed;

    OrderLines(Size size, long seed) {
        products = size.products();
        slots = size.orders() * SLOTS;
        shuffle = new Permutation(slots, Dataset.seedFor(seed, "line product"));
        countSeed = Dataset.seedFor(seed, "line count");
        quantitySeed = Dataset.seedFor(seed, "line quantity");
    }

    int count(long order) {
        return Dataset.balancedCount(countSeed, order, 1, SLOTS);
    }

    /** Lines count from 1. */
    int product(long order, int line) {
        return (int) (shuffle.forward(slot(order, line)) % products) + 1;
    }

    int quantity(long order, int line) {
        return (int) Draws.between(Draws.hash(quantitySeed, slot(order, line)), 1, 3);
    }

    long sales(int product) {
        long sales = 0;
        for (long dealt = product - 1L; dealt < slots; dealt += products) {
            long slot = shuffle.backward(dealt);
            long order = slot / SLOTS + 1;
            int line = (int) (slot % SLOTS) + 1;
            if (line <= count(order)) {
                sales += quantity(order, line);
            }
        }
        return sales;
    }

    private static long slot(long order, int line) {
        return (order - 1) * SLOTS + line - 1;
    }
}
