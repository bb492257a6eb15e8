package dvdstore.loader;

import dvdstore.store.Engine;
import dvdstore.store.Manifest;
import dvdstore.store.SqlScript;
import dvdstore.store.Table;
import java.util.EnumSet;
import java.util.HashSet;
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
        ROUTINES,
        FINISH,
        /** After the statistics. Without them, PostgreSQL may scan a whole table for each row that it validates. */
        FOREIGN_KEYS;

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
        return part == Part.CONTROL ? SqlScript.read(engine, part.file()).steps() : ofAllStores(part.file());
    }

    /** The steps in groups that can run side by side: one for each table of each store. */
    public Map<String, List<SqlScript.Step>> stepsByTable(Part part) {
        return steps(part).stream()
                .collect(Collectors.groupingBy(Schema::subjectOf, LinkedHashMap::new, Collectors.toList()));
    }

    /** The names of all that a finished store has. */
    Set<String> objects(int store) {
        Set<String> names = new TreeSet<>();
        for (Part part : EnumSet.complementOf(EnumSet.of(Part.CONTROL))) {
            steps(part.file(), store).stream().filter(SqlScript.Step::creates).forEach(step -> names.add(step.name()));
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

    /** The steps that remove what the latest revision has in another form, each named after what it removes. */
    List<SqlScript.Step> outdated() {
        return ofAllStores("upgrade");
    }

    private List<SqlScript.Step> ofAllStores(String file) {
        return design.storeNumbers()
                .boxed()
                .flatMap(store -> steps(file, store).stream())
                .toList();
    }

    /** Such as {@code orders7} for {@code orders7_pk}. */
    static String subjectOf(SqlScript.Step step) {
        return step.name().replaceFirst("(?<=\\d)_.*", "");
    }

    private List<SqlScript.Step> steps(String file, int store) {
        Map<String, String> clauses = dialect.placementClauses(design.placement());
        Set<String> features = new HashSet<>(
                List.of("", design.workload().toString(), design.fullText() ? "full-text" : "no-full-text"));
        for (int later = 2; later <= Manifest.REVISION; later++) {
            features.add((revision < later ? "before" : "since") + "-revision-" + later);
        }
        return SqlScript.read(engine, file).steps().stream()
                .filter(step -> features.containsAll(List.of(step.feature().split(" ", -1))))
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
