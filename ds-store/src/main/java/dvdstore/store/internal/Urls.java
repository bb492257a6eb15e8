package dvdstore.store.internal;

public final class Urls {
    private Urls() {}

    /** Whether it names a database, rather than a web tier. */
    public static boolean isJdbc(String url) {
        return url.startsWith("jdbc:");
    }
}
