package dvdstore.store.original.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dvdstore.store.Limits;
import dvdstore.store.Manifest;
import dvdstore.store.Problem;
import dvdstore.store.Session;
import dvdstore.store.Table;
import dvdstore.store.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables and routines of a database that DVD Store built, from the server's catalogue. Immutable. */
public final class OriginalDatabase {
    /** What makes a store one of DVD Store's. Any other table that is missing is reported as such. */
    private static final List<Table> MARKS = List.of(Table.CUSTOMERS, Table.PRODUCTS, Table.CUST_HIST);

    /** DVD Store creates these too, and no driver calls them. */
    private static final List<String> UNCALLED = List.of("browse_by_category_for_membertype", "restock_order");

    private static final Pattern TABLE_OF_STORE_ONE =
            Pattern.compile(Stream.of(Table.values()).map(Table::toString).collect(joining("|", "\\b(", ")1\\b")));

    private final Version version;
    private final Convention convention;
    private final int stores;

    /** As they are spelled, by their names in lower case: MySQL on Linux tells {@code ORDERS1} from {@code orders1}. */
    private final Map<String, String> objects;

    private final Map<String, List<Signature>> routines;

    private OriginalDatabase(
            Version version, Convention convention, Map<String, String> objects, List<Signature> routines) {
        this.version = version;
        this.convention = convention;
        this.objects = objects;
        this.routines = routines.stream().collect(groupingBy(routine -> lower(routine.name())));
        this.stores = !version.isNumbered()
                ? 1
                : (int) IntStream.rangeClosed(1, Limits.STORES)
                        .takeWhile(store -> hasMarks(objects, version.suffix(store)))
                        .count();
    }

    /** Empty if ds has loaded a store here, whatever stands beside it. */
    public static Optional<OriginalDatabase> find(Session session) {
        Optional<Convention> convention = Convention.of(session.engine());
        if (convention.isEmpty() || Manifest.read(session).isPresent()) {
            return Optional.empty();
        }
        Map<String, String> objects =
                session.objects().stream().sorted().collect(toMap(OriginalDatabase::lower, name -> name, (a, b) -> a));
        if (!hasMarks(objects, "1") && !hasMarks(objects, "")) {
            return Optional.empty();
        }
        List<Signature> routines = Signature.read(session);
        // A store of ours that has lost its manifest has the tables of 3.5.
        boolean ours = routines.stream().noneMatch(routine -> routine.has("username_in"))
                && (objects.containsKey("browse1") || objects.containsKey("ds_progress"));
        Version version = hasMarks(objects, "1")
                ? Version.V3_5
                : objects.containsKey(Table.REVIEWS.toString()) ? Version.V3 : Version.V2_1;
        return ours && version.isNumbered()
                ? Optional.empty()
                : Optional.of(new OriginalDatabase(version, convention.get(), objects, routines));
    }

    private static boolean hasMarks(Map<String, String> objects, String suffix) {
        return MARKS.stream().allMatch(table -> objects.containsKey(table + suffix));
    }

    public Version version() {
        return version;
    }

    public int stores() {
        return stores;
    }

    public String table(Table table, int store) {
        String name = table + version.suffix(store);
        return objects.getOrDefault(name, name);
    }

    /** Turns SQL for our store 1 into SQL for one of these stores. */
    public String rename(String sql, int store) {
        return TABLE_OF_STORE_ONE
                .matcher(sql)
                .replaceAll(name -> Matcher.quoteReplacement(
                        table(Table.valueOf(name.group(1).toUpperCase(Locale.ROOT)), store)));
    }

    /** The tables that exist, parents first. */
    public List<String> tables() {
        return expectedTables().filter(this::exists).toList();
    }

    public List<String> missingTables() {
        return expectedTables().filter(name -> !exists(name)).toList();
    }

    /** Each table or routine that is missing, and each routine whose parameters are not DVD Store's. */
    public List<String> faults() {
        List<String> faults = new ArrayList<>();
        missingTables().forEach(name -> faults.add(name + " is missing"));
        boolean plainSql = takesPlainSql();
        for (int store = 1; store <= stores; store++) {
            for (Routine routine : Routine.values()) {
                if (version.workload().includes(routine.workload()) && (!plainSql || routine.isAlwaysStored())) {
                    fault(routine, store).ifPresent(faults::add);
                }
            }
        }
        return faults;
    }

    /** Whether it is a MySQL database with procedures only for what its customers add, as most are. */
    public boolean takesPlainSql() {
        return convention.allowsPlainSql()
                && Stream.of(Routine.values())
                        .allMatch(routine -> routine.isAlwaysStored()
                                || signature(routine, 1).isEmpty());
    }

    public boolean takesSearchDepth() {
        return !version.workload().includes(Workload.DS3)
                || takesPlainSql()
                || signature(Routine.GET_PROD_REVIEWS_BY_TITLE, 1)
                        .filter(routine -> routine.has("search_depth_in"))
                        .isPresent();
    }

    /** Removes all that DVD Store created. PostgreSQL's functions depend on the tables, and its triggers on functions. */
    public List<String> dropStatements() {
        List<String> tables = new ArrayList<>(tables());
        Collections.reverse(tables);
        return Stream.of(
                        dropRoutines(Stream.of(Routine.values())
                                .map(Routine::toString)
                                .toList()),
                        tables.stream().map(table -> "DROP TABLE " + table),
                        dropRoutines(UNCALLED))
                .flatMap(statements -> statements)
                .toList();
    }

    public Problem refusalToReset(Session session) {
        return Problem.usage(
                session.database() + " was built by " + version + ", and cannot be reset: ds does not know what its"
                        + " stock and memberships were after the load. Nothing was changed.",
                "Restore a snapshot or a backup instead. A study can do that before each run, with --before.");
    }

    Convention convention() {
        return convention;
    }

    /** Of several with the name, the one that is most like DVD Store's. */
    Optional<Signature> signature(Routine routine, int store) {
        return routines.getOrDefault(routine + version.suffix(store), List.of()).stream()
                .min(Comparator.comparing(
                        found -> found.differences(routine, convention).size()));
    }

    private Optional<String> fault(Routine routine, int store) {
        Optional<Signature> found = signature(routine, store);
        if (found.isEmpty()) {
            return Optional.of("the routine " + routine + version.suffix(store) + " is missing");
        }
        List<String> differences = found.get().differences(routine, convention);
        return differences.isEmpty()
                ? Optional.empty()
                : Optional.of("the routine " + found.get().name() + " " + String.join(" and ", differences));
    }

    private Stream<String> dropRoutines(List<String> names) {
        return IntStream.rangeClosed(1, stores)
                .boxed()
                .flatMap(store -> names.stream().map(name -> name + version.suffix(store)))
                .flatMap(name -> routines.getOrDefault(name, List.of()).stream())
                .map(routine -> "DROP " + routine.kind() + " " + routine.name());
    }

    private Stream<String> expectedTables() {
        return IntStream.rangeClosed(1, stores)
                .boxed()
                .flatMap(store -> version.workload().tables().stream().map(table -> table(table, store)));
    }

    private boolean exists(String name) {
        return objects.containsKey(lower(name));
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
