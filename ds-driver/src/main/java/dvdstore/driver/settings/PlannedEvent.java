package dvdstore.driver.settings;

import dvdstore.store.Durations;
import dvdstore.store.Problem;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command to run at a time after the start of the measurement. */
public record PlannedEvent(String name, Duration at, String command) {
    private static final Pattern FORM = Pattern.compile("([^@]+)@([^=]+)=(.*\\S.*)", Pattern.DOTALL);

    static PlannedEvent parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw Problem.usage(
                    "'" + text + "' is not an event.",
                    "Write it as NAME@TIME=COMMAND, such as \"move@2m=govc vm.migrate -ds fast db1\".");
        }
        return new PlannedEvent(Values.name(form.group(1)), Durations.parse(form.group(2)), form.group(3));
    }

    @Override
    public String toString() {
        return name + "@" + Durations.format(at) + "=" + command;
    }
}
