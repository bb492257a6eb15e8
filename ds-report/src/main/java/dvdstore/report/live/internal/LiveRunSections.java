package dvdstore.report.live.internal;

import static dvdstore.report.format.internal.TimelineTail.RECENT_SECONDS;

import dvdstore.report.Events;
import dvdstore.report.Millis;
import dvdstore.report.Text;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Finding.Scope;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.TimelineTail;
import dvdstore.report.format.internal.TimelineTail.Stretch;
import dvdstore.report.view.Chart;
import dvdstore.report.view.internal.Page;
import dvdstore.report.view.internal.Plot;
import dvdstore.report.view.internal.Section;
import dvdstore.report.view.internal.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/** What the live page shows of a run that has written its first second. */
record LiveRunSections(LiveRun run, LiveRun.Recent recent) {
    /** More lines cannot be told apart on a phone; the table has every target. */
    private static final int MOST_LINES = 8;

    List<Page.Fact> facts() {
        Stretch measured = run.timeline().measured();
        return List.of(
                new Page.Fact("OPM, " + last(), Text.count(sum(recent.counts()::opm))),
                new Page.Fact(
                        "p95, " + last(), Text.withUnit(recent.times().all().p95(), "ms")),
                new Page.Fact("OPM so far", Text.count(sum(measured::opm))),
                new Page.Fact("failed orders", Text.count(run.elapsed() > 0 ? sum(measured::failed) : Double.NaN)));
    }

    /** Those of this moment. The run's own report judges all of it. */
    List<Finding> warnings(boolean isRunning) {
        List<Finding> warnings = new ArrayList<>();
        Stretch last = recent.counts();
        int seconds = last.window().length();
        run.timeline().targets().filter(target -> isRunning).forEach(target -> {
            if (last.failed(target) > 0) {
                warnings.add(
                        Kind.RECENT_FAILURES.of(last.failed(target), seconds).about(Scope.TARGET, name(target)));
            } else if (last.opm(target) == 0 && last.users(target) > 0 && seconds == RECENT_SECONDS) {
                warnings.add(Kind.RECENTLY_IDLE.of(seconds).about(Scope.TARGET, name(target)));
            }
        });
        run.events().stream()
                .filter(LiveRunSections::hasFailed)
                .forEach(event ->
                        warnings.add(Kind.EVENT_JUST_FAILED.of(event.status()).about(Scope.EVENT, event.name())));
        return warnings;
    }

    List<Section> sections(boolean isRunning) {
        String text = "The " + last() + ".  \"So far\" and \"failed\" count from the end of the warm-up.";
        List<Section> sections = new ArrayList<>();
        sections.add(Section.of("Over time", "").withCharts(charts()));
        sections.add(Section.of("Targets", text, targets()));
        if (!run.events().isEmpty()) {
            sections.add(Section.of("Events", "", events(isRunning)));
        }
        return sections;
    }

    private Table<?> targets() {
        Stretch measured = run.timeline().measured();
        List<Millis> times = recent.times().byTarget();
        return new Table<>("", run.timeline().targets().boxed().toList())
                .text("target", this::name)
                .count("OPM", recent.counts()::opm)
                .figure("mean ms", target -> times.get(target).mean())
                .figure("p95 ms", target -> times.get(target).p95())
                .count("OPM so far", measured::opm)
                .count("failed", target -> run.elapsed() > 0 ? (double) measured.failed(target) : Double.NaN);
    }

    private Table<?> events(boolean isRunning) {
        String open = isRunning ? "under way" : "never ended";
        return new Table<>("", run.events())
                .text("event", Events.Event::name)
                .text("state", event -> hasFailed(event) ? "FAILED" : Double.isFinite(event.end()) ? "ended" : open)
                .figure("start s", Events.Event::start)
                .figure("took s", event -> event.end() - event.start());
    }

    private static boolean hasFailed(Events.Event event) {
        return event.status() != null && event.status() != 0;
    }

    private List<Chart> charts() {
        TimelineTail timeline = run.timeline();
        int targets = run.info().targets().size();
        boolean each = targets > 1 && targets <= MOST_LINES;
        List<Chart.Series> opm = each
                ? ofEach(Stretch::opm)
                : List.of(line(targets == 1 ? name(0) : "all targets", step -> sum(step::opm)));
        ToDoubleFunction<Stretch> slowest = step -> timeline.targets()
                .mapToDouble(step::worstP99)
                .filter(Double::isFinite)
                .max()
                .orElse(Double.NaN);
        List<Chart.Series> times =
                each ? ofEach(Stretch::worstP99) : List.of(line(targets == 1 ? name(0) : "slowest target", slowest));
        List<Window> steps = timeline.steps().stream().map(Stretch::window).toList();
        String of = steps.stream().anyMatch(step -> step.length() > 1) ? " of the worst second" : "";
        List<Chart.Band> bands = new ArrayList<>();
        if (run.info().warmupSeconds() > 0) {
            bands.add(new Chart.Band("warmup", "warm-up", -run.info().warmupSeconds(), 0));
        }
        for (Events.Event event : run.events()) {
            double end = Double.isFinite(event.end()) ? event.end() : Math.max(event.start(), run.elapsed());
            bands.add(new Chart.Band("event", event.name(), event.start(), end));
        }
        return List.of(
                Plot.overTime("Orders a minute", "OPM", steps, opm, bands),
                Plot.overTime("Response time (p99" + of + ")", "ms", steps, times, bands));
    }

    private List<Chart.Series> ofEach(ToDoubleBiFunction<Stretch, Integer> figure) {
        return run.timeline()
                .targets()
                .mapToObj(target -> line(name(target), step -> figure.applyAsDouble(step, target)))
                .toList();
    }

    private Chart.Series line(String name, ToDoubleFunction<Stretch> figure) {
        return Plot.series(name, run.timeline().steps(), figure);
    }

    private double sum(IntToDoubleFunction ofTarget) {
        return run.timeline().targets().mapToDouble(ofTarget).sum();
    }

    private String last() {
        return "last " + recent.counts().window().length() + " s";
    }

    private String name(int target) {
        return run.info().targets().get(target).name();
    }
}
