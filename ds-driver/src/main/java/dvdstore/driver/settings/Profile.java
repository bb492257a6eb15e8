package dvdstore.driver.settings;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.internal.Step;
import dvdstore.store.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * When users are active: always in the warm-up, and then for {@code on} seconds of every {@code period}, starting at
 * {@code offset}. A period of 0 means always. With steps, a share of them is active instead. Seconds count from the start of the measurement.
 */
public record Profile(String name, int on, int period, int offset, List<Step> steps) {
    /** Later than any run ends. */
    public static final int NEVER = Integer.MAX_VALUE;

    private static final String STEPS = "steps:";
    private static final int MOST_STEPS = 100;
    static final Profile STEADY = new Profile("steady", 0, 0, 0);
    static final Profile TILE = new Profile("tile", 0, 0, 0);
    static final List<Profile> OF_TILE =
            List.of(STEADY, new Profile("burst3", 180, 300, 0), new Profile("burst4", 240, 300, 0));

    private static final Pattern BURST = Pattern.compile("burst:([^/]+)/([^+]+)(?:\\+(.+))?");

    public Profile(String name, int on, int period, int offset) {
        this(name, on, period, offset, List.of());
    }

    static Profile parse(String text) {
        if (text.startsWith(STEPS)) {
            return new Profile(text, 0, 0, 0, parseSteps(text));
        }
        Matcher burst = BURST.matcher(text);
        if (!burst.matches()) {
            String remedy =
                    "Use steady, burst3, burst4, tile, a burst such as burst:3s/5s or burst:1m/5m+2m, or steps such as steps:0s=25%,5m=100%.";
            return Stream.concat(OF_TILE.stream(), Stream.of(TILE))
                    .filter(profile -> profile.name.equalsIgnoreCase(text))
                    .findFirst()
                    .orElseThrow(() -> Problem.usage("'" + text + "' is not a profile.", remedy));
        }
        ToIntFunction<String> seconds = time -> (int) Values.wholeSeconds(time).toSeconds();
        Profile profile = new Profile(
                text,
                seconds.applyAsInt(burst.group(1)),
                seconds.applyAsInt(burst.group(2)),
                seconds.applyAsInt(requireNonNullElse(burst.group(3), "0")));
        if (profile.on == 0 || profile.on >= profile.period || profile.offset >= profile.period) {
            throw Problem.usage(
                    "In '" + text
                            + "', the burst must last at least 1s, and both it and its offset must be shorter than the period.",
                    "Write it like burst:3s/5s.");
        }
        return profile;
    }

    private static List<Step> parseSteps(String text) {
        List<Step> steps = new ArrayList<>();
        for (String step : text.substring(STEPS.length()).split(",", -1)) {
            String[] sides = step.split("=", -1);
            Problem.refuseIf(
                    sides.length != 2,
                    "In '" + text + "', '" + step + "' is not a step.",
                    "Write each as TIME=PERCENT, like steps:0s=25%,5m=100%. In a [list] or {mapping} of a file, put it in quotes.");
            int start = (int) Values.wholeSeconds(sides[0].strip()).toSeconds();
            Problem.refuseIf(
                    steps.isEmpty()
                            ? start != 0
                            : start <= steps.get(steps.size() - 1).start(),
                    "In '" + text + "', the steps must start at 0s and follow each other in time.",
                    "Write them like steps:0s=25%,5m=100%.");
            steps.add(new Step(
                    start,
                    Values.decimal(0, 100).apply(sides[1].replace("%", "").strip())));
            Problem.refuseIf(
                    steps.size() > MOST_STEPS,
                    "A profile has more than the limit of " + MOST_STEPS + " steps.",
                    "Use fewer.");
        }
        Problem.refuseIf(
                steps.stream().allMatch(step -> step.percent() == 0),
                "'" + text + "' has no step with any load.",
                "Give one a share above 0%, or leave the target out.");
        return List.copyOf(steps);
    }

    public boolean isActive(long second) {
        return percentAt(second) > 0;
    }

    /** The share of the users, or of the rate, that is at work. */
    public double percentAt(long second) {
        return second < 0 || second >= NEVER
                ? Step.FULL
                : period == 0 ? Step.percentAt(steps, second) : position(second) < on ? Step.FULL : 0;
    }

    /** The first later second at which the share may be another. */
    public long nextChange(long second) {
        if (second < 0 || second >= NEVER) {
            return second < 0 ? 0 : 2L * NEVER;
        }
        return period > 0
                ? second + (position(second) < on ? on : period) - position(second)
                : firstStepAfter(second, step -> true);
    }

    /** The first active second from this one on. */
    public long nextActive(long second) {
        return isActive(second)
                ? second
                : period > 0 ? nextChange(second) : firstStepAfter(second, step -> step.percent() > 0);
    }

    /** The first second after the burst, or the warm-up, that this active second is in. */
    public long endOfBurst(long second) {
        return second < 0 || second >= NEVER || period > 0
                ? nextChange(second)
                : firstStepAfter(second, step -> step.percent() == 0);
    }

    private long firstStepAfter(long second, Predicate<Step> wanted) {
        for (Step step : steps) {
            if (step.start() > second && wanted.test(step)) {
                return step.start();
            }
        }
        return NEVER;
    }

    private int position(long second) {
        return Math.floorMod(second - offset, period);
    }

    @Override
    public String toString() {
        return name;
    }
}
