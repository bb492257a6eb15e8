package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.analysis.internal.Comparisons;
import dvdstore.report.analysis.internal.LabChanges;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.analysis.internal.SweepWarnings;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Excerpt;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.view.internal.Analyses;
import dvdstore.report.view.internal.RunPage;
import dvdstore.report.view.internal.Sentences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestBedReportTest {
    private static final Map<String, String> TUNED = Map.of("autovacuum", "off", "commit_delay", "5000");

    @TempDir
    Path dir;

    private int runs;

    @Test
    void whatDiffersOnFortyTargetsIsOneLine() throws IOException {
        assertThat(compare(run(40, n -> database("vm" + n, Map.of())), run(40, n -> database("vm" + n, TUNED))))
                .containsExactly(
                        "a and b differ in the database of vm0, vm1, vm2 and 37 more: autovacuum (default and off), commit_delay (default and 5000).");
    }

    @Test
    void acrossEnginesAndHostsNoSettingIsCompared() throws IOException {
        ResultFolder other =
                run(2, n -> database("other" + n, Map.of("sync_binlog", "0")).with(TestBed.ENGINE, "mysql"));
        assertThat(compare(run(2, n -> database("vm" + n, TUNED)), other))
                .containsExactly("a and b differ in the database of other0, other1: engine (postgresql and mysql).");
    }

    @Test
    void whatIsUnknownOrChangesByItselfIsNoDifference() throws IOException {
        TestBed.Entry known =
                database("vm", TUNED).with(TestBed.MEMORY, 8L << 30).withState(TestBed.BYTES_ON_DISK, 5);
        for (TestBed.Entry other : List.of(
                known.withSettings(null).with(TestBed.MEMORY, null),
                known.withSettings(Map.of()).withState(TestBed.UNREAD_SETTINGS, "denied"),
                known.with(TestBed.MEMORY, (8L << 30) + 4_096).withState(TestBed.BYTES_ON_DISK, 900))) {
            assertThat(compare(run(1, n -> known), run(1, n -> other))).isEmpty();
        }
    }

    @Test
    void alikeTargetsShareARowAndAnOddOneIsMarked() throws IOException {
        ResultFolder run = run(
                8,
                n -> database("vm" + n, n == 3 ? TUNED : Map.of("commit_delay", "5000"))
                        .withState(TestBed.BYTES_ON_DISK, (10L + n) << 30));
        assertThat(RunPage.of(Analyses.ofRun(run), "").sections())
                .filteredOn(section -> section.title().equals("Test bed"))
                .flatExtracting(section -> section.tables().get(0).printed().rows())
                .extracting(row -> String.join("|", row.subList(1, row.size())))
                .containsExactly(
                        "8 names|vm0, vm1, vm2, vm3, vm4, vm5, vm6, vm7|",
                        "size on disk|10 GiB to 17 GiB|",
                        "autovacuum|off|≠ vm3",
                        "autovacuum|default|≠ all others",
                        "commit_delay|5000|");
    }

    @Test
    void aStudyWarnsOfAChangeThatNoLabelExplains() throws IOException {
        Map<String, RunSummary> small = new LinkedHashMap<>();
        Map<String, RunSummary> large = new LinkedHashMap<>();
        List<MeasuredPoint> points = List.of(
                new MeasuredPoint(Map.of("label.memory", "4"), "4", 4, false, small, false),
                new MeasuredPoint(Map.of("label.memory", "8"), "8", 4, false, large, false));
        small.put("small-1", summary("4", Map.of("shared_buffers", "1GB")));
        large.put("large-1", summary("8", Map.of("shared_buffers", "2GB")));
        small.put("small-2", summary("4", Map.of("shared_buffers", "1GB")));
        assertThat(labChanges(points)).isEmpty();
        assertThat(LabChanges.testBed(points).variants())
                .extracting(variant -> variant.runs())
                .containsExactly(List.of("small-1", "small-2"), List.of("large-1"));

        large.put("large-2", summary("8", Map.of("shared_buffers", "2GB", "fsync", "off")));
        small.put("small-3", summary("4", Map.of("shared_buffers", "1GB", "fsync", "off")));
        assertThat(labChanges(points)).singleElement().satisfies(warning -> {
            assertThat(warning.subject()).containsValue("large-2");
            assertThat(warning.figures())
                    .containsEntry("baseline", "large-1")
                    .containsEntry("values", List.of(Kind.TEST_BED_VALUE.of("fsync", "default", "off")));
        });
    }

    @Test
    void aPartOfARunKeepsItAndAFolderWithoutOneGivesWhatItCan() throws IOException {
        ResultFolder run = run(1, n -> database("a", TUNED));
        assertThat(TestBed.FILE.read(
                        Excerpt.write(RawRun.read(run), new Window(0, 2), dir.resolve("part"), Sentences.ENGLISH)))
                .isEqualTo(TestBed.FILE.read(run));
        Files.delete(run.path().resolve(TestBed.FILE.name()));
        TestBed old = RawRun.read(run).testBed();
        assertThat(old.find(TestBed.DRIVER, "driver").orElseThrow().facts())
                .containsEntry(TestBed.DS, "1")
                .containsEntry(TestBed.CPU_MODEL, null);
        TestBed.Entry database = old.find(TestBed.DATABASE, "a").orElseThrow();
        assertThat(database.facts()).containsEntry("storeSize", "1MB").containsEntry(TestBed.VERSION, null);
        assertThat(database.settings()).isNull();
    }

    private static List<Finding> labChanges(List<MeasuredPoint> points) {
        return SweepWarnings.of(List.of(), points).stream()
                .filter(warning -> warning.kind() == Kind.LAB_CHANGED)
                .toList();
    }

    private RunSummary summary(String memory, Map<String, String> settings) throws IOException {
        return Analyses.ofRun(run(Map.of("memory", memory), List.of(database("vm", settings))))
                .summary();
    }

    private static List<String> compare(ResultFolder one, ResultFolder other) throws IOException {
        return Sentences.ENGLISH.each(Comparisons.of(
                        List.of(
                                Analyses.toCompare("a", one, Analyses::ofRun),
                                Analyses.toCompare("b", other, Analyses::ofRun)),
                        Sentences.ENGLISH)
                .warnings());
    }

    private static TestBed.Entry database(String name, Map<String, String> settings) {
        return TestBed.Entry.of(TestBed.DATABASE, name)
                .with(TestBed.ENGINE, "postgresql")
                .withSettings(settings);
    }

    private ResultFolder run(int databases, IntFunction<TestBed.Entry> each) throws IOException {
        return run(Map.of(), IntStream.range(0, databases).mapToObj(each).toList());
    }

    private ResultFolder run(Map<String, String> labels, List<TestBed.Entry> entries) throws IOException {
        MadeUpRun run = new MadeUpRun(second -> 10);
        run.labels = labels;
        run.start = MadeUpRun.START.plusSeconds(60L * ++runs);
        ResultFolder folder = run.write(dir.resolve("run" + runs), 3);
        TestBed.FILE.save(folder, entries);
        return folder;
    }
}
