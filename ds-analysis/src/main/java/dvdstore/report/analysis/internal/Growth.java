package dvdstore.report.analysis.internal;

import static java.util.Objects.requireNonNullElseGet;

import dvdstore.report.Result;
import dvdstore.report.Sweep;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.internal.Bottleneck;
import dvdstore.report.internal.Change;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What kept a sweep's OPM from growing, from the bottlenecks of its runs. */
public final class Growth {

    private Growth() {}

    /** The cause that most of a point's runs and targets have. A target that was not at any limit has no vote. */
    static @Nullable Bottleneck ofPoint(Collection<Result> runs, Wording wording) {
        Map<String, List<Finding>> byKind = new LinkedHashMap<>();
        int limited = 0;
        for (Result run : runs) {
            boolean isLimited = false;
            for (Result.Target target : run.targets()) {
                Bottleneck found = target.bottleneck();
                if (found != null) {
                    Finding evidence = evidence(found)
                            .about(Finding.Scope.TARGET, run.targets().size() == 1 ? "" : target.name());
                    byKind.computeIfAbsent(found.kind(), kind -> new ArrayList<>())
                            .add(evidence);
                    isLimited |= !found.kind().equals(Bottleneck.OFFERED_LOAD);
                }
            }
            limited += isLimited ? 1 : 0;
        }
        if (byKind.isEmpty()) {
            return null;
        }
        // One target's limit is the point's, however many others idle; one run's is not, if its repeats had none.

        if (2 * limited > runs.size()) {
            byKind.remove(Bottleneck.OFFERED_LOAD);
        }
        int votes = byKind.values().stream().mapToInt(List::size).sum();
        List<Finding> each = new ArrayList<>();
        for (var same : byKind.entrySet()) {
            if (2 * same.getValue().size() > votes) {
                return Bottleneck.of(same.getKey(), withMedians(same.getValue().get(0), runs), wording);
            }
            each.add(Kind.VOTES.of(same.getKey(), same.getValue().size()));
        }
        return Bottleneck.of(Bottleneck.UNCLEAR, Kind.CAUSES_DIFFER.of(each), wording);
    }

    /**
     * Names the cause at the lightest load that gained nothing, since an overload can have another. While OPM still
     * grows, it is that of the heaviest load. Empty if the runs cannot tell.
     *
     * @param points those of one combination of the varied values
     */
    public static Optional<Finding> limit(List<Sweep.Point> points, boolean withEvidence, double matters) {
        List<Sweep.Point> byLoad =
                points.stream().sorted(Comparator.comparingLong(Growth::load)).toList();
        double highest =
                points.stream().mapToDouble(point -> point.opm().median()).max().orElse(0);
        Optional<Sweep.Point> knee = byLoad.stream()
                .filter(point -> point.opm().median() >= (1 - matters / 100) * highest)
                .findFirst();
        if (knee.isEmpty()) {
            return Optional.empty();
        }
        List<Sweep.Point> beyond =
                byLoad.stream().filter(point -> load(point) > load(knee.get())).toList();
        Sweep.Point point = beyond.stream().filter(Growth::hasCause).findFirst().orElse(byLoad.get(byLoad.size() - 1));
        Bottleneck found = point.bottleneck();
        if (found == null) {
            return Optional.empty();
        }

        boolean stopped = !beyond.isEmpty() && !found.kind().equals(Bottleneck.OFFERED_LOAD);
        // That it stopped is shown only if no heavier load can have gained what matters.
        Change doubtful = beyond.stream()
                .map(heavier -> Points.opmChange(knee.get(), heavier, 1, matters))
                .filter(gain -> !(gain.highPercent() <= matters))
                .findFirst()
                .map(gain -> gain.conclusion().isDifference() ? gain.withoutInterval() : gain)
                .orElse(null);
        String stoppedAt = stopped ? knee.get().label() : null;
        Finding limit = Kind.GROWTH_LIMIT.of(
                found.kind(), stoppedAt, stopped ? doubtful : null, withEvidence ? evidence(found) : null);
        return Optional.of(limit.about(Finding.Scope.POINT, points.size() == 1 ? "" : point.label()));
    }

    /** Each figure as the median of the runs that have it, like those of the point's row. */
    private static Finding withMedians(Finding first, Collection<Result> runs) {
        String name = first.subject().get(Finding.Scope.TARGET);
        List<Finding> all = runs.stream()
                .flatMap(run -> run.targets().stream())
                .filter(target -> name == null || target.name().equals(name))
                .flatMap(target -> Stream.<Bottleneck>ofNullable(target.bottleneck()))
                .map(Growth::evidence)
                .toList();
        Finding medians = first;
        for (String figure : first.figures().keySet()) {
            // A rule's own figures mean something else under another rule.
            boolean isOwn = first.kind().figures().contains(figure);
            Stream<Finding> alike = all.stream().filter(other -> other.kind() == first.kind() || !isOwn);
            double median = Sweep.Spread.of(alike.mapToDouble(other -> other.number(figure)))
                    .median();
            medians = Double.isFinite(first.number(figure)) ? medians.with(figure, median) : medians;
        }
        return medians;
    }

    private static Finding evidence(Bottleneck found) {
        return requireNonNullElseGet(found.finding(), () -> Kind.RECORDED.of(null, found.evidence(), null));
    }

    private static boolean hasCause(Sweep.Point point) {
        Bottleneck found = point.bottleneck();
        return found != null
                && !List.of(Bottleneck.UNCLEAR, Bottleneck.OFFERED_LOAD).contains(found.kind());
    }

    static long load(Sweep.Point point) {
        return (long) point.threads() * point.targets();
    }
}
