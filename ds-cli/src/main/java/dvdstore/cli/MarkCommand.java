package dvdstore.cli;

import dvdstore.driver.settings.Values;
import dvdstore.report.Events;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.store.Names;
import dvdstore.store.Problem;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "mark",
        description = "Marks the start or end of an event in a run that is under way.",
        footer = {"  ds mark results/night start svMotion", "  ds mark results/night end svMotion"})
final class MarkCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "DIR", description = "The run's result folder.")
    Path directory;

    @Parameters(index = "1", paramLabel = "start|end", description = "Which end of the event this is.")
    String edge;

    @Parameters(index = "2", paramLabel = "NAME", description = "The event's name.")
    String name;

    @Override
    public Integer call() throws IOException {
        // Starting Java takes a moment, and the event did not wait for it.
        Instant now = Instant.ofEpochMilli(ManagementFactory.getRuntimeMXBean().getStartTime());
        boolean starts = Names.choose("mark", edge, List.of("start", "end")).equals("start");
        String event = Values.name(name);
        ResultFolder folder = new ResultFolder(directory);
        RunInfo info = folder.info();
        if (info.ending() != null) {
            throw Problem.failed(
                    "The run in " + directory + " has ended.",
                    "Add the event afterwards with: ds report DIR --event NAME=FROM..TO");
        }
        Optional<Events.Event> marked = Events.read(folder, info.start()).stream()
                .filter(known -> known.name().equals(event))
                .findFirst();
        if (starts && marked.isPresent()) {
            throw Problem.failed(
                    "The event \"" + event + "\" has been started before.", "Give each event its own name.");
        } else if (starts) {
            Events.start(folder, event, now, "");
        } else if (marked.isEmpty() || Double.isFinite(marked.get().end())) {
            throw Problem.failed("No event " + event + " is under way.", "Check the name, and mark its start first.");
        } else {
            Events.end(folder, event, now, null, "");
        }
        System.out.println("Marked the " + edge + " of " + event + " at "
                + Text.figure(Duration.between(info.start(), now).toMillis() / 1_000.0) + " s.");
        return Exit.DONE;
    }
}
