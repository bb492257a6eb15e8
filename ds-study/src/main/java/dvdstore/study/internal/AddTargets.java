package dvdstore.study.internal;

import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.store.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One target, then two, and so on; or so many more at each step. */
record AddTargets(int threads, int targets, int step, boolean hasLimits) implements Series {
    static final Option OPTION = new Option(
            SweepSettings.flag("add-targets", "Runs the first target, then the first two, and so on."),
            false,
            AddTargets::of,
            (file, matters) -> Optional.of(file)
                    .filter(saved -> saved.sweep().kind() == Sweep.Kind.ADD_TARGETS)
                    .map(AddTargets::saved));

    private static Series saved(SweepFile file) {
        Object step = file.sweep().settings().getOrDefault(SweepSettings.STEP.name(), 1);
        int targets = Math.max(1, file.saved(Setting.TARGET.name()).size());
        return new AddTargets(1, targets, Integer.parseInt(step.toString()), file.hasLimits());
    }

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
    public Outcome conclude(List<Sweep.Point> done) {
        Optional<Sweep.Point> most =
                done.stream().takeWhile(Sweep.Point::passed).reduce((fewer, more) -> more);
        List<Finding> answer = new ArrayList<>(List.of(
                most.map(this::describe).orElse(Kind.TARGETS_FIT.of(0, targets, hasLimits, null, step, null, false))));
        List<String> later = done.stream()
                .dropWhile(Sweep.Point::passed)
                .filter(Sweep.Point::passed)
                .map(Sweep.Point::label)
                .toList();
        if (!later.isEmpty()) {
            answer.add(Kind.LATE_PASSES.of(later));
        }
        return new Outcome(answer, most, most.isPresent(), List.of());
    }

    private Finding describe(Sweep.Point most) {
        boolean shares = most.targets() > step;
        return Kind.TARGETS_FIT.of(
                most.targets() == targets ? null : most.targets(),
                targets,
                hasLimits,
                Series.opm(most),
                step,
                shares ? most.efficiencyPercent() : null,
                shares && Double.isNaN(most.efficiencyPercent()));
    }
}
