package dvdstore.store;

import java.util.Map;

/** All that a driver needs to know of a store; a web tier serves it as {@code store.json}. */
public record StoreInfo(Map<String, Object> manifest, SearchWords words, ServerFacts database) {
    public static StoreInfo read(Session session) {
        Manifest manifest = Manifest.ready(session);
        return new StoreInfo(
                manifest.entries(), Catalogue.searchWords(session, manifest.size()), ServerFacts.read(session));
    }
}
