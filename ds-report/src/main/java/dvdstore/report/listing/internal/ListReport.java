package dvdstore.report.listing.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import dvdstore.report.view.internal.LikeWarnings;
import dvdstore.report.view.internal.Opening;
import dvdstore.report.view.internal.Page;
import dvdstore.report.view.internal.Section;
import dvdstore.report.view.internal.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A list of results, for a terminal and as a page. */
public record ListReport(Path root, ResultList list, ZoneId zone) {
    private static final String TITLE = "DVD Store results";
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    /** For each result a line that names it, its answer, and its first warning. */
    public String text() {
        return list.results().stream()
                .flatMap(result -> Stream.of(
                        String.join("  ", date(result), kind(result), result.folder(), result.labelText()),
                        "    " + result.answer(),
                        result.warnings().isEmpty() ? "" : "    Warning: " + warnings(result)))
                .filter(line -> !line.isBlank())
                .map(line -> line.replaceAll("\\p{Cc}", " ").stripTrailing() + System.lineSeparator())
                .collect(joining());
    }

    public String summary() {
        int count = list.results().size();
        String found = count == 0
                ? "No results were found under " + root + "."
                : Text.counted(count, "result") + " under " + root + ", newest first. Times are in " + zone + ".";
        return found + (list.leftOut() == 0 ? "" : " The filters left out " + Text.count(list.leftOut()) + ".");
    }

    /** Replaces an earlier list, and no other file. */
    public static void requireReplaceable(Path page) throws IOException {
        String name = String.valueOf(page.getFileName()).toLowerCase(Locale.ROOT);
        if (!name.matches("(?s).*\\.html?") || name.equals(ResultFolder.REPORT)) {
            throw new ResultException(
                    "The page cannot be called " + page + ".",
                    "Give a name that ends in .html, other than " + ResultFolder.REPORT
                            + ", such as results/list.html.");
        }
        if (Files.exists(page)
                && !(Files.isRegularFile(page)
                        && new String(Files.readAllBytes(page), UTF_8).contains("<h1>" + TITLE + "</h1>"))) {
            throw new ResultException(
                    page + " exists and is not a page of ds list, so it is not replaced.", "Give another name.");
        }
    }

    public void writePage(Path page) throws IOException {
        Path folder = requireNonNull(page.toAbsolutePath().normalize().getParent());
        Table<?> table = new Table<>("", list.results())
                .text("date", this::date)
                .text("kind", ListedResult::kind)
                .text("folder", this::name)
                .linkedTo(result -> link(folder, result))
                .text("labels", ListedResult::labelText)
                .text("answer", ListedResult::answer)
                .text("warnings", result -> (isStopped(result) ? "Incomplete. " : "") + warnings(result));
        Section results = Section.of("Results", "", table);
        List<LikeWarnings> notes =
                list.notes().stream().map(LikeWarnings::alone).toList();
        String html =
                new Page(TITLE, root.toString(), summary(), List.of(), notes, List.of(results), Opening.NONE).html();
        new ResultFolder(Files.createDirectories(folder)).replace(String.valueOf(page.getFileName()), html);
    }

    private static String link(Path from, ListedResult result) {
        String report = result.report();
        String what = "A page in " + from + " cannot link to " + report + ", which is on another drive.";
        Optional<String> link = report == null ? Optional.of("") : Page.link(from, Path.of(report));
        return link.orElseThrow(() -> new ResultException(what, "Put the page beside the results."));
    }

    private String name(ListedResult result) {
        String below = root.relativize(Path.of(result.folder())).toString();
        return below.isEmpty() ? result.folder() : below;
    }

    private String date(ListedResult result) {
        return DATE.format(result.start().atZone(zone));
    }

    private static String kind(ListedResult result) {
        return result.kind()
                + (isRunning(result)
                        ? ", running"
                        : result.state() == ListedResult.State.COMPLETE ? "" : ", " + result.state());
    }

    private static boolean isStopped(ListedResult result) {
        return result.state() == ListedResult.State.INCOMPLETE && !isRunning(result);
    }

    private static boolean isRunning(ListedResult result) {
        return Boolean.TRUE.equals(result.running());
    }

    private static String warnings(ListedResult result) {
        List<String> all = result.warnings();
        return all.isEmpty() ? "" : all.get(0) + (all.size() == 1 ? "" : " (and " + (all.size() - 1) + " more)");
    }
}
