package dvdstore.store;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a result must say about the database behind it.
 *
 * @param notDurable the settings that let a crash lose committed orders
 */
public record ServerFacts(String engine, String version, Map<String, String> settings, List<String> notDurable) {
    public static ServerFacts read(Session session) {
        return new ServerFacts(
                session.engine().name(),
                session.engine().version(session),
                new TreeMap<>(session.pairs(session.engine().query("settings"))),
                session.strings(session.engine().query("durability")));
    }
}
