package dvdstore.report.format.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.Totals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.HdrHistogram.Histogram;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Adds up what the shards or the drivers of one run have each measured of it. */
public final class ShareSums {
    /** @param targets those that it drove */
    public record Audited(RunInfo.Audit audit, List<String> targets) {}

    private ShareSums() {}

    public static RunInfo.Target target(List<RunInfo.Target> shares) {
        RunInfo.Target t = shares.get(0);
        return new RunInfo.Target(
                t.name(),
                t.url(),
                t.profile(),
                shares.stream().mapToInt(RunInfo.Target::threads).sum(),
                t.cycleSeconds(),
                shares.stream().mapToDouble(RunInfo.Target::rate).sum(),
                t.qos(),
                t.expectedEmptyBrowses(),
                t.settings(),
                t.manifest(),
                t.database(),
                // Shards look at different moments, and a late one would count the orders of the others.
                shares.stream()
                        .map(RunInfo.Target::earlierOrders)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                t.steps());
    }

    public static Second second(List<Second> shares, List<String> calls) {
        Totals totals = new Totals(calls);
        shares.forEach(totals::add);
        Map<String, Histogram> callTimes = new LinkedHashMap<>();
        Map<Integer, Histogram> carried = new TreeMap<>();
        for (Second share : shares) {
            share.callTimes().keySet().forEach(call -> callTimes.put(call, totals.callTimes(call)));
            share.carried()
                    .forEach((age, times) -> carried.computeIfAbsent(age, key -> Second.sparseHistogram())
                            .add(times));
        }
        Second any = shares.get(0);
        int users = shares.stream().mapToInt(Second::activeUsers).sum();
        List<Integer> backlog =
                new ArrayList<>(Collections.nCopies(any.backlog().size(), 0));
        for (int tenth = 0; tenth < backlog.size(); tenth++) {
            for (Second share : shares) {
                backlog.set(tenth, backlog.get(tenth) + share.backlog().get(tenth));
            }
        }
        return new Second(
                any.elapsed(), any.target(), users, totals.tally(), totals.orderTimes(), callTimes, carried, backlog);
    }

    public static List<RunInfo.ErrorKind> errors(List<RunInfo.ErrorKind> ofAll) {
        Map<List<String>, RunInfo.ErrorKind> errors = new LinkedHashMap<>();
        BinaryOperator<RunInfo.ErrorKind> sum =
                (a, b) -> new RunInfo.ErrorKind(a.target(), a.kind(), a.count() + b.count(), a.example());
        ofAll.forEach(error -> errors.merge(List.of(error.target(), error.kind()), error, sum));
        return List.copyOf(errors.values());
    }

    /** @param shares how many there were, with those that were killed before their audit */
    public static RunInfo.Audit audit(List<Audited> audits, int shares, long givenTwice) {
        long acknowledged = 0;
        long lost = givenTwice;
        boolean allLooked = audits.size() == shares;
        boolean failed = false;
        Map<Integer, Long> bySecond = new TreeMap<>();
        Map<String, Map<Integer, Long>> byTarget = new TreeMap<>();
        Set<String> untold = new HashSet<>();
        for (Audited share : audits) {
            RunInfo.Audit audit = share.audit;
            acknowledged += audit.acknowledged();
            lost += requireNonNullElse(audit.lost(), 0L);
            allLooked &= audit.lost() != null;
            failed |= audit.failed() || (audit.lost() != null && audits.size() < shares);
            audit.lostBySecond().forEach((second, count) -> bySecond.merge(second, count, Long::sum));
            share.targets.stream()
                    .filter(target -> !audit.lostByTarget().containsKey(target))
                    .forEach(untold::add);
            audit.lostByTarget().forEach((target, losses) -> {
                Map<Integer, Long> sum = byTarget.computeIfAbsent(target, key -> new TreeMap<>());
                losses.forEach((second, count) -> sum.merge(second, count, Long::sum));
            });
        }
        byTarget.keySet().removeAll(untold);
        return new RunInfo.Audit(
                acknowledged, allLooked || lost > 0 ? Long.valueOf(lost) : null, failed, bySecond, byTarget);
    }

    /** Gives how many were there already. Each share finds its own id in the database, even if another's order lost it first. */
    public static long addIds(Map<String, Roaring64NavigableMap> share, Map<String, Roaring64NavigableMap> all) {
        long twice = 0;
        for (var store : share.entrySet()) {
            Roaring64NavigableMap ids = all.computeIfAbsent(store.getKey(), name -> new Roaring64NavigableMap());
            twice += ids.getLongCardinality() + store.getValue().getLongCardinality();
            ids.or(store.getValue());
            twice -= ids.getLongCardinality();
        }
        return twice;
    }
}
