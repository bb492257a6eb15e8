package dvdstore.report.analysis.internal;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.StudyTestBed;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.format.internal.TestBedDifferences;
import dvdstore.report.format.internal.TestBedDifferences.Side;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the test bed changed between two results, or between the runs of a study. A study's commands may rebuild the lab for each value of a label, so
 * only runs with the same labels must agree; the drivers must in all.
 */
public final class LabChanges {
    /** The factors that lead to another database under the same name. */
    private static final Set<String> ADDRESSES = Set.of("target", "db", "user");

    private record Made(String name, Object lab, RunSummary run) {}

    private LabChanges() {}

    public static StudyTestBed testBed(List<MeasuredPoint> measured) {
        Map<String, TestBed> byRun = new LinkedHashMap<>();
        inOrder(measured).forEach(made -> byRun.put(made.name, made.run.testBed()));
        return StudyTestBed.of(byRun);
    }

    /** Between two results: at the points that both have, in the first and in the last run. */
    static List<Finding> between(Compared first, Compared second) {
        TestBedDifferences differences = new TestBedDifferences();
        first.points().forEach((key, point) -> {
            List<RunAnalysis> ours = point.runs();
            second.match(first, key).map(Compared.Point::runs).ifPresent(theirs -> {
                differences.addPaired(side(ours.get(0)), side(theirs.get(0)));
                differences.addPaired(side(ours.get(ours.size() - 1)), side(theirs.get(theirs.size() - 1)));
            });
        });
        return differences.findings(Kind.TEST_BED_DIFFERS, first.name()).stream()
                .map(finding -> finding.about(Finding.Scope.RESULT, second.name()))
                .toList();
    }

    private static Side side(RunAnalysis run) {
        return new Side(run.raw().testBed(), run.result().targets());
    }

    /** Of each point's first run, under the names of the results. */
    public static StudyTestBed testBedOf(List<Compared> sides) {
        Map<String, TestBed> byRun = new LinkedHashMap<>();
        for (Compared side : sides) {
            for (Compared.Point point : side.points().values()) {
                String name = side.name() + (side.points().size() > 1 ? " (" + point.label() + ")" : "");
                byRun.put(name, point.runs().get(0).raw().testBed());
            }
        }
        return StudyTestBed.of(byRun);
    }

    /** Each change once, under the first run that had it. */
    static List<Finding> warnings(List<MeasuredPoint> measured) {
        Map<List<Object>, Made> lastSeen = new HashMap<>();
        Map<Object, Finding> warnings = new LinkedHashMap<>();
        for (Made made : inOrder(measured)) {
            Map<String, Made> earlier = new LinkedHashMap<>();
            Map<String, List<TestBed.Entry>> entries = new HashMap<>();
            for (TestBed.Entry entry : made.run.testBed().entries()) {
                Object lab = entry.kind().equals(TestBed.DRIVER) ? "" : made.lab;
                Made before = lastSeen.put(List.of(lab, entry.kind(), entry.name()), made);
                if (before != null) {
                    earlier.put(before.name, before);
                    entries.computeIfAbsent(before.name, name -> new ArrayList<>())
                            .add(entry);
                }
            }
            earlier.forEach((name, before) -> {
                TestBedDifferences differences = new TestBedDifferences();
                TestBed shared = new TestBed(entries.getOrDefault(name, List.of()));
                differences.addSameNamed(
                        new Side(before.run.testBed(), before.run.result().targets()),
                        new Side(shared, made.run.result().targets()));
                for (Finding change : differences.findings(Kind.LAB_CHANGED, name)) {
                    warnings.putIfAbsent(change.with("baseline", null), change.about(Finding.Scope.RUN, made.name));
                }
            });
        }
        return List.copyOf(warnings.values());
    }

    private static List<Made> inOrder(List<MeasuredPoint> measured) {
        List<Made> all = new ArrayList<>();
        for (MeasuredPoint point : measured) {
            Map<String, String> addresses = new HashMap<>(point.values());
            addresses.keySet().retainAll(ADDRESSES);
            point.runs()
                    .forEach((name, run) ->
                            all.add(new Made(name, List.of(run.result().labels(), addresses), run)));
        }
        all.sort(Comparator.comparing(made -> made.run.result().start()));
        return all;
    }
}
