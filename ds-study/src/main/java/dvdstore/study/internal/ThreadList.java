package dvdstore.study.internal;

import dvdstore.report.Sweep;
import java.util.List;
import java.util.Optional;

/** The thread counts that were asked for. */
record ThreadList(List<Integer> threads, int targets) implements Series {
    @Override
    public Sweep.Kind kind() {
        return Sweep.Kind.THREADS;
    }

    @Override
    public List<Load> loads() {
        return threads.stream().map(count -> new Load(count, targets, false)).toList();
    }

    @Override
    public Conclusion conclude(List<Sweep.Point> done) {
        Optional<Sweep.Point> best = Series.highest(done.stream().filter(Sweep.Point::passed));
        boolean allPassed = done.stream().allMatch(Sweep.Point::passed);
        String answer = best.map(point -> (done.size() == 1 ? "" : allPassed ? "Highest: " : "Highest that passed: ")
                        + Series.describe(point) + ".")
                .orElse("No load passed.");
        return new Conclusion(answer, best, allPassed, List.of());
    }
}
