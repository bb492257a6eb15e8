package dvdstore.report.format.internal;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code testBed} of {@code sweep.json}: each machine or database once for every way in which the runs found it. */
public record StudyTestBed(@JsonValue List<Variant> variants) {
    public static final StudyTestBed NONE = new StudyTestBed(List.of());

    /**
     * A {@link TestBed.Entry}, as the first of its runs has it.
     *
     * @param runs those that found it so; null if all did that had it
     */
    public record Variant(
            String kind,
            String name,
            Map<String, @Nullable Object> facts,
            @Nullable Map<String, String> settings,
            Map<String, @Nullable Object> state,
            @Nullable List<String> runs) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public StudyTestBed {}

    /** @param runs by their names */
    public static StudyTestBed of(Map<String, TestBed> runs) {
        Map<List<String>, Map<List<?>, Map<String, TestBed.Entry>>> found = new LinkedHashMap<>();
        runs.forEach((run, testBed) -> {
            for (TestBed.Entry entry : testBed.entries()) {
                found.computeIfAbsent(List.of(entry.kind(), entry.name()), key -> new LinkedHashMap<>())
                        .computeIfAbsent(likeness(entry), key -> new LinkedHashMap<>())
                        .put(run, entry);
            }
        });
        List<Variant> variants = new ArrayList<>();
        for (var ways : found.values()) {
            for (Map<String, TestBed.Entry> byRun : ways.values()) {
                TestBed.Entry one = byRun.values().iterator().next();
                List<String> only = ways.size() == 1 ? null : List.copyOf(byRun.keySet());
                variants.add(new Variant(one.kind(), one.name(), one.facts(), one.settings(), one.state(), only));
            }
        }
        return new StudyTestBed(variants);
    }

    private static List<?> likeness(TestBed.Entry entry) {
        Map<String, String> facts = new HashMap<>();
        entry.facts().forEach((key, value) -> facts.put(key, value == null ? "" : TestBedText.value(key, value)));
        return Arrays.asList(facts, entry.settings());
    }
}
