package dvdstore.report.analysis.internal;

import dvdstore.report.Events;
import dvdstore.report.RunInfo;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Pause;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.internal.Stall;
import dvdstore.store.Failure;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells an accident from a result. An overloaded target is slow, fails some calls or stalls again and again, and an event
 * may do anything to it: all of that is what a run is there to measure.
 */
public record Validity(
        RunInfo info, Timeline timeline, List<Stall> stalls, List<Events.Event> events, List<Pause> pauses) {
    /** Shorter stalls and pauses only get a warning. */
    private static final double SHORTEST_SECONDS = 1;

    private static final double PAUSED_SECONDS = 2;
    private static final double PAUSED_SHARE = 0.01;
    private static final double FROZEN_SECONDS = 5;
    private static final double FROZEN_SHARE = 0.05;

    /** In a shorter silence, a target that makes few orders may only be slow. */
    private static final double FROZEN_ORDERS = 20;

    /** So many stalls of a like length are the target's habit, as with checkpoints on a slow disk. */
    private static final int HABIT = 3;

    /** A command may return before its effect begins, as a reboot does. */
    private static final double AFTERMATH_SECONDS = 30;

    private static final String OUTAGE = "outage";
    private static final Set<String> GONE = Set.of(Failure.CONNECTION.toString(), Failure.READ_ONLY.toString());

    /** A web tier answers so when its database is gone, but also when it is overloaded. */
    private static final Set<String> UNAVAILABLE = Set.of("HTTP 502", "HTTP 503");

    /** Empty for a valid run. */
    public static Optional<Finding> of(RawRun run) {
        return new Validity(run.info(), run.timeline(), run.stalls().orElse(List.of()), run.events(), run.pauses())
                .judge();
    }

    /** The driver comes first, since its pause looks like a stall of every target. */
    public Optional<Finding> judge() {
        return ofDriver()
                .or(() -> timeline.targets()
                        .mapToObj(this::ofTarget)
                        .flatMap(Optional::stream)
                        .max(Comparator.comparingDouble(found -> found.number("seconds"))));
    }

    /** In an event, however small a share of the run it is, a pause would pass for the event's stall. */
    private Optional<Finding> ofDriver() {
        List<Pause> whole = Pause.joined(pauses).stream()
                .filter(pause -> pause.seconds() >= SHORTEST_SECONDS && pause.end() > 0 && pause.start() < seconds())
                .toList();
        if (whole.stream().mapToDouble(Pause::seconds).sum() < PAUSED_SECONDS) {
            return Optional.empty();
        }
        List<Pause> measured = whole.stream()
                .map(pause -> new Pause(Math.max(0, pause.start()), Math.min(seconds(), pause.end())))
                .toList();
        double total = measured.stream().mapToDouble(Pause::seconds).sum();
        boolean inEvent = measured.stream()
                .anyMatch(pause ->
                        events.stream().anyMatch(event -> pause.end() > event.start() && pause.start() < end(event)));
        return measured.stream()
                .max(Comparator.comparingDouble(Pause::seconds))
                .filter(longest -> inEvent || total >= PAUSED_SHARE * seconds())
                .map(longest -> Kind.INVALID.of("driver-paused", longest.start(), total, seconds()));
    }

    private Optional<Finding> ofTarget(int target) {
        List<Stall> unplanned = stalls.stream()
                .filter(stall -> stall.target() == target && stall.overlaps(0, seconds()))
                .map(this::beforeAnyEvent)
                .filter(stall -> length(stall) >= SHORTEST_SECONDS || isCutOff(stall))
                .map(stall -> stall.within(timeline.measured()))
                .filter(stall -> length(stall) > 0)
                .toList();
        List<Stall> failing = unplanned.stream()
                .filter(stall -> timeline.failed(target, touched(stall)) > 0)
                .toList();
        if (!failing.isEmpty() && hadError(target, GONE)) {
            return invalid(OUTAGE, failing.stream());
        }
        double longest = unplanned.stream().mapToDouble(Validity::length).max().orElse(0);
        if (unplanned.stream().filter(stall -> length(stall) >= longest / 2).count() >= HABIT) {
            return Optional.empty();
        }
        Stream<Stall> refused =
                failing.stream().filter(stall -> hadError(target, UNAVAILABLE) && isOutOfCharacter(stall));
        double frozen = Math.max(FROZEN_SECONDS, FROZEN_SHARE * seconds());
        Stream<Stall> silent = unplanned.stream().filter(stall -> length(stall) >= frozen && isOutOfCharacter(stall));
        return invalid(OUTAGE, refused).or(() -> invalid("freeze", silent));
    }

    /** By the run's end. Users pause after a failure, for about as long as they have been failing. */
    private boolean isCutOff(Stall stall) {
        return stall.millis() >= Stall.NOTABLE_MILLIS && stall.end() + length(stall) >= seconds();
    }

    /** An event answers for a stall from its own start on, however long that lasts. */
    private Stall beforeAnyEvent(Stall stall) {
        double end = events.stream()
                .filter(event -> stall.overlaps(event.start(), end(event) + AFTERMATH_SECONDS))
                .mapToDouble(event -> Math.max(stall.start(), event.start()))
                .min()
                .orElse(stall.end());
        return new Stall(stall.target(), stall.lastSuccess(), stall.start(), end);
    }

    /** Goes by the target's pace in the rest of the run, warm-up included. One that hung from the start has shown none. */
    private boolean isOutOfCharacter(Stall stall) {
        if (length(stall) < SHORTEST_SECONDS) {
            return false;
        }
        Window silent = touched(stall);
        double pace = timeline.all()
                .seconds()
                .filter(second -> !silent.contains(second) && timeline.isActive(stall.target(), second))
                .map(second -> timeline.orders(stall.target(), second))
                .average()
                .orElse(0);
        return pace * length(stall) >= FROZEN_ORDERS
                || (2 * length(stall) >= seconds() && timeline.failed(stall.target(), silent) == 0);
    }

    private boolean hadError(int target, Set<String> kinds) {
        RunInfo.Ending ending = info.ending();
        String name = info.targets().get(target).name();
        return ending != null
                && ending.errors().stream()
                        .anyMatch(error -> error.target().equals(name) && kinds.contains(error.kind()));
    }

    private Optional<Finding> invalid(String cause, Stream<Stall> found) {
        List<Stall> all = found.toList();
        double total = all.stream().mapToDouble(Validity::length).sum();
        return all.stream()
                .max(Comparator.comparingDouble(Validity::length))
                .map(longest -> Kind.INVALID
                        .of(cause, longest.start(), total, seconds())
                        .about(
                                Finding.Scope.TARGET,
                                info.targets().get(longest.target()).name()));
    }

    private int seconds() {
        return timeline.measured().length();
    }

    private double end(Events.Event event) {
        return Double.isFinite(event.end()) ? event.end() : seconds();
    }

    private static double length(Stall stall) {
        return stall.end() - stall.start();
    }

    private static Window touched(Stall stall) {
        return new Window((int) stall.start(), (int) Math.ceil(stall.end()));
    }
}
