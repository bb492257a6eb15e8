package dvdstore.cli;

import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Prints a completion script for bash and zsh.",
        footer = "  source <(ds completion)")
final class CompletionCommand implements Runnable {

    @Override
    public void run() {
        System.out.print(picocli.AutoComplete.bash("ds", Main.commandLine()));
    }
}
