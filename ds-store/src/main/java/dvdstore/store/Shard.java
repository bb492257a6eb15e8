package dvdstore.store;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of several equal parts of a load or a run, counted from 0. */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(0, 1);
    private static final Pattern FORM = Pattern.compile("(\\d{1,5})/(\\d{1,5})");

    public static Shard parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches() || Integer.parseInt(form.group(1)) >= Integer.parseInt(form.group(2))) {
            throw Problem.usage(
                    "'" + text + "' is not a shard.",
                    "Give I/N with I counted from 0: the three shards of three are 0/3, 1/3 and 2/3.");
        }
        return new Shard(Integer.parseInt(form.group(1)), Integer.parseInt(form.group(2)));
    }

    public boolean owns(long item) {
        return item % count == index;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
