package dvdstore.study.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What can be told of a command without running it: the shell reads it, and its first program and script are looked for. */
final class CommandCheck {
    private static final Pattern PROGRAM = Pattern.compile("\\s*([\\w./-]+)(?:\\s.*)?", Pattern.DOTALL);
    private static final Pattern INTERPRETER = Pattern.compile(
            "(?i)(.*[/\\\\])?((ba|da|k|z)?sh|pwsh|powershell|python[\\d.]*|perl|ruby|node|\\.)(\\.exe)?");

    /** Behind one of these stands a program's text or a module, and no file. */
    private static final Pattern INLINE = Pattern.compile("(?i)-[a-z]{0,3}c|-m|-s|-command|-encodedcommand");

    private CommandCheck() {}

    /** cmd cannot read a command without running it. */
    static boolean hasShell() {
        return File.separatorChar != '\\';
    }

    /** What is wrong, in words that follow the command's name. */
    static Optional<String> problem(String text, Path start) throws IOException, InterruptedException {
        Matcher program = PROGRAM.matcher(text);
        String where = " Commands start in " + start + ".";
        if (hasShell() && !succeeds("/bin/sh", "-n", "-c", text)) {
            return Optional.of("is not valid for sh. Check its quotes.");
        } else if (hasShell()
                && program.matches()
                && !(program.group(1).contains("/")
                        ? Files.isExecutable(start.resolve(program.group(1)))
                        : succeeds("/bin/sh", "-c", "command -v \"$0\"", program.group(1)))) {
            return Optional.of("starts with " + program.group(1) + ", which is not found or cannot be run." + where);
        }
        return script(text)
                .filter(script -> !Files.exists(start.resolve(script)))
                .map(script -> "runs the script " + script + ", which is not found." + where);
    }

    /** Only of the first command, since that may make the others' scripts or change the folder. */
    private static Optional<String> script(String text) {
        List<String> words = Scripts.words(text.split("[;&|<>\\n]", 2)[0]);
        if (words.isEmpty() || !INTERPRETER.matcher(words.get(0)).matches()) {
            return Optional.empty();
        }
        List<String> arguments = words.stream()
                .skip(1)
                .takeWhile(word -> !INLINE.matcher(word).matches())
                .toList();
        return arguments.stream()
                .filter(word ->
                        Scripts.isNamedAsScript(word) || (word.equals(arguments.get(0)) && !word.startsWith("-")))
                .findFirst()
                .filter(word -> word.matches("[\\w ./\\\\-]+|[A-Za-z]:[\\w ./\\\\-]+"));
    }

    private static boolean succeeds(String... command) throws IOException, InterruptedException {
        ProcessBuilder shell = new ProcessBuilder(command).redirectErrorStream(true);
        return shell.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor() == 0;
    }
}
