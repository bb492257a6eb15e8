package dvdstore.cli.classic;

import dvdstore.driver.settings.TextFile;
import dvdstore.driver.settings.Values;
import dvdstore.store.Names;
import dvdstore.store.Problem;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** DVD Store's parameters, read left to right from the command line and from configuration files. */
final class Parameters {
    private static final String CONFIG_FILE = "config_file";
    private static final int DEEPEST_FILE = 8;

    /** @param source where it was given, for a message */
    record Value(String text, String source) {
        Problem refused(String complaint, String remedy) {
            return Problem.usage(source + ": " + complaint, remedy);
        }
    }

    private final Set<String> known;
    private final Map<String, Value> values = new HashMap<>();

    Parameters(List<String> arguments, Set<String> names) {
        known = new TreeSet<>(names);
        known.add(CONFIG_FILE);
        for (Iterator<String> each = arguments.iterator(); each.hasNext(); ) {
            String argument = each.next();
            Problem.refuseIf(
                    !argument.startsWith("--"),
                    "An argument does not start with --.",
                    "Write each as --name=value, with quotes round a value that has a blank or a semicolon.");
            String[] sides = argument.split("=", 2);
            Problem.refuseIf(
                    sides.length == 1 && !each.hasNext(),
                    argument + " has no value.",
                    "Write it as " + argument + "=value.");
            set(sides[0], sides.length == 2 ? sides[1] : each.next(), "", 0);
        }
    }

    Optional<Value> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    Value get(String name, String otherwise) {
        return values.getOrDefault(name, new Value(otherwise, name));
    }

    private void set(String typedName, String typedValue, String place, int depth) {
        String name = typedName.strip().replaceFirst("^--", "").toLowerCase(Locale.ROOT);
        String text =
                typedValue.strip().replaceFirst("^\"(.*)\"$|^'(.*)'$", "$1$2").strip();
        if (!known.contains(name)) {
            throw Problem.usage(
                    place + (place.isEmpty() ? "There" : ": there") + " is no parameter '" + typedName.strip() + "'.",
                    "The nearest is " + Names.nearest(name, known) + ".");
        }
        if (text.isEmpty()) {
            values.remove(name);
        } else if (name.equals(CONFIG_FILE)) {
            Problem.refuseIf(
                    depth == DEEPEST_FILE,
                    place + ": the configuration files name each other in a circle.",
                    "Remove this line.");
            readFile(Values.path(text), depth + 1);
        } else {
            values.put(name, new Value(text, place.isEmpty() ? "--" + name : place + ", " + name));
        }
    }

    private void readFile(Path file, int depth) {
        List<String> lines = TextFile.read(file).lines().toList();
        Problem.refuseIf(
                lines.stream().allMatch(String::isBlank),
                file + " is empty.",
                "Check that it is the right file, and that it was saved.");
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1).replaceFirst("(^|\\s)#.*", "").strip();
            if (!line.isEmpty()) {
                String[] sides = line.split("=", 2);
                // The line is not shown: it may hold a password.
                Problem.refuseIf(
                        sides.length < 2,
                        file + " line " + number + " has no '='.",
                        "Write name=value, or start a comment with #.");
                set(sides[0], sides[1], file + " line " + number, depth);
            }
        }
    }
}
