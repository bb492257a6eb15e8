package dvdstore.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.cli.Main;
import dvdstore.system.support.Ds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class ManualTest {
    private static final String REFERENCE = "## Reference\n";

    /** With -Dmanual.update=true, this rewrites the page instead. */
    @Test
    void theCommandReferenceEqualsHelp() throws IOException {
        Path page = Ds.PROJECT.resolve("docs/commands.md");
        String written = Files.readString(page);
        String expected = written.substring(0, written.indexOf(REFERENCE))
                + REFERENCE
                + Main.commandLine().getSubcommands().entrySet().stream()
                        .map(command -> "\n### ds " + command.getKey() + "\n\n```text\n"
                                + command.getValue()
                                        .getUsageMessage(CommandLine.Help.Ansi.OFF)
                                        .replace("\r", "") + "```\n")
                        .collect(joining());
        if (Boolean.getBoolean("manual.update")) {
            Files.writeString(page, expected);
        }
        assertThat(page).content(UTF_8).isEqualTo(expected);
    }
}
