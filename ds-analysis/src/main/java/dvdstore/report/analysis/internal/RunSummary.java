package dvdstore.report.analysis.internal;

import static dvdstore.statistics.internal.Uncertain.single;
import static java.util.Objects.requireNonNull;

import dvdstore.report.Result;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Impact;
import dvdstore.report.internal.PeriodFigures;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Subject;
import dvdstore.statistics.internal.Uncertain;
import dvdstore.statistics.internal.Variance;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * What a sweep or a comparison needs of one run: small enough to keep for thousands.
 *
 * @param figures a change among them is a ratio
 */
public record RunSummary(
        Result result,
        List<Finding> warnings,
        Map<Subject, Map<Quantity, Uncertain>> figures,
        double mattersPercent,
        TestBed testBed) {
    /** The interval of a change does not say how many it had, and has their effect in its width. */
    private static final double MANY_DEGREES = 1_000;

    public static RunSummary of(RunAnalysis run) {
        Map<Subject, Map<Quantity, Uncertain>> figures = new LinkedHashMap<>();
        run.subjects().forEach((subject, targets) -> {
            Map<Quantity, Uncertain> whole =
                    estimates(run, targets, run.timeline().measured());
            figures.put(subject, whole);
            if (subject.equals(Subject.RUN)) {
                HostFigures host = new HostFigures(run);
                whole.put(Quantity.HOST_CPU, single(host.cpuPercent()));
                whole.put(Quantity.POWER, single(host.watts()));
                whole.put(Quantity.OPM_PER_WATT, single(host.opmPerWatt()));
                whole.put(Quantity.DISK_READ, single(host.readMillis()));
                whole.put(Quantity.DISK_WRITE, single(host.writeMillis()));
                return;
            }
            for (Window step : TargetResults.steps(run.timeline(), targets)) {
                Map<Quantity, Uncertain> own = estimates(run, targets, step);
                own.put(Quantity.LOAD, single(TargetResults.percent(run.info(), targets, step)));
                figures.put(new Subject(subject.scope(), subject.name(), null, step.from()), own);
            }
        });
        for (Result.Event event : run.result().events()) {
            Impact total = new Impact(
                    event.longestStallSeconds(),
                    event.longestStallMillis(),
                    event.recoverySeconds(),
                    event.failedOrders(),
                    event.lostOrders(),
                    event.before(),
                    event.during(),
                    event.after());
            figures.put(new Subject(Subject.Scope.RUN, "", event.name(), null), ofEvent(event, total));
            BiConsumer<Subject.Scope, List<Result.TargetImpact>> add =
                    (scope, parts) -> parts.forEach(part -> figures.put(
                            new Subject(scope, part.name(), event.name(), null),
                            ofEvent(event, requireNonNull(part.impact()))));
            add.accept(Subject.Scope.GROUP, event.groups());
            add.accept(Subject.Scope.TARGET, event.targets().size() > 1 ? event.targets() : List.of());
        }
        List<Finding> warnings = Stream.concat(run.invalidity().stream(), run.warnings().stream())
                .toList();
        return new RunSummary(
                run.result(), warnings, figures, run.mattersPercent(), run.raw().testBed());
    }

    /** The same run with figures that were worked out from it, or made up. */
    public RunSummary with(Subject subject, Map<Quantity, Uncertain> others) {
        return new RunSummary(result, List.of(), Map.of(subject, others), mattersPercent, testBed);
    }

    /** The figure that answers its question. At a set rate OPM is equal by design, so that is the response time. */
    public Quantity lead() {
        return result.targets().stream().allMatch(target -> Objects.equals(target.rateReached(), true))
                ? Quantity.P95
                : Quantity.OPM;
    }

    Uncertain estimate(Subject subject, Quantity quantity) {
        return figures.getOrDefault(subject, Map.of()).getOrDefault(quantity, single(Double.NaN));
    }

    private static Map<Quantity, Uncertain> estimates(RunAnalysis run, List<Integer> targets, Window window) {
        Map<Quantity, Uncertain> estimates = new EnumMap<>(Quantity.class);
        Stream.of(Figure.values())
                .forEach(figure -> estimates.put(figure.quantity(), run.estimate(figure, targets, window)));
        return estimates;
    }

    private static Map<Quantity, Uncertain> ofEvent(Result.Event event, Impact impact) {
        Map<Quantity, Uncertain> figures = new EnumMap<>(Quantity.class);
        PeriodFigures before = impact.before();
        PeriodFigures during = impact.during();
        figures.put(Quantity.DURATION, single(event.durationSeconds()));
        figures.put(Quantity.STALL, single(impact.longestStallMillis()));
        figures.put(Quantity.RECOVERY, single(impact.recoverySeconds()));
        figures.put(Quantity.OPM_BEFORE, single(before.value(Figure.OPM)));
        figures.put(Quantity.OPM_DURING, later(Figure.OPM, during));
        figures.put(Quantity.OPM_AFTER, later(Figure.OPM, impact.after()));
        figures.put(Quantity.MEAN_DURING, later(Figure.MEAN, during));
        figures.put(Quantity.OPM_CHANGE, of(during.change(Figure.OPM)));
        figures.put(Quantity.MEAN_CHANGE, of(during.change(Figure.MEAN)));
        figures.put(Quantity.P99_CHANGE, of(during.change(Figure.P99)));
        figures.put(Quantity.CPU_CHANGE, of(during.change(Figure.CPU)));
        figures.put(Quantity.OPM_AFTER_CHANGE, of(impact.after().change(Figure.OPM)));
        figures.put(Quantity.MEAN_AFTER_CHANGE, of(impact.after().change(Figure.MEAN)));
        figures.put(Quantity.FAILED_RUNS, single(event.failed() ? 1 : 0));
        return figures;
    }

    private static Uncertain later(Figure figure, PeriodFigures period) {
        return new Uncertain(period.value(figure), of(period.change(figure)).variance());
    }

    private static Uncertain of(Change change) {
        if (change.changePercent() == -100 && change.conclusion().isDifference()) {
            return new Uncertain(0, Variance.known(0));
        }
        return Uncertain.within(
                1 + change.changePercent() / 100, 100 + change.lowPercent(), 100 + change.highPercent(), MANY_DEGREES);
    }
}
