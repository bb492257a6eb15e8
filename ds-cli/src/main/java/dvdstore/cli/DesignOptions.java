package dvdstore.cli;

import dvdstore.loader.Design;
import dvdstore.loader.Placement;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import picocli.CommandLine.Option;

/** The options that shape a database, apart from its size and seed. */
final class DesignOptions {
    static final long USUAL_SEED = 1;

    @Option(names = "--stores", paramLabel = "N", description = "Full sets of tables, each of that size (default: 1).")
    int stores = 1;

    @Option(
            names = "--workload",
            paramLabel = "NAME",
            description = "ds3 (default), or ds2 without memberships and reviews.")
    Workload workload = Workload.DS3;

    @Option(
            names = "--place",
            paramLabel = "PART=DIR,...",
            description = "Directories on the server for data, index and log.")
    Placement placement = Placement.DEFAULT;

    @Option(
            names = "--no-full-text",
            description = "On SQL Server without full text: search an indexed table of words.")
    boolean noFullText;

    Design design(Size size, long seed) {
        return new Design(size, workload, stores, seed, !noFullText, placement);
    }
}
