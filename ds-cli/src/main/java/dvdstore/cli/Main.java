package dvdstore.cli;

import dvdstore.cli.classic.ClassicCommand;
import dvdstore.cli.sweep.SweepCommand;
import dvdstore.loader.Placement;
import dvdstore.store.Durations;
import dvdstore.store.Engine;
import dvdstore.store.Shard;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "ds",
        description = "DVD Store: loads an order database, serves it, drives it, and reports orders a minute.",
        footer = {"", "Start with: ds demo", "Each command has its own --help, with examples."},
        versionProvider = Version.class)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            PostgresCommand.class,
            SelfTestCommand.class,
            PlanCommand.class,
            SchemaCommand.class,
            LoadCommand.class,
            CheckCommand.class,
            ResetCommand.class,
            UpgradeCommand.class,
            WebCommand.class,
            RunCommand.class,
            SweepCommand.class,
            WatchCommand.class,
            MarkCommand.class,
            ListCommand.class,
            ReportCommand.class,
            CompareCommand.class,
            MergeCommand.class,
            ClassicCommand.class,
            CompletionCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            order = 1_001,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;

    @Option(
            names = "--debug",
            scope = CommandLine.ScopeType.INHERIT,
            order = 1_000,
            description = "Adds stack traces and the libraries' logs.")
    boolean debug;

    private Main() {}

    public static void main(String[] arguments) {
        Interrupts.install();
        int status;
        try {
            // The search for Groovy's closures would open every library.
            System.setProperty("picocli.disable.closures", "true");
            status = commandLine(List.of(arguments)::contains).execute(arguments);
        } finally {
            Interrupts.commandEnded();
        }
        System.exit(status);
    }

    /** With the options of every command. */
    public static CommandLine commandLine() {
        return commandLine(name -> true);
    }

    /** Reading a command's options takes longer than all else at the start, so the others get only their description. */
    private static CommandLine commandLine(Predicate<String> mayRun) {
        Main main = new Main();
        CommandLine commandLine = new CommandLine(main);
        for (Class<?> type : COMMANDS) {
            Command command = type.getAnnotation(Command.class);
            CommandLine.Model.CommandSpec listed = CommandLine.Model.CommandSpec.create();
            listed.usageMessage().description(command.description());
            commandLine.addSubcommand(command.name(), new CommandLine(mayRun.test(command.name()) ? type : listed));
        }
        commandLine
                .setExpandAtFiles(false)
                .setUsageHelpWidth(110)
                .setUsageHelpLongOptionsMaxWidth(32)
                .registerConverter(Size.class, text -> Errors.converting(Size::parse, text))
                .registerConverter(Workload.class, text -> Errors.converting(Workload::parse, text))
                .registerConverter(Engine.class, text -> Errors.converting(Engine::named, text))
                .registerConverter(Placement.class, text -> Errors.converting(Placement::parse, text))
                .registerConverter(Shard.class, text -> Errors.converting(Shard::parse, text))
                .registerConverter(Duration.class, text -> Errors.converting(Durations::parse, text))
                .setParameterExceptionHandler((error, arguments) -> Errors.wrongUsage(error))
                .setExecutionExceptionHandler((error, command, parsed) -> Errors.failed(error, main.debug))
                .setExecutionStrategy(parsed -> {
                    if (parsed.hasSubcommand()) {
                        Logs.configure(main.debug);
                    }
                    return new CommandLine.RunLast().execute(parsed);
                });
        for (CommandLine command : commandLine.getSubcommands().values()) {
            CommandLine.Model.UsageMessageSpec usage = command.getCommandSpec().usageMessage();
            usage.sortOptions(false).abbreviateSynopsis(true).footerHeading("%nExamples:%n");
        }
        return commandLine;
    }
}
