package dvdstore.driver.monitor;

import java.io.IOException;
import java.util.regex.Pattern;

/** Something whose counters can be read. Used by one thread at a time. */
@FunctionalInterface
interface Source extends AutoCloseable {
    /** Layers over other disks, whose traffic would count twice, and things that are no disks. */
    Pattern NO_REAL_DISK = Pattern.compile("(/dev/)?(dm-|md|loop|z?ram|sr|fd|drbd|bcache)\\d.*|_Total");

    Counters read() throws IOException;

    @Override
    default void close() {}
}
