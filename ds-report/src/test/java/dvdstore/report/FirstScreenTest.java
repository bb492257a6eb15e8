package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.Comparisons;
import dvdstore.report.analysis.internal.Headline;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.Misses;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.Question;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Findings;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.StallLog;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.Stall;
import dvdstore.report.internal.Step;
import dvdstore.report.view.RunReport;
import dvdstore.report.view.internal.Analyses;
import dvdstore.report.view.internal.ComparisonPage;
import dvdstore.report.view.internal.Sentences;
import dvdstore.report.view.internal.SweepFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first sentence and chart of each kind of report, from runs whose answers are known. */
class FirstScreenTest {
    private static final int SECONDS = 60;

    @TempDir
    Path dir;

    private final Random random = new Random(1);
    private final List<MeasuredPoint> measured = new ArrayList<>();
    private final Map<String, Object> settings = new TreeMap<>();
    private Events.Event event;
    private double stallMillis = 150;

    /** Orders a second, with the noise of seconds and that of whole runs. */
    private IntUnaryOperator orders(IntToDoubleFunction level) {
        double ofRun = 1 + 0.004 * random.nextGaussian();
        return s -> level.applyAsDouble(s) < 0
                ? -1
                : (int) Math.round(level.applyAsDouble(s) * ofRun * (1 + 0.02 * random.nextGaussian()));
    }

    /** Times whose p95 is about this. */
    private IntBinaryOperator times(double p95Millis) {
        double ofRun = 1 + 0.01 * random.nextGaussian();
        return (second, order) -> (int) (1_000 * p95Millis * ofRun * (0.24 + 0.8 * random.nextDouble()));
    }

    private ResultFolder run(String name, Consumer<MadeUpRun> make) throws IOException {
        MadeUpRun run = new MadeUpRun(s -> 0);
        run.targets.clear();
        run.micros = times(20);
        make.accept(run);
        ResultFolder folder = run.write(dir.resolve(name), SECONDS);
        if (event != null) {
            Events.add(folder, MadeUpRun.START, event);
            double start = event.end() - 1;
            double seconds = stallMillis * (1 + 0.03 * random.nextGaussian()) / 1_000;
            StallLog.append(folder, folder.info(), List.of(new Stall(0, start, start, start + seconds)));
        }
        return folder;
    }

    /** @param values such as "storage=ssd"; empty for none */
    private void point(String values, String load, int threads, Consumer<MadeUpRun> make) throws IOException {
        Map<String, String> varied = new LinkedHashMap<>();
        Stream.of(values.split(", ", -1))
                .filter(value -> !value.isEmpty())
                .map(value -> value.split("=", 2))
                .forEach(value -> varied.put("label." + value[0], value[1]));
        Map<String, RunSummary> runs = new LinkedHashMap<>();
        for (int repeat = 0; repeat < 3; repeat++) {
            String name = "run-" + measured.size() + "-" + repeat;
            runs.put(
                    name,
                    Analyses.ofRun(run(name, make.andThen(run -> run.threads = threads)))
                            .summary());
        }
        measured.add(new MeasuredPoint(varied, values + load, threads, false, runs, false));
    }

    /** @param found what the series of a sweep concludes from its best point */
    private String study(Sweep.Kind kind, Function<Sweep.Point, Finding> found) throws IOException {
        List<Sweep.Point> points = Points.of(kind, measured, Sentences.ENGLISH);
        List<Headline.Part> parts = new ArrayList<>();
        for (Map<String, String> values :
                points.stream().map(Sweep.Point::values).distinct().toList()) {
            Optional<Sweep.Point> best = points.stream()
                    .filter(point -> point.values().equals(values) && point.passed())
                    .max(Comparator.comparingDouble(point -> point.opm().median()));
            List<Finding> answer = new ArrayList<>(best.map(found).stream().toList());
            Misses.deciding(measured).ifPresent(answer::add);
            parts.add(new Headline.Part(values, answer, best));
        }
        List<Finding> answer = Headline.of(parts, Question.of(kind, points, settings), parts.size() < points.size(), 5);
        Sweep sweep = new Sweep(
                1,
                kind,
                true,
                Sentences.ENGLISH.paragraph(answer),
                "",
                points,
                List.of(),
                settings,
                MadeUpRun.START,
                List.of());
        SweepFiles.write(
                new ResultFolder(dir),
                new SweepFile(
                        sweep,
                        new Findings(answer, List.of()),
                        SweepFile.of(sweep).history(),
                        SweepFile.of(sweep).testBed()),
                measured);
        return shown(dir, "answer");
    }

    private String study() throws IOException {
        return study(Sweep.Kind.THREADS, best -> Kind.HIGHEST_OPM.of(Headline.opmOf(best), true, true));
    }

    /** The text of the first element of this class, or nothing. */
    private static String shown(Path folder, String style) throws IOException {
        Matcher found = Pattern.compile("(?s)<(p|div) class=\"" + style + "\">(.*?)</\\1>")
                .matcher(Files.readString(folder.resolve("report.html")));
        return found.find() ? found.group(2).replace("&#34;", "\"").replace("&lt;", "<") : "";
    }

    @Test
    void standalone() throws IOException {
        for (int[] load : new int[][] {{4, 60, 40}, {8, 110, 70}, {16, 170, 160}, {32, 200, 390}, {64, 206, 840}}) {
            point("", load[0] + " threads", load[0], run -> {
                run.targets.put("db1", orders(s -> load[1]));
                run.micros = times(load[2]);
                run.qos = List.of("p95<500ms");
            });
        }
        assertThat(study())
                .matches(
                        "The highest throughput that passed is 1[12],\\d+ ± \\d+ OPM with 32 threads; with 64 threads, db1 missed p95<500ms, at worst with 8\\d\\d ms.");
        assertThat(shown(dir, "lead")).contains("\"failed\":[false,false,false,false,true]");
        assertThat(dir.resolve("report.html")).content().containsOnlyOnce("<tr class=\"marked\">");
    }

    @Test
    void consolidation() throws IOException {
        for (int count : List.of(1, 2, 3, 4, 5)) {
            point("", Text.counted(count, "target"), 12, run -> {
                for (int vm = 0; vm < count; vm++) {
                    run.targets.put("vm" + (vm + 1), orders(s -> 60 - 2 * count));
                    run.microsOf.put(vm, times(30 * count * count * (vm == 2 ? 1.4 : 0.6)));
                }
                run.qos = List.of("p95<500ms");
            });
        }
        assertThat(study(
                        Sweep.Kind.ADD_TARGETS,
                        best -> Kind.TARGETS_FIT.of(
                                best.targets(), 5, true, best.opm().median(), 1, best.efficiencyPercent(), false)))
                .startsWith("3 of 5 targets fit")
                .containsPattern("; with 4 targets, vm3 missed p95<500ms, at worst with 6\\d\\d ms.$");
        assertThat(shown(dir, "lead")).contains("of the slowest target", "the limit p95<500ms", "vm3: 6");
    }

    @Test
    void migration() throws IOException {
        for (String disk : List.of("data", "index", "log")) {
            for (String storage : List.of("hdd", "ssd")) {
                boolean slow = storage.equals("hdd");
                int seconds = Map.of("data", 12, "index", 8, "log", 4).get(disk) * (slow ? 2 : 1);
                double left = disk.equals("log") ? (slow ? 0.5 : 0.8) : slow ? 0.7 : 0.9;
                stallMillis = (disk.equals("log") ? 450 : 200) * (slow ? 2 : 1);
                event = new Events.Event("move", 20, 20 + seconds, "move", 0, "");
                point(
                        "disk=" + disk + ", storage=" + storage,
                        "",
                        16,
                        run -> run.targets.put("db1", orders(s -> s >= 20 && s < 20 + seconds ? 100 * left : 100)));
            }
        }
        assertThat(study())
                .containsPattern("stall was (19|20|21)\\d to (8|9)\\d\\d ms")
                .contains("took 4.00 to 24.0 s (least with disk=log, storage=ssd; most with disk=data, storage=hdd)")
                .containsPattern(
                        "lower by (49|50).* with disk=log, storage=hdd, and at the other extreme lower by (9|10|11)");
        assertThat(shown(dir, "lead"))
                .contains("How long it took", "Its longest stall", "Change in OPM meanwhile")
                .doesNotContain("Orders a minute");
    }

    private void balanced(MadeUpRun run, double heavy, double light) {
        run.targets.put("heavy1", orders(s -> 100 * (s < 20 ? 1 : s < 30 ? 1.03 : heavy)));
        run.targets.put("light1", orders(s -> 60 * (s < 20 ? 1 : s < 30 ? 1.03 : light)));
        run.groups.putAll(Map.of("heavy1", "heavy", "light1", "light"));
    }

    @Test
    void balancing() throws IOException {
        event = new Events.Event("balance", 20, 30, "balance", 0, "");
        point("drs=manual", "", 8, run -> balanced(run, 1, 1));
        point("drs=fullyAutomated", "", 8, run -> balanced(run, 1.25, 0.93));
        assertThat(study())
                .matches(
                        "After the event \"balance\".*with drs=manual, the same .* for heavy and the same .* for light; "
                                + "with drs=fullyAutomated, higher by 2[456].* for heavy and lower by [678].* for light.");
        settings.put("focus", "light");
        assertThat(study()).contains("for light").doesNotContain("heavy");
        settings.clear();
        study();
        ResultFolder run = new ResultFolder(dir.resolve("run-1-0"));
        RunReport.write(run);
        assertThat(shown(run.path(), "answer")).containsPattern("higher by 2[3-7].* for heavy");
        assertThat(run.report())
                .content()
                .contains("href=\"../report.html\"", "<nav", "16 threads on 2 targets", ">OPM after<");
    }

    private void crowded(MadeUpRun run, double withOne, double withTwo, int neighbour) {
        run.targets.put("victim", orders(s -> 100 * (s < 15 || s >= 45 ? 1 : s < 30 ? withOne : withTwo)));
        for (int n : List.of(1, 2)) {
            run.targets.put("noisy" + n, orders(s -> s >= 15 * n && s < 45 ? neighbour : -1));
            run.steps.put("noisy" + n, List.of(new Step(0, 0), new Step(15 * n, 100), new Step(45, 0)));
        }
    }

    @Test
    void noisyNeighbour() throws IOException {
        point("policy=no-limit", "", 16, run -> crowded(run, 0.7, 0.45, 200));
        point("policy=1000-iops", "", 16, run -> crowded(run, 0.95, 0.9, 30));
        assertThat(study())
                .matches(
                        "Against its own time alone, OPM of victim was: with policy=no-limit, lower by (29|30|31).* beside noisy1 and lower by 5[456].* beside noisy1 \\+ noisy2; "
                                + "with policy=1000-iops, lower by [456].* and lower by (9|10|11).*");
        assertThat(shown(dir, "lead")).contains("Orders a minute of victim", "from 45 s: alone");
        assertThat(shown(dir, "detail")).as("no ranking by the total").isEmpty();
    }

    @Test
    void aRunOfAStudyNamesItsPointBeforeTheStudyListsIt() throws IOException {
        Files.writeString(
                dir.resolve("sweep.json"),
                "{\"points\": [], \"settings\": {\"vary\": [\"label.disk: hdd, ssd\", \"think-time: 0s, 1s\"]}}");
        ResultFolder folder = run("01", run -> {
            run.targets.put("vm1", s -> 100);
            run.labels = Map.of("disk", "ssd");
            run.settings.put("think-time", "1s");
        });
        RunReport.write(folder);
        assertThat(folder.report()).content().contains(", at disk=ssd, think-time=1s, 4 threads on 1 target</a>");
    }

    @Test
    void memory() throws IOException {
        for (int[] size : new int[][] {{32_768, 200, 40}, {24_576, 200, 46}, {16_384, 150, 120}}) {
            point("limit-mb=" + size[0], "", 8, run -> {
                run.targets.put("vm1", orders(s -> size[1]));
                run.micros = times(size[2]);
            });
        }
        assertThat(study())
                .matches("Against limit-mb=32768: with limit-mb=24576, OPM is the same .* higher by 1[3-7].*; "
                        + "with limit-mb=16384, OPM is lower by 2[456].* a factor of (2.9|3.0|3.1).*");
    }

    @Test
    void aSetRateAsksForTheResponseTimeAndWhetherItHeld() throws IOException {
        for (int[] disk : new int[][] {{1, 100, 40}, {2, 100, 20}, {3, 80, 900}}) {
            point("disk=d" + disk[0], "", 8, run -> {
                run.rate = 6_000;
                run.targets.put("vm1", s -> disk[1]);
                run.micros = times(disk[2]);
            });
        }
        assertThat(study())
                .startsWith("95% of orders took up to ")
                .containsPattern("with disk=d2, which against the first is lower by (49|50|51)")
                .endsWith("the rate was NOT reached with disk=d3.");
        assertThat(shown(dir, "lead")).contains("Response time (p95)").doesNotContain("OPM");
    }

    @Test
    void aFailedAuditStandsAboveTheChartAndAnOddRunIsMarked() throws IOException {
        point("disk=a", "", 8, run -> run.targets.put("vm1", orders(s -> 100)));
        Iterator<Integer> levels = List.of(100, 60, 100).iterator();
        point("disk=b", "", 8, run -> {
            int level = levels.next();
            run.targets.put("vm1", orders(s -> level));
            run.audit = new RunInfo.Audit(10, 3L, false, Map.of());
        });
        study();
        assertThat(shown(dir, "caveats")).contains("disk=b: AUDIT FAILED");
        assertThat(dir.resolve("report.html"))
                .content()
                .containsPattern("<tr class=\"marked\">.*run-1-1.*>odd<")
                .containsOnlyOnce(">odd<");
    }

    @Test
    void comparison() throws IOException {
        List<Path> folders = List.of(dir.resolve("old disks"), dir.resolve("new disks"));
        List<Compared> sides = new ArrayList<>();
        for (Path folder : folders) {
            boolean old = sides.isEmpty();
            String name = folder.getFileName().toString();
            sides.add(Analyses.toCompare(
                    name,
                    run(name, run -> {
                        run.targets.put("db1", orders(s -> old ? 100 : 118));
                        run.micros = times(old ? 80 : 60);
                    }),
                    Analyses::ofRun));
        }
        ComparisonPage.write(
                ResultFolder.create(dir.resolve("out")), Comparisons.of(sides, Sentences.ENGLISH), sides, folders);
        assertThat(shown(dir.resolve("out"), "answer"))
                .matches("new disks against old disks: OPM is higher by 1[789].*p95. is lower by 2[3-7].*");
        assertThat(shown(dir.resolve("out"), "caveats")).startsWith("A single run cannot show");
        assertThat(dir.resolve("out/report.html"))
                .content()
                .contains("./../new%20disks/report.html", MadeUpRun.START.toString());
    }

    @Test
    void runWithAnEvent() throws IOException {
        event = new Events.Event("backup", 25, 37, "backup", 0, "");
        ResultFolder folder = run("run", run -> {
            run.targets.put("db1", orders(s -> s >= 25 && s < 37 ? 65 : s >= 37 && s < 41 ? 75 : 100));
            run.qos = List.of("p95<10ms");
        });
        RunReport.write(folder);
        assertThat(shown(folder.path(), "answer"))
                .containsPattern("^The event \"backup\" took 12.0 s: OPM lower during it by 3[456]");
        assertThat(shown(folder.path(), "caveats")).matches("db1 missed p95<10ms, with (19|20)\\.\\d ms.");
        assertThat(shown(folder.path(), "lead")).contains("before, during and after, with its 95% interval");
        assertThat(Pattern.compile("<figcaption>.*?<")
                        .matcher(Files.readString(folder.report()))
                        .results()
                        .map(MatchResult::group))
                .doesNotHaveDuplicates();
    }

    @Test
    void anIntervalThatSaysNothingStaysOutOfASentence() {
        Function<Double, String> reaching = high -> Sentences.of(Kind.POINT_TIME
                .of(100.0, null)
                .with("p95MillisInterval", new Row.Interval(10_000 / high, high, 5, 100, 100, 1)));
        assertThat(reaching.apply(125.0)).isEqualTo("100 (80 to 125) ms");
        assertThat(reaching.apply(10_000.0)).isEqualTo("100 ms");
    }

    @Test
    void aCommandInAHintQuotesItsPath() {
        assertThat(Stream.of("results/a-1", "C:\\my lab", "$x's")
                        .map(path -> Sentences.of(Kind.SWEEP_INCOMPLETE.of(1, path))))
                .zipSatisfy(
                        List.of("results/a-1", "\"C:\\my lab\"", "'$x'\\''s'"),
                        (hint, word) -> assertThat(hint).contains("--out " + word + " "));
    }
}
