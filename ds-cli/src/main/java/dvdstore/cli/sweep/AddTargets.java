package dvdstore.cli.sweep;

import dvdstore.report.Sweep;
import dvdstore.report.Text;
import java.util.List;
import java.util.Optional;

/** One target, then two, and so on. */
record AddTargets(int threads, int targets) implements Series {
    @Override
    public Sweep.Kind kind() {
        return Sweep.Kind.ADD_TARGETS;
    }

    @Override
    public Optional<Load> next(List<Sweep.Point> done) {
        return done.size() < targets ? Optional.of(new Load(threads, done.size() + 1, false)) : Optional.empty();
    }

    /** A pass behind a failure is luck, and does not count. */
    @Override
    public Conclusion conclude(List<Sweep.Point> done) {
        Optional<Sweep.Point> most =
                done.stream().takeWhile(Sweep.Point::passed).reduce((fewer, more) -> more);
        String answer = most.map(
                        point -> (point.targets() == targets ? "All " + targets : point.targets() + " of " + targets)
                                + " targets passed side by side: " + Text.count(Series.opm(point))
                                + " OPM in all"
                                + (Double.isNaN(point.efficiencyPercent())
                                        ? ". They are not alike, so efficiency and fairness would mean nothing."
                                        : ", and each gets " + Text.percent(point.efficiencyPercent())
                                                + " of what the first got alone."))
                .orElse("Not even one target passed.");
        return new Conclusion(answer, most, most.isPresent(), List.of());
    }
}
