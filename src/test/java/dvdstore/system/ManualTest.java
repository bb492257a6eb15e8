package dvdstore.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.cli.Main;
import dvdstore.system.support.Ds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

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
                        .map(command -> "\n### ds " + command.getKey() + "\n\n" + reference(command.getValue()))
                        .collect(joining());
        if (Boolean.getBoolean("manual.update")) {
            Files.writeString(page, expected);
        }
        assertThat(page).content(UTF_8).isEqualTo(expected);
    }

    /** Options that another part of the page explains are left out. */
    private static String reference(CommandLine command) {
        Set<String> stated = new HashSet<>(Set.of("--help", "--debug"));
        boolean isSweep = command.getCommandName().equals("sweep");
        CommandSpec run = command.getParent().getSubcommands().get("run").getCommandSpec();
        for (OptionSpec option : isSweep ? run.options() : List.<OptionSpec>of()) {
            OptionSpec own = command.getCommandSpec().findOption(option.longestName());
            if (own != null && Arrays.equals(own.description(), option.description())) {
                stated.add(option.longestName());
            }
        }
        command.getHelpSectionMap()
                .put(
                        UsageMessageSpec.SECTION_KEY_OPTION_LIST,
                        help -> help.optionListExcludingGroups(command.getCommandSpec().options().stream()
                                .filter(option -> !option.hidden() && !stated.contains(option.longestName()))
                                .toList()));
        return (isSweep ? "It takes every option of [`ds run`](#ds-run), and these.\n\n" : "") + "```text\n"
                + command.getUsageMessage(CommandLine.Help.Ansi.OFF).replace("\r", "") + "```\n";
    }
}
