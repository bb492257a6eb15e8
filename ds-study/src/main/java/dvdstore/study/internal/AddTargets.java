package dvdstore.study.internal;

import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.store.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One target, then two, and so on; or so many more at each step. */
record AddTargets(int threads, int targets, int step, boolean hasLimits) implements Series {
    static final Option OPTION = new Option(
            SweepSettings.flag("add-targets", "Runs the first target, then the first two, and so on."),
            false,
            AddTargets::of);

    private static Series of(Settings own, RunPlan plan) {
        int step = own.find(SweepSettings.STEP).orElse(1);
        int targets = plan.targets().size();
        Problem.refuseIf(
                targets % step != 0,
                Text.counted(targets, "target") + " cannot be added " + step + " at a time.",
                "Add or remove targets, or change --step.");
        return new AddTargets(plan.targets().get(0).threads(), targets, step, Series.isSet(plan, Setting.QOS));
    }

    @Override
    public String label(Load load) {
        return load.targets() + (load.targets() == 1 ? " target" : " targets");
    }

    @Override
    public Sweep.Kind kind() {
        return Sweep.Kind.ADD_TARGETS;
    }

    @Override
    public List<Load> loads() {
        return IntStream.rangeClosed(1, targets / step)
                .mapToObj(n -> new Load(threads, n * step, false))
                .toList();
    }

    /** A pass behind a failure is luck, and does not count. */
    @Override
    public Conclusion conclude(List<Sweep.Point> done) {
        Optional<Sweep.Point> most =
                done.stream().takeWhile(Sweep.Point::passed).reduce((fewer, more) -> more);
        String answer = most.map(this::describe)
                .orElse(
                        step == 1
                                ? "No target fits: the first did not pass alone."
                                : "No tile fits: the first " + step + " targets did not pass alone.");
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

    private String describe(Sweep.Point most) {
        String share = most.targets() == step
                ? ""
                : Double.isNaN(most.efficiencyPercent())
                        ? ". They are not alike, so efficiency and fairness would mean nothing"
                        : ", and each " + (step == 1 ? "" : "tile of " + step + " ") + "gets "
                                + Text.percent(most.efficiencyPercent()) + " of what the first got alone";
        return (most.targets() == targets ? "All " + targets : most.targets() + " of " + targets)
                + (hasLimits
                        ? (most.targets() == 1 ? " targets fits: " : " targets fit: ")
                        : " targets ran side by side, with no limit set: ")
                + Text.count(Series.opm(most)) + " OPM in all" + share + ".";
    }
}
