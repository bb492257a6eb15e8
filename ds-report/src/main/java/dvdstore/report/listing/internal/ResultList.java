package dvdstore.report.listing.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The results under a folder, newest first.
 *
 * @param leftOut how many more the filters left out
 * @param notes about what could not be searched
 */
public record ResultList(List<ListedResult> results, int leftOut, List<String> notes) {
    /** Follows links, and lists a result once however many lead to it. */
    public static ResultList under(Path root) throws IOException {
        Search search = new Search(root);
        while (!search.waiting.isEmpty()) {
            search.visit(search.waiting.pop());
        }
        search.results.sort(Comparator.comparing(ListedResult::start).reversed().thenComparing(ListedResult::folder));
        return new ResultList(search.results, 0, search.notes.stream().sorted().toList());
    }

    /** A result that cannot be read might have matched, so it leaves a note. */
    public ResultList filtered(Predicate<ListedResult> wanted) {
        List<ListedResult> kept = results.stream().filter(wanted).toList();
        Stream<String> unknown = results.stream()
                .filter(result -> result.state() == ListedResult.State.UNREADABLE && !wanted.test(result))
                .map(result -> result.folder() + " was left out: " + result.answer());
        return new ResultList(
                kept,
                leftOut + results.size() - kept.size(),
                Stream.concat(notes.stream(), unknown).toList());
    }

    private static final class Search {
        private final Path realRoot;
        private final Deque<Path> waiting = new ArrayDeque<>();
        private final Set<Path> seen = new HashSet<>();
        private final List<ListedResult> results = new ArrayList<>();
        private final List<String> notes = new ArrayList<>();

        Search(Path root) throws IOException {
            realRoot = root.toRealPath();
            waiting.add(root);
        }

        void visit(Path folder) {
            try {
                Path real = folder.toRealPath();
                if (!seen.isEmpty() && realRoot.startsWith(real)) {
                    notes.add(folder + " is a link that leads in a circle, and was not followed.");
                } else if (seen.add(real)) {
                    Optional<SavedSummary> summary = SavedSummary.in(folder);
                    summary.ifPresent(saved -> results.add(saved.listed(folder)));
                    addFoldersIn(
                            folder, name -> summary.isEmpty() || !summary.get().hasRun(name));
                }
            } catch (DirectoryIteratorException e) {
                cannotSearch(folder, requireNonNull(e.getCause()));
            } catch (IOException e) {
                cannotSearch(folder, e);
            }
        }

        /** Links come last, so that a result is listed under its own name. */
        private void addFoldersIn(Path folder, Predicate<String> wanted) throws IOException {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) {
                    if (Files.isRegularFile(entry) || !wanted.test(String.valueOf(entry.getFileName()))) {
                        continue;
                    }
                    if (!Files.exists(entry)) {
                        boolean isLink = Files.isSymbolicLink(entry);
                        notes.add(entry + (isLink ? " is a link that leads nowhere." : " cannot be opened."));
                    } else if (Files.isDirectory(entry) && Files.isSymbolicLink(entry)) {
                        waiting.addLast(entry);
                    } else if (Files.isDirectory(entry)) {
                        waiting.addFirst(entry);
                    }
                }
            }
        }

        private void cannotSearch(Path folder, IOException error) {
            notes.add(folder + " could not be searched: " + SavedSummary.reason(error) + ".");
        }
    }
}
