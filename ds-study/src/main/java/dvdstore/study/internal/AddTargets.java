package dvdstore.study.internal;

import dvdstore.driver.settings.Setting;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import java.util.List;
import java.util.Optional;

/** One target, then two, and so on. */
record AddTargets(int threads, int targets, boolean hasLimits) implements Series {
    static final Option OPTION = new Option(
            SweepSettings.flag("add-targets", "Runs the first target, then the first two, and so on."),
            false,
            (own, plan) -> new AddTargets(
                    plan.targets().get(0).threads(), plan.targets().size(), Series.isSet(plan, Setting.QOS)));

    @Override
    public String label(Load load) {
        return load.targets() + (load.targets() == 1 ? " target" : " targets");
    }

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
                                + (hasLimits
                                        ? " targets passed side by side: "
                                        : " targets ran side by side, with no limit set: ")
                                + Text.count(Series.opm(point))
                                + " OPM in all"
                                + (Double.isNaN(point.efficiencyPercent())
                                        ? ". They are not alike, so efficiency and fairness would mean nothing."
                                        : ", and each gets " + Text.percent(point.efficiencyPercent())
                                                + " of what the first got alone."))
                .orElse("The first target did not pass alone.");
        List<String> later = done.stream()
                .dropWhile(Sweep.Point::passed)
                .filter(Sweep.Point::passed)
                .map(Sweep.Point::label)
                .toList();
        if (!later.isEmpty()) {
            answer += " Later points passed (" + String.join(", ", later)
                    + "), but a pass behind a failure does not count: repeat the sweep.";
        }
        return new Conclusion(answer, most, most.isPresent(), List.of());
    }
}
