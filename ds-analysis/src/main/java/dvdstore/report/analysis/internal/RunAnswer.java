package dvdstore.report.analysis.internal;

import dvdstore.report.Result;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Conclusion;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.Steady;
import dvdstore.report.internal.UnknownCount;
import dvdstore.statistics.internal.Uncertain;
import dvdstore.store.Shard;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What a run showed, in the order in which a reader needs it. */
public final class RunAnswer {
    private RunAnswer() {}

    public static List<Finding> of(Result result) {
        Result.Figures f = result.figures();
        if (f.measuredSeconds() == 0) {
            return List.of(Kind.NOTHING_MEASURED.of());
        }
        boolean bursty = result.targets().stream().anyMatch(target -> target.activeSeconds() < f.measuredSeconds());
        double p95 = f.orders() == 0 ? Double.NaN : f.orderMillis().p95();
        boolean paced = result.targets().stream().allMatch(target -> Objects.equals(target.rateReached(), true));
        List<Finding> answer = new ArrayList<>(List.of(
                Kind.THROUGHPUT.of(f.opm(), bursty ? f.opmWhileActive() : null, f.measuredSeconds(), p95, paced)));
        List<Misses.Miss> misses = Misses.of("", result).toList();
        if (!misses.isEmpty()) {
            Misses.Miss first = misses.get(0);
            answer.add(Kind.LIMIT_MISSED
                    .of(first.limit().text(), first.value())
                    .with("figure", first.limit().figure())
                    .with("more", misses.size() > 1 ? misses.size() - 1 : null)
                    .about(Finding.Scope.TARGET, first.target()));
        }
        BiConsumer<Boolean, Kind> when = (applies, kind) -> answer.addAll(applies ? List.of(kind.of()) : List.of());
        if (result.settings().get("shard") instanceof String shard
                && Shard.parse(shard).count() > 1) {
            answer.add(Kind.SHARD_ALONE.of(shard));
        } else {
            when.accept(Objects.equals(result.qosMet(), true), Kind.LIMITS_MET);
        }
        when.accept(
                result.targets().stream().anyMatch(target -> Objects.equals(target.rateReached(), false)),
                Kind.RATE_MISSED);
        if (Objects.equals(result.steady().verdict(), false)) {
            List<Steady.Shift> shifts = result.steady().shifts();
            answer.add(
                    Kind.NOT_STEADY.of(shifts.isEmpty() ? null : shifts.get(0).start()));
        }
        when.accept(result.audit() != null && !result.audit().passed(), Kind.AUDIT_FAILED);
        when.accept(!result.complete(), Kind.RUN_INCOMPLETE);
        return answer;
    }

    /** The one sentence that its report starts with. Of several events, it is about the one that cost most. */
    public static Finding lead(RunAnalysis run) {
        Result result = run.result();
        Figure figure = figure(result);
        ToDoubleFunction<Result.Event> cost = event -> {
            double percent = event.during().change(figure).changePercent();
            return Double.isNaN(percent) ? Double.NEGATIVE_INFINITY : figure == Figure.OPM ? -percent : percent;
        };
        return result.events().stream()
                .filter(event -> event.failedOrders() != UnknownCount.VALUE)
                .max(Comparator.comparingDouble(cost))
                .map(RunAnswer::of)
                .orElseGet(() -> of(result)
                        .get(0)
                        .with(figure == Figure.OPM ? "opmInterval" : "p95MillisInterval", interval(run)));
    }

    /** The figure that answers its question: at a set rate the response time, also where the rate was missed. */
    public static Figure figure(Result result) {
        return result.targets().stream().allMatch(target -> target.rateReached() != null) ? Figure.P95 : Figure.OPM;
    }

    /** That of this figure over the measured time. */
    public static Row.Interval interval(RunAnalysis run) {
        Window measured = run.timeline().measured();
        Uncertain whole = measured.length() == 0
                ? Uncertain.single(Double.NaN)
                : run.estimate(figure(run.result()), run.raw().allTargets(), measured);
        double low = whole.low(Uncertain.CONFIDENCE);
        double high = whole.high(Uncertain.CONFIDENCE);
        return new Row.Interval(low, high, whole.variance().degrees(), whole.value(), whole.value(), 1);
    }

    public static Finding of(Result.Event event) {
        Optional<Map.Entry<String, Change>> low = stayedLow(event);
        Finding effect = event.failedOrders() == UnknownCount.VALUE
                ? Kind.EVENT_NOT_MEASURED.of()
                : Kind.EVENT_EFFECT.of(
                        event.failed() ? event.status() : null,
                        event.durationSeconds(),
                        opmDuring(event),
                        change(event.during().change(Figure.MEAN), Figure.MEAN, "during"),
                        event.longestStallMillis(),
                        event.longestStallSeconds(),
                        event.recoverySeconds(),
                        low.map(Map.Entry::getValue).orElse(null),
                        event.failedOrders(),
                        event.lostOrders());
        return low.filter(found -> !found.getKey().isEmpty())
                .map(found -> effect.with("lowTarget", found.getKey()))
                .orElse(effect)
                .about(Finding.Scope.EVENT, event.name());
    }

    /** By how much OPM clearly stayed below its baseline: in the total, which has no name, or else on a target. */
    private static Optional<Map.Entry<String, Change>> stayedLow(Result.Event event) {
        Map<String, Change> changes =
                new LinkedHashMap<>(Map.of("", event.after().change(Figure.OPM)));
        for (Result.TargetImpact target : event.targets()) {
            if (target.impact() != null) {
                changes.put(target.name(), target.impact().after().change(Figure.OPM));
            }
        }
        return changes.entrySet().stream()
                .filter(after -> Double.isNaN(event.recoverySeconds())
                        && after.getValue().conclusion() == Conclusion.LOWER
                        && after.getValue().exceeds(100 * Recovery.TOLERATED_DROP))
                .findFirst();
    }

    /** Null if the figure could not be compared. */
    static @Nullable Finding change(Change change, Figure figure, String period) {
        boolean hasInterval = Double.isFinite(change.marginPercent());
        return Double.isFinite(change.changePercent())
                ? Kind.CHANGE.of(figure.key(), period, change.conclusion().toString(), hasInterval, change, null, null)
                : null;
    }

    /** Of several targets, the one that lost most is named. */
    private static @Nullable Finding opmDuring(Result.Event event) {
        Finding total = change(event.during().change(Figure.OPM), Figure.OPM, "during");
        if (total == null || event.targets().size() == 1) {
            return total;
        }
        return event.targets().stream()
                .filter(target -> target.impact() != null
                        && target.impact().during().change(Figure.OPM).conclusion() == Conclusion.LOWER)
                .min(Comparator.comparingDouble(Result.TargetImpact::opmChangePercent))
                .map(worst -> total.with("worstTarget", worst.name()).with("worstPercent", worst.opmChangePercent()))
                .orElse(total);
    }
}
