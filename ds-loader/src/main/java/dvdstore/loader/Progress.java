package dvdstore.loader;

/** Hears how long work is going. Called from several threads. */
public interface Progress {
    /** Starts a phase of {@code total} units, of which an earlier attempt did {@code done}. */
    void phase(String name, long done, long total);

    void advance(long units);

    void note(String message);
}
