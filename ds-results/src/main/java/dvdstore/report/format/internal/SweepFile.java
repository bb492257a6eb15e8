package dvdstore.report.format.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dvdstore.report.Json;
import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Findings;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.internal.Gap;
import dvdstore.report.internal.PointKey;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.report.io.internal.JsonFiles;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code sweep.json}: the released keys, and all that were added since. */
public record SweepFile(@JsonUnwrapped Sweep sweep, Findings findings, StudyHistory history, StudyTestBed testBed) {
    /** The {@code origin} of a recorded warning that the runs give again. */
    public static final String OF_RUNS = "runs";

    /** That of one about a command which changed when the sweep was resumed. */
    public static final String OF_RESUME = "resume";

    private static final String FILE = "sweep.json";

    /** A target's own limits are saved in the text that describes it. */
    private static final Pattern OWN_LIMITS = Pattern.compile("qos=\\[([^]]*)]");

    /** Only the keys that a release may lack. */
    private record Added(Findings findings, StudyHistory history, StudyTestBed testBed) {}

    /** For a sweep that has only its sentences. */
    public static SweepFile of(Sweep sweep) {
        return of(sweep, new Added(new Findings(List.of(), List.of()), StudyHistory.NONE, StudyTestBed.NONE));
    }

    public static SweepFile read(ResultFolder folder) throws IOException {
        return of(Sweep.read(folder), JsonFiles.read(folder, FILE, Added.class).orElseThrow());
    }

    /** For a sweep that no longer runs: if it is unfinished, its answer says so, and why. */
    public SweepFile stopped(ResultFolder folder, Wording wording) throws IOException {
        Progress progress = Progress.read(folder);
        boolean seemsToRun = findings.answer().stream().anyMatch(answer -> answer.kind() == Kind.SWEEP_RUNNING);
        if (sweep.complete() || rehearsal() || (!seemsToRun && progress.equals(Progress.NONE))) {
            return this;
        }
        Finding answer = progress.stopped(runs().size(), folder.path());
        Sweep told = sweepWith(wording.of(answer), sweep.warnings(), sweep.settings());
        return new SweepFile(told, new Findings(List.of(answer), findings.warnings()), history, testBed);
    }

    /** The names of those that count. */
    public List<String> runs() {
        return sweep.points().stream().flatMap(point -> point.runs().stream()).toList();
    }

    @JsonProperty
    public List<Gap> gaps() {
        return history.gaps();
    }

    @JsonProperty
    public boolean rehearsal() {
        return sweep.settings().containsKey("rehearse");
    }

    /** Its figures stay, until they are worked out again. */
    public SweepFile with(Map<String, Object> settings, StudyHistory amended) {
        return new SweepFile(sweepWith(sweep.answer(), sweep.warnings(), settings), findings, amended, testBed);
    }

    public SweepFile withWarning(Finding first, Wording wording) {
        List<Finding> warnings =
                Stream.concat(Stream.of(first), findings.warnings().stream()).toList();
        Sweep warned = sweepWith(sweep.answer(), wording.each(warnings), sweep.settings());
        return new SweepFile(warned, new Findings(findings.answer(), warnings), history, testBed);
    }

    private Sweep sweepWith(String answer, List<String> warnings, Map<String, Object> settings) {
        return new Sweep(
                sweep.format(),
                sweep.kind(),
                sweep.complete(),
                answer,
                sweep.best(),
                sweep.points(),
                warnings,
                settings,
                sweep.start(),
                sweep.answers());
    }

    public void save(ResultFolder folder) throws IOException {
        folder.replace(FILE, Json.pretty(this));
    }

    /** The points that answer the question, one for each combination that has an answer. */
    public List<Sweep.Point> best() {
        List<String> labels = sweep.answers().isEmpty()
                ? List.of(sweep.best())
                : sweep.answers().stream().map(SweepAnswer::best).toList();
        return PointKey.index(sweep.kind(), sweep.points()).values().stream()
                .filter(point -> labels.contains(point.label()))
                .toList();
    }

    /** Those of them whose load a search chose. */
    public List<Sweep.Point> foundBySearch() {
        return isSearch(sweep.kind()) ? best() : List.of();
    }

    public static boolean isSearch(Sweep.Kind kind) {
        return kind == Sweep.Kind.FIND_MAX || kind == Sweep.Kind.CPU;
    }

    public boolean hasAutoRepeat() {
        return "auto".equals(sweep.settings().get("repeat"));
    }

    public boolean hasLimits() {
        return sweep.settings().containsKey("qos") || !limits().isEmpty();
    }

    /** Those of all targets, and those that a target has of its own. */
    public List<String> limits() {
        Stream<String> own =
                OWN_LIMITS.matcher(saved("target").toString()).results().map(found -> found.group(1));
        return Stream.concat(saved("qos").stream(), own).distinct().toList();
    }

    /** As a sweep that gave every target these limits, and none its own. */
    public SweepFile withLimits(List<String> limits, Amendment why) {
        String anyPlace = " \\{" + OWN_LIMITS + "}|, " + OWN_LIMITS + "|" + OWN_LIMITS + ", ";
        Stream<String> targets = saved("target").stream().map(target -> target.replaceAll(anyPlace, ""));
        Map<String, Object> settings = new LinkedHashMap<>(sweep.settings());
        settings.put("qos", limits);
        settings.put("target", targets.toList());
        return with(settings, history.with(List.of(why)));
    }

    /** The values of a setting that can have several. */
    public List<String> saved(String setting) {
        List<?> values = sweep.settings().get(setting) instanceof List<?> all ? all : List.of();
        return values.stream().map(String::valueOf).toList();
    }

    private static SweepFile of(Sweep sweep, Added added) {
        Findings saved = added.findings;
        List<Finding> warnings = SavedFindings.typed(sweep.warnings(), saved.warnings()).stream()
                .map(warning -> warning.figures().get("text") instanceof String text && warning.kind() == Kind.RECORDED
                        ? warning.with("origin", origin(sweep, text))
                        : warning)
                .toList();
        Findings typed = new Findings(SavedFindings.typedAnswer(sweep.answer(), saved.answer()), warnings);
        StudyHistory history = added.history.points().isEmpty() ? StudyHistory.of(sweep) : added.history;
        return new SweepFile(sweep, typed, history, added.testBed);
    }

    /** By the sentences that the releases wrote. */
    private static @Nullable String origin(Sweep sweep, String warning) {
        String run = warning.replaceFirst("(?s)( and \\d+ more)?: .*", "");
        if (warning.startsWith("The margin of error of OPM or p95")
                || warning.endsWith("go by the table.")
                || sweep.points().stream().anyMatch(point -> point.runs().contains(run))) {
            return OF_RUNS;
        }
        return warning.startsWith("When the sweep was resumed") ? OF_RESUME : null;
    }
}
