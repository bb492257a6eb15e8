package dvdstore.cli;

/** Exit statuses. An interrupt gives the JVM's own 130 or 143. */
public final class Exit {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int WRONG_USAGE = 2;
    public static final int CHECK_FAILED = 3;

    private Exit() {}
}
