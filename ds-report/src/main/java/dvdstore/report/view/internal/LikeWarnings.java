package dvdstore.report.view.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A warning, and those that are folded under it: one for each of forty targets would bury the rest of a page. */
public record LikeWarnings(String first, List<String> others) {
    private static final int MOST_SHOWN = 3;

    /** The run and the target in front, and every word that has a digit. */
    private static final Pattern PARTICULARS = Pattern.compile("^(\\S+: )+|(?<!\\S)\\S*\\d\\S*");

    public static List<LikeWarnings> of(List<String> warnings) {
        return warnings.stream()
                .collect(groupingBy(
                        warning -> PARTICULARS.matcher(warning).replaceAll(""), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .flatMap(like -> like.size() > MOST_SHOWN
                        ? Stream.of(new LikeWarnings(like.get(0), like.subList(1, like.size())))
                        : like.stream().map(warning -> new LikeWarnings(warning, List.of())))
                .toList();
    }
}
