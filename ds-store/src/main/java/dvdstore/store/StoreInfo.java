package dvdstore.store;

import java.util.Map;

/** All that a driver needs to know of a store; a web tier serves it as {@code store.json}. */
public record StoreInfo(
        Map<String, Object> manifest, SearchWords words, ServerFacts database, Map<String, String> tier) {
    public static final String POOL_SIZE = "web tier pool-size";

    /** With the settings of the web tier that tells it. */
    public StoreInfo servedBy(Map<String, String> settings) {
        return new StoreInfo(manifest, words, database, settings);
    }

    public static StoreInfo read(Session session) {
        Manifest manifest = Manifest.ready(session);
        return new StoreInfo(
                manifest.entries(),
                Catalogue.searchWords(session, manifest.size()),
                ServerFacts.read(session),
                Map.of());
    }
}
