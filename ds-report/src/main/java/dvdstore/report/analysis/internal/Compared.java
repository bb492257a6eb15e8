package dvdstore.report.analysis.internal;

import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.internal.SweepAnswer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One of the things compared: its runs by point. A single run has one point, with an empty name. */
public record Compared(String name, Map<String, List<RunAnalysis>> points) {
    /** The points under which searches keep their answers, so that two are paired at whatever load each found. */
    private static final Map<Sweep.Kind, String> ANSWERS =
            Map.of(Sweep.Kind.FIND_MAX, "the maximum", Sweep.Kind.CPU, "the CPU aim");

    @FunctionalInterface
    public interface Reader<T> {
        T read(ResultFolder run) throws IOException;
    }

    public static Compared read(String name, ResultFolder folder) throws IOException {
        return new Compared(name, runsByPoint(folder, RunAnalysis::new));
    }

    public static <T> Map<String, List<T>> runsByPoint(ResultFolder folder, Reader<T> reader) throws IOException {
        if (!Sweep.isIn(folder)) {
            return Map.of("", List.of(reader.read(folder)));
        }
        Sweep sweep = Sweep.read(folder);
        Map<String, List<T>> points = new LinkedHashMap<>();
        for (Sweep.Point point : sweep.points()) {
            List<T> runs = new ArrayList<>();
            for (String run : point.runs()) {
                runs.add(reader.read(new ResultFolder(folder.path().resolve(run))));
            }
            // A verification replaces the run that was picked for being high.
            points.put(point.label(), runs);
        }
        Map<String, List<T>> all = new LinkedHashMap<>();
        for (SweepAnswer answer :
                sweep.answers().isEmpty() ? List.of(new SweepAnswer(Map.of(), "", sweep.best())) : sweep.answers()) {
            if (ANSWERS.containsKey(sweep.kind()) && points.containsKey(answer.best())) {
                all.put(
                        SweepAnswer.describe(answer.values())
                                + (answer.values().isEmpty() ? "" : ", ")
                                + ANSWERS.get(sweep.kind()),
                        points.get(answer.best()));
            }
        }
        all.putAll(points);
        return all;
    }

    /** Whether this point stands for a search's answer, whatever its load. */
    public static boolean isAnswer(String point) {
        return ANSWERS.values().stream().anyMatch(point::endsWith);
    }

    public RunAnalysis firstRun() {
        return points.values().iterator().next().get(0);
    }
}
