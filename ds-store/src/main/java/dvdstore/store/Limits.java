package dvdstore.store;

/** The most that the store accepts. Lengths count Unicode characters. */
public final class Limits {
    public static final int STORES = 100;
    public static final int ROWS = 1_000;
    public static final int SEARCH_DEPTH = 100_000;
    public static final int CART_LINES = 200;
    public static final int QUANTITY = 1_000;
    public static final int SEARCH_TEXT = 200;
    public static final int REVIEW_SUMMARY = 200;
    public static final int REVIEW_TEXT = 4_000;
    public static final int FIELD = 50;

    private Limits() {}
}
