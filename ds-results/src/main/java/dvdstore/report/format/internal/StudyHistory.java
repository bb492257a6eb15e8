package dvdstore.report.format.internal;

import com.fasterxml.jackson.annotation.JsonValue;
import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.internal.Gap;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code history} of {@code sweep.json}: every run that a study has made, whether it counts or not, and every amendment. */
public record StudyHistory(List<Point> points, List<Amendment> amendments) {
    public static final StudyHistory NONE = new StudyHistory(List.of(), List.of());

    public enum State {
        COUNTED,
        EXCLUDED,
        DELETED,
        INVALID,
        FAILED,
        /** A gap that a later sweep set out to fill. */
        RETRIED;

        @JsonValue
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Whether the sweep gave it up, and so makes none in its place. */
        public boolean isGivenUp() {
            return this == INVALID || this == FAILED;
        }

        /** Whether it was measured, and can count again. */
        public boolean isLeftOut() {
            return this == EXCLUDED || this == DELETED;
        }
    }

    /** @param name of its folder */
    public record Run(String name, @Nullable Instant start, State state) {
        public Run with(State other) {
            return new Run(name, start, other);
        }
    }

    /**
     * @param folder what the names of its runs start with. It never changes, whatever points are added.
     * @param repeats how many runs it is to have
     */
    public record Point(
            String folder,
            Map<String, String> values,
            String label,
            int threads,
            int targets,
            boolean verification,
            int repeats,
            List<Run> runs) {
        public List<String> counted() {
            return in(State.COUNTED::equals).stream().map(Run::name).toList();
        }

        private List<Run> in(Predicate<State> wanted) {
            return runs.stream().filter(run -> wanted.test(run.state)).toList();
        }

        public boolean wasMeasured() {
            return !in(state -> state == State.COUNTED || state.isLeftOut()).isEmpty();
        }

        private Point with(UnaryOperator<Run> change) {
            List<Run> changed = runs.stream().map(change).toList();
            return new Point(folder, values, label, threads, targets, verification, repeats, changed);
        }

        /** A run that is left out is a gap until another has taken its place. */
        private Stream<Gap> gaps() {
            int counted = counted().size();
            List<Run> givenUp = in(State::isGivenUp);
            List<Run> leftOut = in(State::isLeftOut);
            int open = Math.max(0, repeats - counted - givenUp.size());
            return Stream.concat(givenUp.stream(), leftOut.stream().skip(Math.max(0, leftOut.size() - open)))
                    .map(run -> new Gap(run.name, values, label, counted == 0, run.state.key()));
        }
    }

    /** Of a sweep that a release wrote, which kept none. */
    static StudyHistory of(Sweep sweep) {
        String asked = String.valueOf(sweep.settings().get("repeat"));
        int repeats = asked.matches("\\d{1,4}") ? Integer.parseInt(asked) : 1;
        List<Point> points = new ArrayList<>();
        for (Sweep.Point p : sweep.points()) {
            List<Run> runs = p.runs().stream()
                    .map(name -> new Run(name, null, State.COUNTED))
                    .toList();
            if (!runs.isEmpty()) {
                String first = runs.get(0).name;
                String folder = repeats == 1 && runs.size() == 1 ? first : first.replaceFirst("-run-\\d+$", "");
                points.add(new Point(
                        folder, p.values(), p.label(), p.threads(), p.targets(), p.verification(), repeats, runs));
            }
        }
        return new StudyHistory(points, List.of());
    }

    public List<Run> runs() {
        return points.stream().flatMap(point -> point.runs.stream()).toList();
    }

    public List<String> counted() {
        return points.stream().flatMap(point -> point.counted().stream()).toList();
    }

    public List<Gap> gaps() {
        return points.stream().flatMap(Point::gaps).toList();
    }

    public StudyHistory with(List<Amendment> more) {
        return new StudyHistory(
                points, Stream.concat(amendments.stream(), more.stream()).toList());
    }

    public StudyHistory withRuns(UnaryOperator<Run> change) {
        return new StudyHistory(points.stream().map(p -> p.with(change)).toList(), amendments);
    }

    /** Notes the runs whose folders have gone or have come back, and the starts that a release did not keep. */
    public StudyHistory asFoundIn(ResultFolder study) throws IOException {
        List<Amendment> noticed = new ArrayList<>();
        Map<String, Run> found = new HashMap<>();
        for (Run run : runs()) {
            ResultFolder own = new ResultFolder(study.path().resolve(run.name));
            if (run.state == State.COUNTED && !own.isRun()) {
                found.put(run.name, run.with(State.DELETED));
                noticed.add(Amendment.now(Amendment.Action.DELETED, run.name, null));
            } else if (run.state == State.DELETED && own.isRun()) {
                found.put(run.name, new Run(run.name, own.info().start(), State.COUNTED));
                noticed.add(Amendment.now(Amendment.Action.RESTORED, run.name, null));
            } else if (run.state == State.COUNTED && run.start == null) {
                found.put(run.name, new Run(run.name, own.info().start(), run.state));
            }
        }
        return withRuns(run -> found.getOrDefault(run.name, run)).with(noticed);
    }

    /** The reason that was given when it was last excluded; null for a run that is not excluded. */
    public @Nullable String whyExcluded(Run run) {
        return amendments.stream()
                .filter(made -> run.state == State.EXCLUDED
                        && made.action() == Amendment.Action.EXCLUDED
                        && made.subject().equals(run.name))
                .reduce((earlier, later) -> later)
                .map(Amendment::why)
                .orElse(null);
    }

    /** Whether it was made after the study was first amended. */
    public boolean isLater(Run run) {
        return run.start != null
                && !amendments.isEmpty()
                && run.start.isAfter(amendments.get(0).time());
    }
}
