package dvdstore.store.original.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.store.Session;
import dvdstore.store.SqlScript;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A routine as the server's catalogue declares it.
 *
 * @param kind {@code FUNCTION} or {@code PROCEDURE}
 * @param givesCursors whether its rows are cursors, which last only as long as a transaction
 */
record Signature(String name, String kind, boolean givesCursors, List<Parameter> parameters) {
    private static final Pattern TAKES_TEXT =
            Pattern.compile("(.*name|password|address\\d|city|state|country|email|phone"
                    + "|creditcard|creditcardexpiration|gender|actor|title|review_summary|review_text)_in");

    /** Name and type are in lower case. */
    record Parameter(String name, String type, boolean isOut) {
        boolean isText() {
            return type.contains("char") || type.contains("text");
        }
    }

    /** Every routine of the database. */
    static List<Signature> read(Session session) {
        Map<String, Signature> byId = new LinkedHashMap<>();
        session.list(
                SqlScript.read(session.engine(), "original").step("routines").sql(), row -> {
                    String id = row.getString(1);
                    Signature fresh = new Signature(
                            row.getString(2),
                            requireNonNullElse(row.getString(3), ""),
                            "refcursor".equals(row.getString(4)),
                            new ArrayList<>());
                    Signature routine = byId.computeIfAbsent(id, key -> fresh);
                    String name = requireNonNullElse(row.getString(5), "unnamed");
                    String type = row.getString(6);
                    if (type != null) {
                        routine.parameters.add(new Parameter(
                                name.replace("@", "").toLowerCase(Locale.ROOT),
                                type.toLowerCase(Locale.ROOT),
                                !"IN".equals(row.getString(7))));
                    }
                    return routine;
                });
        return List.copyOf(byId.values());
    }

    boolean has(String parameter) {
        return parameters.stream().anyMatch(own -> !own.isOut && own.name.equals(parameter));
    }

    /** How it departs from DVD Store's routine, each as the rest of a sentence about it. */
    List<String> differences(Routine expected, Convention convention) {
        List<String> differences = new ArrayList<>();
        List<String> absent =
                expected.required().stream().filter(name -> !has(name)).toList();
        if (!absent.isEmpty()) {
            differences.add("lacks " + String.join(", ", absent));
        }
        boolean idIsDue = convention.idsAreParameters() && expected.givesId();
        for (Parameter own : parameters) {
            if (own.isOut && idIsDue) {
                idIsDue = false;
            } else if (own.isOut
                    || !(expected.required().contains(own.name)
                            || expected.optional().contains(own.name))) {
                differences.add("has the unknown parameter " + own.name);
            } else if (own.isText() != TAKES_TEXT.matcher(own.name).matches() && !own.name.equals("zip_in")) {
                // A zip code is text on PostgreSQL, and a number elsewhere.
                differences.add("takes " + own.name + " as " + own.type);
            }
        }
        if (idIsDue) {
            differences.add("lacks the OUT parameter for its id");
        }
        return differences;
    }
}
