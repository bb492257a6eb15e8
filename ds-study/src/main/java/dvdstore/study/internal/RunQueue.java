package dvdstore.study.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.driver.settings.RunPlan;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.format.internal.StudyHistory;
import dvdstore.report.internal.SweepAnswer;
import dvdstore.report.view.internal.Sentences;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which run of a sweep comes next. It does no I/O. It starts from the runs that the sweep has made before, which is what
 * lets a sweep be resumed or amended. Not thread-safe.
 */
final class RunQueue {
    /** Of a folder's name, so that a path stays within Windows' limit. */
    private static final int LONGEST_NAME = 60;

    /** A search takes about so many points. */
    private static final int USUAL_SEARCH = 8;

    /**
     * One run.
     *
     * @param name of its folder
     * @param round from 1
     */
    record Job(String name, Combination combination, Series.Load load, int round) {
        RunPlan plan() {
            return combination.plan(load, round);
        }

        boolean isSamePoint(Job other) {
            return combination.equals(other.combination) && load.equals(other.load);
        }
    }

    private final SweepPlan plan;
    private final StudyHistory earlier;
    private final Set<String> folders;
    private final List<Series> series = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();

    /** The earlier points that no slot has taken over. */
    private final List<StudyHistory.Point> unmatched;

    private int searching;

    RunQueue(SweepPlan plan) {
        this(plan, StudyHistory.NONE, Set.of());
    }

    /**
     * Before {@link #next} is asked, each run of {@link #kept} must be given to {@link #finished} or {@link #forget}.
     *
     * @param folders the names of all that is in the sweep's folder
     */
    RunQueue(SweepPlan plan, StudyHistory earlier, Set<String> folders) {
        this.plan = plan;
        this.earlier = earlier;
        this.folders = folders;
        unmatched = new ArrayList<>(earlier.points());
        plan.parts().forEach(part -> series.add(part.series()));
        for (int part = 0; part < series.size(); part++) {
            for (Series.Load load :
                    isSearch() ? searched(part) : series.get(part).loads()) {
                add(part, load);
            }
        }
    }

    /** The earlier runs that count. */
    List<Job> kept() {
        return slots.stream()
                .flatMap(slot -> slot.history().counted().stream().map(run -> job(slot, slot.roundOf(run))))
                .toList();
    }

    /** The labels of the points that were measured, and that the plan no longer has. */
    List<String> dropped() {
        return unmatched.stream()
                .filter(StudyHistory.Point::wasMeasured)
                .map(StudyHistory.Point::label)
                .toList();
    }

    /** Where the points are known beforehand, repeats go in rounds, so that a drifting lab favours none of them. */
    Optional<Job> next() {
        if (slots.stream().allMatch(Slot::isDone)) {
            addRound();
        }
        while (isSearch() && searching < series.size() && slots.stream().allMatch(Slot::isDone)) {
            // A search cannot choose its next load without the last.
            Optional<Series.Load> load = slots.stream().noneMatch(slot -> slot.part == searching && slot.isMissing())
                    ? series.get(searching).next(points(searching))
                    : Optional.empty();
            load.ifPresentOrElse(next -> add(searching, next), () -> searching++);
        }
        return slots.stream()
                .filter(slot -> !slot.isDone())
                .min(Comparator.comparingInt(Slot::made))
                .map(slot -> job(slot, slot.openRounds().findFirst().orElseThrow()));
    }

    /** Takes the result of a run that {@link #next} or {@link #kept} gave. */
    void finished(Job job, RunSummary run) {
        Slot slot = slotOf(job);
        if (!slot.history().counted().contains(job.name)) {
            slot.add(new StudyHistory.Run(job.name, run.result().start(), StudyHistory.State.COUNTED));
        }
        slot.point.runs().put(job.name, run);
    }

    /** Makes a run that was {@link #kept} one that is still to be made. */
    void forget(Job job) {
        slotOf(job).forget(job.name);
    }

    /** Goes on without the run that {@link #next} gave. */
    void leaveGap(Job job, StudyHistory.State cause) {
        slotOf(job).add(new StudyHistory.Run(job.name, null, cause));
    }

    /** How many runs are done, gaps included. */
    int made() {
        return slots.stream().mapToInt(Slot::made).sum();
    }

    /** Gives up the next run, and keeps its search to the threads that it has reached. False if that is no way on. */
    boolean stayBelow(Job job) {
        Slot slot = slotOf(job);
        int reached = points(slot.part).stream()
                .filter(point -> point.threads() != slot.load.threads())
                .mapToInt(Sweep.Point::threads)
                .max()
                .orElse(Integer.MAX_VALUE);
        boolean isNew =
                earlier.points().stream().noneMatch(point -> point.folder().equals(slot.stem) && point.wasMeasured());
        Optional<Series> lower =
                series.get(slot.part).upTo(reached).filter(unused -> isNew && job.load.threads() > reached);
        lower.ifPresent(kept -> {
            series.set(slot.part, kept);
            slots.remove(slot);
        });
        return lower.isPresent();
    }

    boolean isSearch() {
        return series.get(0).loads().isEmpty();
    }

    Sweep.Kind kind() {
        return series.get(0).kind();
    }

    /** Whether every point that is known so far has its runs. */
    boolean isFull() {
        return slots.stream().allMatch(Slot::isDone);
    }

    /** The runs that are still to be made, in order. Of a search they are a guess, with the load that it starts from. */
    List<Job> remaining() {
        Map<Integer, List<Job>> byTurn = new TreeMap<>();
        for (Slot slot : slots) {
            int turn = slot.made();
            for (int round : slot.openRounds().toArray()) {
                byTurn.computeIfAbsent(turn++, key -> new ArrayList<>()).add(job(slot, round));
            }
        }
        List<Job> jobs = new ArrayList<>();
        byTurn.values().forEach(jobs::addAll);
        for (int part = searching; isSearch() && part < series.size(); part++) {
            long points = Math.max(1, USUAL_SEARCH - slotsOf(part).count());
            Series.Load first = series.get(part).next(List.of()).orElseThrow();
            Job guess = new Job("", plan.parts().get(part).combination(), first, 1);
            jobs.addAll(Collections.nCopies((int) points * plan.repeat(), guess));
        }
        return jobs;
    }

    /** The further runs that an automatic repeat may add to {@link #remaining}, each standing for its time alone. */
    List<Job> mostAdded() {
        List<Job> jobs = new ArrayList<>();
        slots.forEach(slot -> jobs.addAll(Collections.nCopies(
                Math.max(0, plan.repeatLimit() - Math.max(slot.repeats, slot.made())), job(slot, 1))));
        List<Job> guesses = isSearch()
                ? remaining().stream().filter(job -> job.name.isEmpty()).toList()
                : List.of();
        for (int n = 0; n < guesses.size(); n += plan.repeat()) {
            jobs.addAll(Collections.nCopies(plan.repeatLimit() - plan.repeat(), guesses.get(n)));
        }
        return jobs;
    }

    /** The points that have figures. */
    List<MeasuredPoint> measured() {
        return summary().measured();
    }

    SweepSummary summary() {
        Map<Map<String, String>, Series> byValues = new LinkedHashMap<>();
        IntStream.range(0, series.size()).forEach(part -> byValues.put(values(part), series.get(part)));
        List<Slot> inOrder = slots.stream()
                .sorted(Comparator.comparingInt(slot -> slot.part))
                .toList();
        return new SweepSummary(
                byValues,
                plan.namesLoads(),
                inOrder.stream().map(slot -> slot.point).toList(),
                new StudyHistory(inOrder.stream().map(Slot::history).toList(), earlier.amendments()),
                plan.isRehearsal());
    }

    /** A search has drawn its conclusions from its earlier points, so there only the point itself gets the round. */
    private void addRound() {
        List<Slot> vague = slots.stream()
                .filter(slot -> slot.made() < plan.repeatLimit()
                        && !slot.point.runs().isEmpty()
                        && !slot.point.repeats().isPrecise())
                .toList();
        int rounds = vague.stream().mapToInt(slot -> slot.made() + 1).min().orElse(0);
        (isSearch() ? vague : slots).forEach(slot -> slot.repeats = Math.max(slot.repeats, rounds));
    }

    private Map<String, String> values(int part) {
        return plan.parts().get(part).combination().values();
    }

    private Stream<Slot> slotsOf(int part) {
        return slots.stream().filter(slot -> slot.part == part);
    }

    /** A search can come to the same load twice, so the name decides. */
    private Slot slotOf(Job job) {
        return slots.stream()
                .filter(slot ->
                        job.name.startsWith(slot.stem) && slot.name(job.round).equals(job.name))
                .findFirst()
                .orElseThrow();
    }

    private List<Sweep.Point> points(int part) {
        Stream<MeasuredPoint> all = slotsOf(part).map(slot -> slot.point);
        return Points.of(kind(), all.filter(point -> !point.runs().isEmpty()).toList(), Sentences.ENGLISH);
    }

    /** The loads that a search has tried. They stay, even if it would choose others from today's figures. */
    private List<Series.Load> searched(int part) {
        return unmatched.stream()
                .filter(point ->
                        point.values().equals(values(part)) && !point.runs().isEmpty())
                .map(point -> new Series.Load(point.threads(), point.targets(), point.verification()))
                .toList();
    }

    private Job job(Slot slot, int round) {
        return new Job(slot.name(round), plan.parts().get(slot.part).combination(), slot.load, round);
    }

    private void add(int part, Series.Load load) {
        Map<String, String> values = values(part);
        String label = Stream.of(
                        SweepAnswer.describe(values),
                        plan.namesLoads() ? series.get(part).label(load) : "")
                .filter(text -> !text.isEmpty())
                .collect(joining(", "));
        boolean addsTargets = kind() == Sweep.Kind.ADD_TARGETS;
        Optional<StudyHistory.Point> before = unmatched.stream()
                .filter(made -> made.values().equals(values) && made.verification() == load.verification())
                .filter(made -> addsTargets ? made.targets() == load.targets() : made.threads() == load.threads())
                .findFirst();
        before.ifPresent(unmatched::remove);
        String stem = before.map(StudyHistory.Point::folder).orElseGet(() -> newStem(label));
        List<StudyHistory.Run> runs = before.map(StudyHistory.Point::runs).orElse(List.of());
        Predicate<String> exists = name -> folders.contains(name)
                || runs.stream().anyMatch(run -> run.name().equals(name));
        boolean isBare = exists.test(stem) || (plan.repeat() == 1 && !exists.test(Slot.name(stem, 1)));
        int reached = Math.min(
                plan.repeatLimit(), before.map(StudyHistory.Point::repeats).orElse(0));
        MeasuredPoint point = new MeasuredPoint(
                values, label, load.threads(), load.verification(), new LinkedHashMap<>(), plan.hasAutoRepeat());
        String firstName = isBare ? stem : Slot.name(stem, 1);
        Slot slot = new Slot(part, load, stem, firstName, point, Math.max(plan.repeat(), reached));
        runs.forEach(slot::add);
        slots.add(slot);
    }

    /** With a number that no point has had. A release kept no note of a point until it had a run, so its folder is looked for. */
    private String newStem(String label) {
        // The number keeps folders apart, so a value can lose whatever a file system would not take as text.
        String safe = label.replaceAll("[^A-Za-z0-9_.]+", "-").replaceAll("\\.{2,}", ".");
        String words = safe.substring(0, Math.min(safe.length(), LONGEST_NAME)).replaceFirst("[-.]+$", "");
        int highest = Stream.concat(
                        slots.stream().map(slot -> slot.stem),
                        earlier.points().stream().map(StudyHistory.Point::folder))
                .mapToInt(stem -> Integer.parseInt(stem.substring(0, stem.indexOf('-'))))
                .max()
                .orElse(0);
        IntFunction<String> numbered = number -> String.format(Locale.ROOT, "%02d-", number) + words;
        String begun = numbered.apply(earlier.points().size() + 1);
        boolean wasBegun = (folders.contains(begun) || folders.contains(Slot.name(begun, 1)))
                && slots.stream().noneMatch(slot -> slot.stem.equals(begun))
                && earlier.points().stream().noneMatch(point -> point.folder().equals(begun));
        return wasBegun ? begun : numbered.apply(highest + 1);
    }
}
