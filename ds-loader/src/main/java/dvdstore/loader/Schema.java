package dvdstore.loader;

import dvdstore.store.Engine;
import dvdstore.store.Manifest;
import dvdstore.store.SqlScript;
import dvdstore.store.Table;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The SQL of {@code schema/}, made specific to one design: its stores, workload and placement. */
public final class Schema {
    private static final Pattern MARKER = Pattern.compile(" ?/\\*([a-z-]+)\\*/");

    /** The files of a load, in order. The rows go in behind {@link #TABLES}. */
    public enum Part {
        CONTROL,
        TABLES,
        KEYS,
        FOREIGN_KEYS,
        ROUTINES,
        FINISH;

        String file() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Engine engine;
    private final Design design;
    private final Dialect dialect;
    private final int revision;

    /** As a new load makes it. */
    public Schema(Engine engine, Design design) {
        this(engine, design, Manifest.REVISION);
    }

    Schema(Engine engine, Design design, int revision) {
        this.revision = revision;
        this.engine = engine;
        this.design = design;
        this.dialect = Dialect.of(engine);
    }

    public List<SqlScript.Step> steps(Part part) {
        if (part == Part.CONTROL) {
            return SqlScript.read(engine, part.file()).steps();
        }
        return design.storeNumbers()
                .boxed()
                .flatMap(store -> steps(part, store).stream())
                .toList();
    }

    /** The steps in groups that can run side by side: one for each table of each store. */
    public Map<String, List<SqlScript.Step>> stepsByTable(Part part) {
        return steps(part).stream()
                .collect(Collectors.groupingBy(
                        step -> step.name().replaceFirst("(?<=\\d)_.*", ""), LinkedHashMap::new, Collectors.toList()));
    }

    /** The names of all that a finished store has. */
    Set<String> objects(int store) {
        Set<String> names = new TreeSet<>();
        for (Part part : EnumSet.complementOf(EnumSet.of(Part.CONTROL))) {
            steps(part, store).stream().filter(SqlScript.Step::creates).forEach(step -> names.add(step.name()));
        }
        design.workload().tables().stream()
                .filter(Table::hasPrimaryKey)
                .forEach(table -> names.add(table.in(store) + "_pk"));
        return names;
    }

    /** All the SQL of a load, for the engine's own client. */
    public String script() {
        Findings findings = new Findings();
        dialect.refuse(design, findings);
        findings.throwIfAny(true);
        StringJoiner script = new StringJoiner("\n\n", "", "\n");
        dialect.storage(design).values().forEach(script::add);
        for (Part part : Part.values()) {
            SqlScript file = SqlScript.read(engine, part.file());
            script.add(file.opening());
            steps(part).forEach(step -> script.add(step.text()));
            if (!file.closing().isEmpty()) {
                script.add(file.closing());
            }
            if (part == Part.TABLES) {
                script.add("-- The rows are loaded here.");
            }
        }
        return script.toString();
    }

    /** The table that a step is named after. */
    public static Optional<Table> tableOf(String stepName) {
        String start = stepName.replaceFirst("\\d.*", "");
        return Stream.of(Table.values())
                .filter(table -> table.toString().equals(start))
                .findFirst();
    }

    private List<SqlScript.Step> steps(Part part, int store) {
        Map<String, String> clauses = dialect.placementClauses(design.placement());
        Set<String> features = Set.of(
                "",
                design.workload().toString(),
                design.fullText() ? "full-text" : "no-full-text",
                "revision-" + revision);
        return SqlScript.read(engine, part.file()).steps().stream()
                .filter(step -> features.contains(step.feature()))
                .filter(step -> tableOf(step.name())
                        .map(table -> design.workload().includes(table.workload()))
                        .orElse(true))
                .map(step -> new SqlScript.Step(
                        SqlScript.renumber(step.name(), store),
                        step.creates(),
                        step.feature(),
                        MARKER.matcher(SqlScript.renumber(step.text(), store))
                                .replaceAll(
                                        marker -> Matcher.quoteReplacement(clauses.getOrDefault(marker.group(1), "")))))
                .toList();
    }
}
