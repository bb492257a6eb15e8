package dvdstore.loader.rows;

import dvdstore.store.Draws;
import dvdstore.store.Product;

/** Each product's stock and sales. */
final class InventoryRows {
    private final long stockSeed;
    private final OrderLines lines;

    InventoryRows(long seed, OrderLines lines) {
        this.stockSeed = Dataset.seedFor(seed, "stock");
        this.lines = lines;
    }

    void inventory(long product, RowWriter out) {
        out.beginRow();
        out.integer((int) product);
        out.integer(stock((int) product));
        out.bigint(sales((int) product));
        out.endRow();
    }

    int stock(int product) {
        int stock = (int) Draws.between(Draws.hash(stockSeed, product), 0, 500);
        return product % Product.POPULAR_EVERY == 0 ? stock * Product.POPULARITY : stock;
    }

    long sales(int product) {
        return lines.sales(product);
    }
}
