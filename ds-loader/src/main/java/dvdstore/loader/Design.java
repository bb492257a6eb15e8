package dvdstore.loader;

import dvdstore.loader.rows.Dataset;
import dvdstore.store.Limits;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import java.util.UUID;
import java.util.stream.IntStream;

/** What a load is asked to build. */
public record Design(Size size, Workload workload, int stores, long seed, boolean fullText, Placement placement) {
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
                Manifest.State.LOADING);
    }

    public Dataset dataset() {
        return new Dataset(size, seed);
    }

    IntStream storeNumbers() {
        return IntStream.rangeClosed(1, stores);
    }
}
