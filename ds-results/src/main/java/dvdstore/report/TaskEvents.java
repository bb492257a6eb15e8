package dvdstore.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dvdstore.report.internal.VmTask;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a hypervisor's tasks into events. A command that started some gets their times, without its login and polling. */
final class TaskEvents {
    /** For what is left of the difference between two clocks. */
    private static final double SLACK = 0.25;

    private TaskEvents() {}

    static List<Events.Event> merge(Collection<Events.Event> marked, List<VmTask> tasks) {
        Map<String, List<VmTask>> byCommand = new HashMap<>();
        List<Events.Event> events = new ArrayList<>();
        Set<String> names = marked.stream().map(Events.Event::name).collect(toCollection(HashSet::new));
        for (VmTask task : tasks) {
            Optional<Events.Event> command = starter(task, marked);
            if (command.isPresent()) {
                byCommand
                        .computeIfAbsent(command.get().name(), name -> new ArrayList<>())
                        .add(task);
            } else if (!(task.end() <= 0)) {
                String name = title(task);
                for (int n = 2; !names.add(name); n++) {
                    name = title(task) + " #" + n;
                }
                events.add(timedBy(List.of(task), new Events.Event(name, task.start(), task.end(), "", null, "")));
            }
        }
        for (Events.Event event : marked) {
            List<VmTask> started = byCommand.get(event.name());
            events.add(started == null ? event : timedBy(started, event));
        }
        return events;
    }

    /** The command that was running when a user asked for the task. Of several, the one that names its VM. */
    private static Optional<Events.Event> starter(VmTask task, Collection<Events.Event> marked) {
        List<Events.Event> running = marked.stream()
                .filter(event -> !task.user().isEmpty()
                        && !event.command().isEmpty()
                        && task.queued() >= event.start() - SLACK
                        && !(task.queued() > event.end() + SLACK))
                .toList();
        Pattern vm = Pattern.compile("(?<![\\w-])" + Pattern.quote(task.vm()) + "(?![\\w-])", Pattern.CASE_INSENSITIVE);
        List<Events.Event> naming = running.stream()
                .filter(event -> vm.matcher(event.command()).find())
                .toList();
        return Stream.of(running, naming)
                .filter(found -> found.size() == 1)
                .map(found -> found.get(0))
                .findFirst();
    }

    private static Events.Event timedBy(List<VmTask> tasks, Events.Event event) {
        Integer status = event.status();
        if (tasks.stream().anyMatch(task -> !task.error().isEmpty()) && (status == null || status == 0)) {
            status = 1;
        }
        double start = tasks.stream().mapToDouble(VmTask::start).min().orElseThrow();
        double end = tasks.stream().mapToDouble(VmTask::end).max().orElseThrow();
        String said = event.output().stripTrailing();
        String output =
                tasks.stream().map(TaskEvents::line).collect(joining("\n", said.isEmpty() ? "" : said + "\n", ""));
        return new Events.Event(event.name(), start, end, event.command(), status, output);
    }

    private static String title(VmTask task) {
        return task.kind() + " of " + task.vm();
    }

    private static String line(VmTask task) {
        return title(task)
                + (task.from().isEmpty() ? "" : ": " + task.from() + " -> " + task.to())
                + (task.error().isEmpty() ? "" : ": " + task.error());
    }
}
