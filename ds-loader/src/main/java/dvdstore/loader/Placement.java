package dvdstore.loader;

import static java.util.stream.Collectors.joining;

import dvdstore.store.Names;
import dvdstore.store.Problem;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Where the parts of a database go: a directory on the server, or on PostgreSQL also a tablespace. */
public record Placement(Map<Part, String> places) {
    public static final Placement DEFAULT = new Placement(Map.of());

    public enum Part {
        DATA,
        INDEX,
        LOG;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Placement parse(String text) {
        if (text.length() > 900) {
            throw Problem.usage("The places are above the limit of 900 characters.", "Use shorter paths.");
        }
        Map<Part, String> places = new EnumMap<>(Part.class);
        // Only a comma in front of the next "name=" separates, so a path may hold one.
        for (String item : text.split(",(?=\\s*\\w+\\s*=)", -1)) {
            String[] sides = item.split("=", 2);
            if (sides.length < 2 || sides[1].isBlank()) {
                throw Problem.usage(
                        "'" + item + "' does not say where a part goes.",
                        "Write it like data=/disk1,index=/disk2,log=/disk3.");
            }
            if (places.put(Names.choose("part", sides[0], List.of(Part.values())), sides[1].strip()) != null) {
                throw Problem.usage("'" + sides[0].strip() + "' is placed twice.", "Give each part one place.");
            }
        }
        return new Placement(places);
    }

    public Optional<String> of(Part part) {
        return Optional.ofNullable(places.get(part));
    }

    @Override
    public String toString() {
        return places.entrySet().stream()
                .map(place -> place.getKey() + "=" + place.getValue())
                .collect(joining(","));
    }
}
