package dvdstore.store.original.internal;

import dvdstore.store.Problem;

/** The most that DVD Store's routines take, where that is less than {@link dvdstore.store.Limits}. */
public final class OriginalLimits {
    public static final int CART_LINES = 10;

    /** Of the routines that have no parameter for it. */
    public static final int FIXED_SEARCH_DEPTH = 500;

    /** 50, less the quotes around it. */
    static final int SEARCH_TEXT = 48;

    static final int REVIEW_SUMMARY = 50;
    static final int REVIEW_TEXT = 1_000;
    static final int ZIP = 9;
    static final int AGE = Byte.MAX_VALUE;

    private OriginalLimits() {}

    /** SQL Server would cut a longer text short without a word. */
    static String within(int limit, String what, String text) {
        require(text.codePointCount(0, text.length()) <= limit, what + " of at most " + limit + " characters");
        return text;
    }

    static void require(boolean holds, String taken) {
        if (!holds) {
            throw Problem.usage("A database that DVD Store built takes " + taken + ".", "");
        }
    }
}
