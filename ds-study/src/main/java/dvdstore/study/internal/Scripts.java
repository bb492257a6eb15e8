package dvdstore.study.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dvdstore.driver.settings.TextFile;
import dvdstore.report.format.internal.Amendment;
import dvdstore.report.io.internal.Renames;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The local scripts that a study's commands name, and those that these name. Their copies let the study's folder repeat it. */
final class Scripts {
    static final String FOLDER = "scripts";

    /** Holds the copies of those that lie outside the folder where commands start, each folder of theirs under a number. */
    private static final String OUTSIDE = "outside";

    private static final Pattern MOVED = Pattern.compile("\\.[/\\\\]" + OUTSIDE + "[/\\\\]\\d+[/\\\\]");
    private static final Pattern WORD = Pattern.compile("\"([^\"\\n]*)\"|'([^'\\n]*)'|([^\\s\"';&|<>()=`]+)");
    private static final Pattern NAMED_AS_SCRIPT =
            Pattern.compile("(?i).+\\.(sh|bash|ps1|psm1|cmd|bat|py|pl|rb|js|awk|sql)");
    private static final Pattern INSTALLED =
            Pattern.compile("(?i)/(usr/(?!local/)|s?bin/|etc/).*|[a-z]:\\\\(windows|program files).*");
    private static final int LARGEST = 1 << 20;

    private final Path start;

    /** The place of each copy, by its original. */
    private final Map<Path, Path> copies = new LinkedHashMap<>();

    private final Map<String, String> renamedWords = new HashMap<>();
    private final List<Path> outsideFolders = new ArrayList<>();

    Scripts(SweepPlan plan) throws IOException {
        start = plan.commandsIn().normalize();
        for (SweepPlan.Part part : plan.parts()) {
            for (String command : plan.commands(part)) {
                for (String word : words(command)) {
                    addNamed(word, part.combination().environment());
                }
            }
        }
    }

    /** Without their quotes. */
    static List<String> words(String command) {
        return WORD.matcher(command).results().map(Scripts::unquoted).toList();
    }

    static boolean isNamedAsScript(String word) {
        return NAMED_AS_SCRIPT.matcher(word).matches();
    }

    /** Whether the second is the first, or the first as {@link #withCopies} gives it. */
    static boolean isSameCommand(String first, String second) {
        return first.equals(second)
                || (MOVED.matcher(second).find()
                        && first.matches(Stream.of(MOVED.split(second, -1))
                                .map(Pattern::quote)
                                .collect(joining("[^;&|]*[/\\\\]"))));
    }

    boolean isEmpty() {
        return copies.isEmpty();
    }

    /** The command as it must read when it starts in the folder of the copies. */
    String withCopies(String command) {
        return WORD.matcher(command).replaceAll(word -> {
            String typed = unquoted(word);
            return Matcher.quoteReplacement(word.group().replace(typed, renamedWords.getOrDefault(typed, typed)));
        });
    }

    /** Gives the scripts that differ from their earlier copies, which are kept under other names. */
    List<Amendment> copyTo(Path study, Consumer<String> notes) throws IOException {
        List<Amendment> changed = new ArrayList<>();
        for (Map.Entry<Path, Path> script : copies.entrySet()) {
            Path original = script.getKey();
            Path copy = study.resolve(FOLDER).resolve(script.getValue());
            if (Files.exists(copy) && Files.isSameFile(original, copy)) {
                continue;
            }
            String text = TextFile.read(original);
            String masked = StudyCopy.withPasswordsMasked(text);
            byte[] bytes = masked.equals(text) ? Files.readAllBytes(original) : masked.getBytes(UTF_8);
            if (Files.exists(copy)) {
                if (Arrays.equals(bytes, Files.readAllBytes(copy))) {
                    continue;
                }
                Path kept = copy.resolveSibling(
                        copy.getFileName() + ".until-" + Instant.now().toEpochMilli());
                Renames.move(copy, kept);
                String name = study.relativize(copy).toString();
                String keptAs = study.relativize(kept).toString();
                changed.add(new Amendment(Instant.now(), Amendment.Action.SCRIPT_CHANGED, name, keptAs, null, null));
            }
            Files.createDirectories(requireNonNull(copy.getParent()));
            Files.write(copy, bytes);
            if (Files.isExecutable(original) && !copy.toFile().setExecutable(true, false)) {
                notes.accept("Warning: " + copy + " could not be made executable.");
            }
            if (!masked.equals(text)) {
                notes.accept("Warning: " + copy + " has *** in place of a password. Have " + original
                        + " read it from a variable.");
            }
        }
        return changed;
    }

    private static String unquoted(MatchResult word) {
        return word.group(1) != null ? word.group(1) : word.group(2) != null ? word.group(2) : word.group(3);
    }

    private void addNamed(String word, Map<String, String> variables) throws IOException {
        String expanded =
                word.replaceFirst("^(~|\\$HOME)(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            expanded = expanded.replaceAll(
                    "\\$\\{?" + variable.getKey() + "\\b}?", Matcher.quoteReplacement(variable.getValue()));
        }
        Optional<Path> script = script(start, expanded);
        if (script.isPresent()) {
            add(script.get());
            Path place = requireNonNull(copies.get(script.get()));
            if (Path.of(expanded).isAbsolute() || Path.of(expanded).normalize().startsWith("..")) {
                // The word may have a variable in its last part.
                Path copy = Path.of(".").resolve(place).resolveSibling(lastPart(word));
                renamedWords.put(word, copy.toString());
            }
        }
    }

    private void add(Path script) throws IOException {
        if (copies.containsKey(script)) {
            return;
        }
        Path folder = requireNonNull(script.getParent());
        if (!script.startsWith(start) && !outsideFolders.contains(folder)) {
            outsideFolders.add(folder);
        }
        Path outside = Path.of(OUTSIDE, Integer.toString(outsideFolders.indexOf(folder) + 1));
        copies.put(script, script.startsWith(start) ? start.relativize(script) : outside.resolve(script.getFileName()));
        for (String word : words(TextFile.read(script))) {
            // As in "$(dirname "$0")/common.sh".
            Optional<Path> named = script(start, word).filter(found -> found.startsWith(start));
            named = named.isPresent() ? named : script(folder, lastPart(word));
            if (named.isPresent()) {
                add(named.get());
            }
        }
    }

    private static String lastPart(String word) {
        return word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
    }

    /** Other files that a command names, such as keys and disk images, are not for a result. */
    private static Optional<Path> script(Path from, String word) throws IOException {
        Path file;
        try {
            file = from.resolve(word).normalize();
        } catch (InvalidPathException noPath) {
            return Optional.empty();
        }
        boolean isInstalled =
                !file.startsWith(from) && INSTALLED.matcher(file.toString()).matches();
        if (isInstalled || !Files.isRegularFile(file) || !Files.isReadable(file) || Files.size(file) > LARGEST) {
            return Optional.empty();
        }
        try {
            String text = TextFile.read(file);
            return Optional.of(file).filter(found -> isNamedAsScript(word) || text.startsWith("#!"));
        } catch (Problem noText) {
            return Optional.empty();
        }
    }
}
