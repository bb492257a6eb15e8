package dvdstore.report.listing.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import dvdstore.report.format.internal.Progress;
import dvdstore.report.listing.internal.ListedResult.Kind;
import dvdstore.report.listing.internal.ListedResult.State;
import dvdstore.report.view.internal.Sentences;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * What a result's folder says about it, without analysing it again. The JSON is read as a tree, so that keys which a
 * release lacks or adds do not matter.
 *
 * @param tree missing if the file could not be read
 * @param problem why it could not, or empty
 */
record SavedSummary(Kind kind, Path file, JsonNode tree, String problem) {
    private static final String RUN = "run.json";
    private static final int MOST_DIFFERENCES = 6;

    /** Empty if the folder holds no result. */
    static Optional<SavedSummary> in(Path folder) {
        return read(Kind.SWEEP, folder.resolve("sweep.json"))
                .or(() -> read(Kind.COMPARISON, folder.resolve("compare.json")))
                .or(() -> read(Kind.RUN, folder.resolve("result.json")))
                .or(() -> read(Kind.RUN, folder.resolve(RUN)));
    }

    private static Optional<SavedSummary> read(Kind kind, Path file) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        String problem;
        try {
            JsonNode tree = JsonMapper.shared().readTree(Files.readAllBytes(file));
            int format = tree.path("format").asInt(0);
            if (format == ResultFolder.FORMAT) {
                return Optional.of(new SavedSummary(kind, file, tree, ""));
            }
            problem = format > ResultFolder.FORMAT
                    ? "has format " + format + ": use the release of ds that wrote it, or a later one"
                    : "is damaged, or not from ds";
        } catch (JacksonException e) {
            problem = "is damaged";
        } catch (IOException e) {
            problem = "cannot be read: " + reason(e);
        }
        return Optional.of(new SavedSummary(kind, file, MissingNode.getInstance(), problem));
    }

    static String reason(IOException error) {
        return error instanceof AccessDeniedException ? "permission denied" : String.valueOf(error.getMessage());
    }

    /** Whether a folder in this one holds a run of this sweep. One that was cut short is not among the points. */
    boolean hasRun(String name) {
        return kind == Kind.SWEEP && (name.matches("\\d+-.*") || runs().contains(name));
    }

    private List<String> runs() {
        return tree.path("points")
                .valueStream()
                .flatMap(point -> texts(point.path("runs")).stream())
                .toList();
    }

    ListedResult listed(Path folder) {
        // A run's date and labels outlive a damaged summary.
        JsonNode about = problem.isEmpty() ? tree : runIn(folder);
        boolean unfinished = file.endsWith(RUN) || !tree.path("complete").asBoolean(true);
        Path report = new ResultFolder(folder).report();
        Boolean running = Progress.isRunning(folder).orElse(null);
        return new ListedResult(
                folder.toString(),
                kind,
                !problem.isEmpty() ? State.UNREADABLE : unfinished ? State.INCOMPLETE : State.COMPLETE,
                running,
                start(about)
                        .or(() -> firstRunStart(folder))
                        .orElseGet(() -> Instant.ofEpochMilli(file.toFile().lastModified())),
                labels(about),
                varied(),
                targets(about),
                unfinished && problem.isEmpty() && running != null ? unfinishedAnswer(folder, running) : answer(),
                texts(tree.path("warnings")),
                Files.isRegularFile(report) ? report.toString() : null);
    }

    private static JsonNode runIn(Path folder) {
        return read(Kind.RUN, folder.resolve(RUN)).map(SavedSummary::tree).orElse(MissingNode.getInstance());
    }

    private static Optional<Instant> start(JsonNode about) {
        try {
            return Optional.of(Instant.parse(text(about.path("start"))));
        } catch (DateTimeParseException missing) {
            return Optional.empty();
        }
    }

    /** For a sweep that does not state its start. Copying a folder changes the times of its files. */
    private Optional<Instant> firstRunStart(Path folder) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(this::hasRun)
                .sorted()
                .flatMap(run -> start(runIn(folder.resolve(run))).stream())
                .findFirst();
    }

    private static Map<String, String> labels(JsonNode about) {
        Map<String, String> labels = new LinkedHashMap<>();
        // A sweep has them among its settings.
        for (String label : texts(about.path("settings").path("label"))) {
            String[] parts = label.split("=", 2);
            labels.put(parts[0], parts.length > 1 ? parts[1] : "");
        }
        about.path("labels").forEachEntry((key, value) -> labels.put(key, text(value)));
        return labels;
    }

    private Map<String, List<String>> varied() {
        Map<String, List<String>> varied = new LinkedHashMap<>();
        for (JsonNode point : tree.path("points")) {
            point.path("values").forEachEntry((factor, value) -> {
                List<String> values = varied.computeIfAbsent(factor, key -> new ArrayList<>());
                if (!values.contains(text(value))) {
                    values.add(text(value));
                }
            });
        }
        return varied;
    }

    private static List<String> targets(JsonNode about) {
        List<String> names = new ArrayList<>();
        about.path("targets").forEach(target -> names.add(text(target.path("name"))));
        names.addAll(texts(about.path("settings").path("target")));
        names.addAll(texts(about.path("names")));
        return names;
    }

    /** What was saved cannot know whether its writer still lives. */
    private String unfinishedAnswer(Path folder, boolean running) {
        if (kind != Kind.SWEEP) {
            return running
                    ? "It is running. ds watch shows it live."
                    : file.endsWith(RUN)
                            ? "It has no summary: the run was killed. ds report makes one from what is there."
                            : answer();
        }
        int runs = runs().size();
        try {
            Progress progress = Progress.read(new ResultFolder(folder));
            Progress.Current run = progress.run();
            if (!running) {
                return Sentences.of(progress.stopped(runs, folder));
            }
            String where = run == null
                    ? "with " + Text.counted(runs, "run") + " so far"
                    : "at run " + run.number() + " of " + (run.isGuess() ? "perhaps " : "") + run.total();
            return "It is running, " + where + ". ds watch shows it live.";
        } catch (IOException | ResultException e) {
            return (running ? "It is running" : "It has stopped") + ", and its " + Progress.FILE + " cannot be read.";
        }
    }

    private String answer() {
        String saved = text(tree.path("answer"));
        if (!problem.isEmpty()) {
            return file.getFileName() + " " + problem + ".";
        } else if (file.endsWith(RUN)) {
            return "It has no summary: the run is under way, or was killed. ds report makes one from what is there.";
        } else if (!saved.isEmpty()) {
            return saved;
        }
        return kind == Kind.RUN ? answerOfRun() : answerOfComparison();
    }

    /** For a result that was saved without its answer. */
    private String answerOfRun() {
        if (figure(tree, "measuredSeconds") == 0) {
            return "Nothing was measured.";
        }
        return Text.count(figure(tree, "opm")) + " orders a minute over " + Text.count(figure(tree, "measuredSeconds"))
                + " s; p95 " + Text.withUnit(figure(tree.path("orderMillis"), "p95"), "ms") + "."
                + (tree.path("qosMet").asBoolean(true) || tree.path("qosMet").isNull() ? "" : " A limit was NOT met.");
    }

    private String answerOfComparison() {
        return tree.path("differences")
                .valueStream()
                .filter(difference -> text(difference.path("figure")).equals("OPM"))
                .limit(MOST_DIFFERENCES)
                .map(difference -> ("OPM of " + text(difference.path("name")) + " " + text(difference.path("point")))
                                .strip()
                        + " against " + text(tree.path("names").path(0)) + ": " + text(difference.path("verdict"))
                        + " (" + Text.change(figure(difference, "changePercent")) + ").")
                .collect(joining(" "));
    }

    private static double figure(JsonNode parent, String key) {
        return parent.path(key).doubleValue(Double.NaN);
    }

    private static String text(JsonNode node) {
        return node.asString("");
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(SavedSummary::text).toList();
    }
}
