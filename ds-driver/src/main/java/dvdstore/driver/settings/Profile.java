package dvdstore.driver.settings;

import static java.util.Objects.requireNonNullElse;

import dvdstore.store.Problem;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * When users are active: always in the warm-up, and then for {@code on} seconds of every {@code period}, starting at
 * {@code offset}. A period of 0 means always. Seconds count from the start of the measurement.
 */
public record Profile(String name, int on, int period, int offset) {
    static final Profile STEADY = new Profile("steady", 0, 0, 0);
    static final Profile TILE = new Profile("tile", 0, 0, 0);
    static final List<Profile> OF_TILE =
            List.of(STEADY, new Profile("burst3", 180, 300, 0), new Profile("burst4", 240, 300, 0));

    private static final Pattern BURST = Pattern.compile("burst:([^/]+)/([^+]+)(?:\\+(.+))?");

    static Profile parse(String text) {
        Matcher burst = BURST.matcher(text);
        if (!burst.matches()) {
            return Stream.concat(OF_TILE.stream(), Stream.of(TILE))
                    .filter(profile -> profile.name.equalsIgnoreCase(text))
                    .findFirst()
                    .orElseThrow(() -> Problem.usage(
                            "'" + text + "' is not a profile.",
                            "Use steady, burst3, burst4, tile, or a burst such as burst:3s/5s or burst:1m/5m+2m."));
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

    public boolean isActive(long second) {
        return second < 0 || period == 0 || position(second) < on;
    }

    /** The first active second from this one on. */
    public long nextActive(long second) {
        return isActive(second) ? second : second + period - position(second);
    }

    /** The first second after the burst, or the warm-up, that this active second is in. */
    public long endOfBurst(long second) {
        return second < 0 ? 0 : period == 0 ? Integer.MAX_VALUE : second + on - position(second);
    }

    private int position(long second) {
        return Math.floorMod(second - offset, period);
    }

    @Override
    public String toString() {
        return name;
    }
}
