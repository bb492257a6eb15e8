package dvdstore.report.view.internal;

import dvdstore.report.ResultFolder;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Amendment;
import dvdstore.report.format.internal.StudyHistory;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What was done to a study after its first run, and which of its runs were made since. */
final class AmendmentSections {
    private AmendmentSections() {}

    /** None for a study that was never amended. */
    static List<Section> of(StudyHistory history) {
        if (history.amendments().isEmpty()) {
            return List.of();
        }
        Table<Amendment> amendments = new Table<>("", history.amendments())
                .text("time", made -> time(made.time()))
                .text("amendment", AmendmentSections::sentence);
        List<Map.Entry<String, StudyHistory.Run>> later = history.points().stream()
                .flatMap(point -> point.runs().stream()
                        .filter(run -> run.state() == StudyHistory.State.COUNTED && history.isLater(run))
                        .map(run -> Map.entry(point.label(), run)))
                .toList();
        Table<?> runs = new Table<>("Runs of a later date", later)
                .text("run", run -> run.getValue().name())
                .linkedTo(run -> run.getValue().name() + "/" + ResultFolder.REPORT)
                .text("point", Map.Entry::getKey)
                .text("start", run -> time(run.getValue().start()));
        String text = later.isEmpty()
                ? "No run that counts was made after these."
                : "Whatever changed in the lab meanwhile is in the figures of the later runs.";
        return List.of(Section.of("Amendments", text, amendments, runs));
    }

    private static String sentence(Amendment made) {
        return Sentences.of(Kind.AMENDMENT.of(made.action().key(), made.subject(), made.from(), made.to(), made.why()));
    }

    private static String time(@Nullable Instant time) {
        return time == null ? "" : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
