package dvdstore.report.format.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Result;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What differs between the test beds of runs. What one of them does not know is no difference. Not thread-safe. */
public final class TestBedDifferences {
    private static final int MOST_NAMES = 3;
    private static final int MOST_VALUES = 10;

    /** A comparison and a study each have a warning of their own for other data. */
    private static final Set<String> OF_THE_DATA = Set.of("storeSize", "stores", "schema");

    /** A run's test bed, and its targets, whose main settings are known also where they are at their default. */
    public record Side(TestBed testBed, List<Result.Target> targets) {
        private Map<String, String> mainSettings(TestBed.Entry entry) {
            return targets.stream()
                    .filter(target -> entry.kind().equals(TestBed.DATABASE)
                            && target.name().equals(entry.name()))
                    .map(target -> target.database().settings())
                    .findFirst()
                    .orElse(Map.of());
        }

        private List<TestBed.Entry> of(String kind) {
            return testBed.entries().stream()
                    .filter(entry -> entry.kind().equals(kind))
                    .toList();
        }
    }

    private record Difference(String kind, String name, String one, String other) {}

    private final Map<Difference, Set<String>> namesByDifference = new LinkedHashMap<>();

    /** For two results. Those of a kind are paired by name, or by place if they were moved and so share none. */
    public void addPaired(Side one, Side other) {
        addSameNamed(one, other);
        Stream<String> kinds = one.testBed.entries().stream().map(TestBed.Entry::kind);
        for (String kind : kinds.distinct().toList()) {
            List<TestBed.Entry> ours = one.of(kind);
            List<TestBed.Entry> theirs = other.of(kind);
            if (ours.stream()
                    .allMatch(entry -> other.testBed.find(kind, entry.name()).isEmpty())) {
                for (int place = 0; place < Math.min(ours.size(), theirs.size()); place++) {
                    add(one, ours.get(place), other, theirs.get(place));
                }
            }
            if (kind.equals(TestBed.DRIVER) && !theirs.isEmpty()) {
                add(theirs.get(0), "machines", Integer.toString(ours.size()), Integer.toString(theirs.size()));
            }
        }
    }

    public void addSameNamed(Side one, Side other) {
        for (TestBed.Entry ours : one.testBed.entries()) {
            other.testBed.find(ours.kind(), ours.name()).ifPresent(theirs -> add(one, ours, other, theirs));
        }
    }

    /**
     * One finding for all machines or databases that differ in the same way.
     *
     * @param as has the figures of {@link Kind#TEST_BED_DIFFERS}
     */
    public List<Finding> findings(Kind as, String baseline) {
        Map<Map.Entry<String, Set<String>>, List<Finding>> values = new LinkedHashMap<>();
        namesByDifference.forEach((difference, names) -> values.computeIfAbsent(
                        Map.entry(difference.kind, names), key -> new ArrayList<>())
                .add(Kind.TEST_BED_VALUE.of(difference.name, difference.one, difference.other)));
        List<Finding> found = new ArrayList<>();
        values.forEach((part, all) -> {
            Set<String> names = part.getValue();
            List<?> named = first(names, MOST_NAMES);
            List<?> shown = first(all, MOST_VALUES);
            found.add(as.of(part.getKey(), named, rest(names, MOST_NAMES), shown, rest(all, MOST_VALUES), baseline));
        });
        return found;
    }

    private static List<?> first(Collection<?> all, int most) {
        return all.stream().limit(most).toList();
    }

    private static @Nullable Integer rest(Collection<?> all, int most) {
        return all.size() > most ? Integer.valueOf(all.size() - most) : null;
    }

    private void add(Side one, TestBed.Entry ours, Side other, TestBed.Entry theirs) {
        ours.facts().keySet().stream()
                .filter(key -> !ours.kind().equals(TestBed.DATABASE) || !OF_THE_DATA.contains(key))
                .forEach(key -> add(theirs, TestBedText.name(ours.kind(), key), fact(ours, key), fact(theirs, key)));
        // Two engines share next to no settings, and the engine says all of that.
        if (!Objects.equals(ours.facts().get(TestBed.ENGINE), theirs.facts().get(TestBed.ENGINE))) {
            return;
        }
        Map<String, String> left = settings(one, ours);
        Map<String, String> right = settings(other, theirs);
        Object unread = ours.state().get(TestBed.UNREAD_SETTINGS);
        boolean sawTheSame = ours.settings() != null
                && theirs.settings() != null
                && Objects.equals(unread, theirs.state().get(TestBed.UNREAD_SETTINGS));
        String unlisted = sawTheSame ? TestBedText.DEFAULT : null;
        Set<String> names = new TreeSet<>(left.keySet());
        names.addAll(right.keySet());
        names.removeIf(name -> name.startsWith(Conditions.OF_WEB_TIER));
        names.forEach(name -> add(theirs, name, left.getOrDefault(name, unlisted), right.getOrDefault(name, unlisted)));
    }

    private static @Nullable String fact(TestBed.Entry entry, String key) {
        Object value = entry.facts().get(key);
        return value == null ? null : TestBedText.value(key, value);
    }

    private static Map<String, String> settings(Side side, TestBed.Entry entry) {
        Map<String, String> all = new LinkedHashMap<>(requireNonNullElse(entry.settings(), Map.of()));
        all.putAll(side.mainSettings(entry));
        all.replaceAll((name, value) -> TestBedText.setting(value));
        return all;
    }

    private void add(TestBed.Entry of, String name, @Nullable String one, @Nullable String other) {
        if (one != null && other != null && !one.equals(other)) {
            namesByDifference
                    .computeIfAbsent(new Difference(of.kind(), name, one, other), key -> new LinkedHashSet<>())
                    .add(of.name());
        }
    }
}
