package dvdstore.loader.rows;

import dvdstore.store.Draws;
import dvdstore.store.Product;
import dvdstore.store.Size;

/** Products and their categories. */
final class ProductRows {
    private static final byte[][] CATEGORIES = Vocabulary.ascii(Product.CATEGORIES);

    private final int products;
    private final int productsPerSpecial;
    private final long productSeed;
    private final long priceSeed;
    private final long specialSeed;

    ProductRows(Size size, long seed) {
        products = size.products();
        productsPerSpecial = size.productsPerSpecial();
        productSeed = Dataset.seedFor(seed, "products");
        priceSeed = Dataset.seedFor(seed, "price");
        specialSeed = Dataset.seedFor(seed, "special");
    }

    static void category(long category, RowWriter out) {
        out.beginRow();
        out.small((int) category);
        out.text(CATEGORIES[(int) category - 1]);
        out.endRow();
    }

    void product(long id, RowWriter out) {
        Draws draws = new Draws(Draws.hash(productSeed, id));
        byte[][] words = Vocabulary.TITLE_WORDS;
        out.beginRow();
        out.integer((int) id);
        out.small(draws.between(1, CATEGORIES.length));
        // A stride with no factor in common with 1,000 visits every word, and keeps neighbours from sharing a head.
        twoWords(
                words[(int) ((id - 1) / words.length * 337 % words.length)],
                words[(int) (id * 263 % words.length)],
                out);
        twoWords(Vocabulary.pick(draws, Vocabulary.FIRST_NAMES), Vocabulary.pick(draws, Vocabulary.LAST_NAMES), out);
        out.money(priceCents(id));
        out.small(isSpecial(id) ? 1 : 0);
        out.integer(draws.between(1, products));
        out.small(draws.between(0, 3));
        out.endRow();
    }

    long priceCents(long id) {
        return 100 * Draws.between(Draws.hash(priceSeed, id), 9, 29) + 99;
    }

    /** Exactly one in each block, so that no seed has more specials to sort than another. */
    private boolean isSpecial(long id) {
        long block = (id - 1) / productsPerSpecial;
        return (id - 1) % productsPerSpecial
                == Draws.between(Draws.hash(specialSeed, block), 0, productsPerSpecial - 1);
    }

    private static void twoWords(byte[] first, byte[] second, RowWriter out) {
        out.beginText();
        out.append(first);
        out.append(' ');
        out.append(second);
        out.endText();
    }
}
