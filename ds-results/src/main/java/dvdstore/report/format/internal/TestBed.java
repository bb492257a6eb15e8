package dvdstore.report.format.internal;

import com.fasterxml.jackson.annotation.JsonValue;
import dvdstore.report.Resources;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.io.internal.JsonList;
import dvdstore.store.internal.Schemas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code test-bed.json}: the machines and databases of a run, as they were at its start. */
public record TestBed(@JsonValue List<Entry> entries) {
    public static final JsonList<Entry> FILE = new JsonList<>("test-bed.json", Entry[].class);

    public static final TestBed NONE = new TestBed(List.of());

    public static final String DRIVER = "driver";
    public static final String MACHINE = "machine";
    public static final String DATABASE = "database";
    public static final String VM = "vm";
    public static final String HOST = "host";
    public static final String USER = "user";

    public static final String CPU_MODEL = "cpuModel";
    public static final String CORES = "cores";
    public static final String MEMORY = "memoryBytes";
    public static final String OS = "os";
    public static final String OS_VERSION = "osVersion";
    public static final String JAVA = "java";
    public static final String DS = "ds";
    public static final String ENGINE = "engine";
    public static final String VERSION = "version";
    public static final String BYTES_ON_DISK = "onDiskBytes";

    /** The state that says which of an entry's settings could not be read, and why. */
    public static final String UNREAD_SETTINGS = "settingsNotRead";

    private static final Pattern OS_AND_CORES = Pattern.compile("(.*), (\\d{1,9}) cores");

    /**
     * One machine, database or the like. A value is a text, a number, or null if it is not known. The keys of facts and
     * state are in camel case, and a report spells them out; one that ends in {@code Bytes} is shown as a size.
     *
     * @param name tells it from the others of its kind, and is the same in every run of a study
     * @param facts how it is built
     * @param settings under the names that their owner gives them. One that is missing is at its default.
     * @param state what changes by itself, such as a VM's host: it is shown, but is no change of the lab
     */
    public record Entry(
            String kind,
            String name,
            Map<String, @Nullable Object> facts,
            @Nullable Map<String, String> settings,
            Map<String, @Nullable Object> state) {

        public static Entry of(String kind, String name) {
            return new Entry(kind, name, Map.of(), null, Map.of());
        }

        public Entry with(String fact, @Nullable Object value) {
            return new Entry(kind, name, plus(facts, fact, value), settings, state);
        }

        public Entry withState(String key, @Nullable Object value) {
            return new Entry(kind, name, facts, settings, plus(state, key, value));
        }

        public Entry withSettings(@Nullable Map<String, String> all) {
            return new Entry(kind, name, facts, all, state);
        }

        public Entry named(String other) {
            return new Entry(kind, other, facts, settings, state);
        }

        private static Map<String, @Nullable Object> plus(
                Map<String, @Nullable Object> values, String key, @Nullable Object value) {
            Map<String, @Nullable Object> more = new LinkedHashMap<>(values);
            more.put(key, value);
            return more;
        }
    }

    /** With the facts of any machine, none of them known yet. */
    public static Entry machine(String kind, String name) {
        Entry entry = Entry.of(kind, name);
        for (String fact : List.of(CPU_MODEL, CORES, MEMORY, OS, OS_VERSION)) {
            entry = entry.with(fact, null);
        }
        return entry;
    }

    /** With what {@code run.json} has of a target's database. */
    public static Entry database(String target, RunInfo.Server server, Map<String, Object> manifest) {
        boolean told = !server.equals(RunInfo.Server.UNKNOWN);
        String schema = Schemas.of(manifest);
        return Entry.of(DATABASE, target)
                .with(ENGINE, told ? server.engine() : null)
                .with(VERSION, told ? server.version() : null)
                .with("storeSize", manifest.get("size"))
                .with("stores", manifest.get("stores"))
                .with("schema", schema.equals(Schemas.UNKNOWN) ? null : schema)
                .withState(BYTES_ON_DISK, null);
    }

    /** For the folder of a release that saved none, as much as its other files tell. */
    public static TestBed read(ResultFolder folder, RunInfo info) throws IOException {
        TestBed saved = new TestBed(FILE.read(folder));
        if (!saved.entries.isEmpty()) {
            return saved;
        }
        Matcher os = OS_AND_CORES.matcher(info.versions().getOrDefault(OS, ""));
        Entry driver = machine(DRIVER, DRIVER)
                .with(JAVA, info.versions().get(JAVA))
                .with(DS, info.versions().get(DS));
        List<Entry> entries = new ArrayList<>(List.of(
                os.matches() ? driver.with(OS, os.group(1)).with(CORES, Integer.valueOf(os.group(2))) : driver));
        info.targets().forEach(target -> entries.add(database(target.name(), target.database(), target.manifest())));
        MonitorInfo.FILE.read(folder).stream()
                .filter(monitor -> monitor.kind().equals(Resources.HOST))
                .forEach(monitor -> entries.add(machine(MACHINE, monitor.name())));
        return new TestBed(entries);
    }

    /** For a merge or an excerpt. */
    static void copy(List<ResultFolder> from, ResultFolder to) throws IOException {
        List<Entry> all = new ArrayList<>();
        for (ResultFolder folder : from) {
            all.addAll(FILE.read(folder));
        }
        FILE.save(to, NONE.plus(all).entries);
    }

    /** Of entries with the same kind and name, the first is kept. */
    public TestBed plus(Collection<Entry> more) {
        Map<List<String>, Entry> all = new LinkedHashMap<>();
        Stream.concat(entries.stream(), more.stream())
                .forEach(entry -> all.putIfAbsent(List.of(entry.kind, entry.name), entry));
        return new TestBed(new ArrayList<>(all.values()));
    }

    public Optional<Entry> find(String kind, String name) {
        return entries.stream()
                .filter(entry -> entry.kind.equals(kind) && entry.name.equals(name))
                .findFirst();
    }
}
