package dvdstore.driver.order;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.store.Product;
import dvdstore.store.SearchWords;
import dvdstore.store.Size;
import dvdstore.store.Workload;

/**
 * What an order is made of, and the store that it is made for. Counts are means.
 *
 * @param asOriginal whether to order as DVD Store's own driver does, for a database that it built
 */
public record Mix(
        Workload workload,
        Size size,
        SearchWords words,
        double newCustomers,
        double newMembers,
        double newReviews,
        double newRatings,
        int searches,
        int searchBatch,
        int reviewSearches,
        int searchDepth,
        int lineItems,
        boolean asOriginal) {

    /** Not the words' own product: those gathered from another tier's pages are only some of its names. */
    private static final double ACTORS = 200 * 200;

    public Mix(
            Workload workload,
            Size size,
            SearchWords words,
            double newCustomers,
            double newMembers,
            double newReviews,
            double newRatings,
            int searches,
            int searchBatch,
            int reviewSearches,
            int searchDepth,
            int lineItems) {
        this(
                workload,
                size,
                words,
                newCustomers,
                newMembers,
                newReviews,
                newRatings,
                searches,
                searchBatch,
                reviewSearches,
                searchDepth,
                lineItems,
                false);
    }

    public static Mix of(Settings s, Workload workload, Size size, SearchWords words) {
        return of(s, workload, size, words, false);
    }

    public static Mix of(Settings s, Workload workload, Size size, SearchWords words, boolean asOriginal) {
        return new Mix(
                workload,
                size,
                words,
                s.get(Setting.NEW_CUSTOMERS),
                s.get(Setting.NEW_MEMBERS),
                s.get(Setting.NEW_REVIEWS),
                s.get(Setting.NEW_RATINGS),
                s.get(Setting.SEARCHES),
                s.get(Setting.SEARCH_BATCH),
                s.get(Setting.REVIEW_SEARCHES),
                s.get(Setting.SEARCH_DEPTH),
                s.get(Setting.LINE_ITEMS),
                asOriginal);
    }

    /** In a small store many actors have no film, and some categories no special. */
    public double expectedEmptyBrowsePercent() {
        double filmsPerActor = size.products() / ACTORS;
        double specialsPerCategory = (double) size.products() / size.productsPerSpecial() / Product.CATEGORIES.size();
        return 100 * (Math.exp(-filmsPerActor) + Math.exp(-specialsPerCategory)) / 3;
    }
}
