package dvdstore.report.view.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dvdstore.report.format.internal.StudyTestBed;
import dvdstore.report.format.internal.StudyTestBed.Variant;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.format.internal.TestBedText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The test bed as one table, so that one click copies a paper's appendix. What is alike has one row. */
final class TestBedSection {
    private static final String ABOUT =
            "As each run found it at its start. Of a database's settings, those that differ from its engine's default are listed, and *** hides one that may hold a secret.";
    private static final String UNKNOWN = "unknown";
    private static final List<String> KINDS =
            List.of(TestBed.USER, TestBed.HOST, TestBed.VM, TestBed.MACHINE, TestBed.DATABASE, TestBed.DRIVER);
    private static final Map<String, String> PARTS =
            Map.of(TestBed.USER, "lab", TestBed.VM, "VM", TestBed.MACHINE, "monitored machine");

    /** The commonest value is said to be that of "the others" if more than so many have it. */
    private static final int MOST_NAMED = 4;

    /** @param where empty if it holds for all */
    private record Line(String part, String item, String value, String where, boolean differs) {}

    private final String part;
    private final List<Variant> all;
    private final List<Line> lines = new ArrayList<>();

    private TestBedSection(String part, List<Variant> all) {
        this.part = part;
        this.all = all;
    }

    static Section of(TestBed run) {
        return of(StudyTestBed.of(Map.of("", run)));
    }

    static Section of(StudyTestBed study) {
        Map<String, List<Variant>> parts = study.variants().stream()
                .sorted(Comparator.comparingInt(variant -> KINDS.indexOf(variant.kind())))
                .collect(groupingBy(TestBedSection::part, LinkedHashMap::new, toList()));
        List<Line> lines = new ArrayList<>();
        parts.forEach((part, variants) -> lines.addAll(new TestBedSection(part, variants).lines()));
        Table<Line> table = new Table<>("", lines)
                .text("part", Line::part)
                .text("item", Line::item)
                .text("value", Line::value);
        if (lines.stream().anyMatch(line -> !line.where.isEmpty())) {
            table.text("only for", line -> (line.differs ? "≠ " : "") + line.where);
        }
        String marks = lines.stream().anyMatch(Line::differs) ? " ≠ marks what is not the same for all." : "";
        return Section.of("Test bed", lines.isEmpty() ? "It was not recorded." : ABOUT + marks, table);
    }

    /** Each engine is a part of its own, since it has its own settings. */
    private static String part(Variant variant) {
        return variant.facts().get(TestBed.ENGINE) instanceof String engine
                        && variant.kind().equals(TestBed.DATABASE)
                ? engine + " database"
                : PARTS.getOrDefault(variant.kind(), variant.kind());
    }

    private List<Line> lines() {
        String kind = all.get(0).kind();
        List<String> names = names(all);
        if (!kind.equals(TestBed.USER) && !names.equals(List.of(TestBed.DRIVER))) {
            lines.add(new Line(
                    part, names.size() == 1 ? "name" : names.size() + " names", String.join(", ", names), "", false));
        }
        for (String key : keys(Variant::facts).toList()) {
            if (!kind.equals(TestBed.DATABASE) || !key.equals(TestBed.ENGINE)) {
                add(
                        TestBedText.name(kind, key),
                        true,
                        one -> text(key, one.facts().get(key)));
            }
        }
        keys(Variant::state).forEach(key -> addState(kind, key));
        if (kind.equals(TestBed.DATABASE) && all.stream().allMatch(one -> one.settings() == null)) {
            add("settings", false, one -> UNKNOWN);
        }
        keys(Variant::settings).sorted().forEach(name -> add(name, true, one -> setting(one.settings(), name)));
        return lines;
    }

    /** No two are of the same size, so figures are given as a range. */
    private void addState(String kind, String key) {
        List<Object> sorted = all.stream()
                .map(one -> one.state().get(key))
                .filter(Number.class::isInstance)
                .sorted(Comparator.comparingDouble(value -> ((Number) value).doubleValue()))
                .toList();
        Stream<Object> ends = sorted.isEmpty() ? Stream.of() : Stream.of(sorted.get(0), sorted.get(sorted.size() - 1));
        String range = ends.map(end -> text(key, end)).distinct().collect(joining(" to "));
        add(TestBedText.name(kind, key), false, one -> {
            Object value = one.state().get(key);
            return value instanceof Number ? range : one.state().containsKey(key) ? text(key, value) : "";
        });
    }

    private void add(String item, boolean mayDiffer, Function<Variant, String> value) {
        Map<String, List<Variant>> byValue = all.stream().collect(groupingBy(value, LinkedHashMap::new, toList()));
        boolean differs = mayDiffer && byValue.size() - (byValue.containsKey(UNKNOWN) ? 1 : 0) > 1;
        List<Map.Entry<String, List<Variant>>> rarestFirst = byValue.entrySet().stream()
                .sorted(Comparator.comparingInt(group -> group.getValue().size()))
                .toList();
        for (int place = 0; place < rarestFirst.size(); place++) {
            List<Variant> those = rarestFirst.get(place).getValue();
            boolean isRest = place == rarestFirst.size() - 1 && those.size() > MOST_NAMED && !byValue.containsKey("");
            String where = those.size() == all.size() ? "" : isRest ? "all others" : where(those);
            if (!rarestFirst.get(place).getKey().isEmpty()) {
                lines.add(new Line(part, item, rarestFirst.get(place).getKey(), where, differs));
            }
        }
    }

    /** Their names, and their runs unless those are all that had them. */
    private String where(List<Variant> those) {
        Map<List<String>, List<String>> namesByRuns = new LinkedHashMap<>();
        for (String name : names(those)) {
            List<Variant> own =
                    those.stream().filter(one -> one.name().equals(name)).toList();
            boolean always = all.stream().filter(one -> one.name().equals(name)).count() == own.size();
            Stream<String> runs =
                    own.stream().flatMap(one -> Stream.ofNullable(one.runs())).flatMap(List::stream);
            namesByRuns
                    .computeIfAbsent(always ? List.of() : runs.sorted().toList(), key -> new ArrayList<>())
                    .add(name);
        }
        StringJoiner places = new StringJoiner("; ");
        namesByRuns.forEach((runs, names) -> {
            String who = runs.isEmpty() || names.size() < names(all).size() ? String.join(", ", names) : "";
            places.add(who + (who.isEmpty() || runs.isEmpty() ? "" : " in ") + String.join(", ", runs));
        });
        return places.toString();
    }

    private Stream<String> keys(Function<Variant, @Nullable Map<String, ? extends @Nullable Object>> values) {
        return all.stream()
                .flatMap(one -> Stream.ofNullable(values.apply(one)))
                .flatMap(map -> map.keySet().stream())
                .distinct();
    }

    private static List<String> names(Collection<Variant> variants) {
        return variants.stream().map(Variant::name).distinct().toList();
    }

    private static String text(String key, @Nullable Object value) {
        return value == null ? UNKNOWN : TestBedText.value(key, value);
    }

    private static String setting(@Nullable Map<String, String> settings, String name) {
        return settings == null ? UNKNOWN : TestBedText.setting(settings.getOrDefault(name, TestBedText.DEFAULT));
    }
}
