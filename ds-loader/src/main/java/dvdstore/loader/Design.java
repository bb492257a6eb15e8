package dvdstore.loader;

import dvdstore.loader.rows.Dataset;
import dvdstore.store.Limits;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Size;
import dvdstore.store.Table;
import dvdstore.store.Workload;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** What a load is asked to build. */
public record Design(Size size, Workload workload, int stores, long seed, boolean fullText, Placement placement) {
    /** @param rows how many a load makes */
    record StoreTable(Table table, int store, long rows) {
        String name() {
            return table.in(store);
        }
    }

    public Design {
        if (stores < 1 || stores > Limits.STORES) {
            throw Problem.usage(
                    "A database holds 1 to " + Limits.STORES + " stores, not " + stores + ".", "Change --stores.");
        }
    }

    public static Design of(Manifest manifest) {
        Placement placement =
                manifest.placement().isEmpty() ? Placement.DEFAULT : Placement.parse(manifest.placement());
        return new Design(
                manifest.size(),
                manifest.workload(),
                manifest.stores(),
                manifest.seed(),
                manifest.fullText(),
                placement);
    }

    Manifest newManifest() {
        return new Manifest(
                size,
                workload,
                stores,
                seed,
                fullText,
                placement.toString(),
                UUID.randomUUID().toString(),
                Manifest.State.LOADING,
                Manifest.REVISION);
    }

    public Dataset dataset() {
        return new Dataset(size, seed);
    }

    /** Every table of every store. */
    List<StoreTable> tables() {
        return storeNumbers()
                .boxed()
                .flatMap(store ->
                        workload.tables().stream().map(table -> new StoreTable(table, store, table.rows(size))))
                .toList();
    }

    IntStream storeNumbers() {
        return IntStream.rangeClosed(1, stores);
    }
}
