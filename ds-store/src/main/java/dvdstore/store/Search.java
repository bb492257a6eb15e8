package dvdstore.store;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The specials of a category, or the products whose title or actor holds every word of a text. */
public record Search(By by, int category, String text) {
    public enum By {
        CATEGORY,
        ACTOR,
        TITLE;

        private final String label = name().toLowerCase(Locale.ROOT);

        @Override
        public String toString() {
            return label;
        }
    }

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");
    private static final Pattern CATALOGUE_WORD = Pattern.compile("[a-z]{3,30}");
    private static final String IN_NO_PRODUCT = "zzzzzz";

    public static Search category(int category) {
        return new Search(By.CATEGORY, category, "");
    }

    public static Search words(By by, String text) {
        return new Search(by, 0, text);
    }

    /**
     * The distinct words, in lower case with one blank between them, so that no engine sees an operator. Engines
     * disagree on short, accented and numeric words: some drop them, some fold them. No product holds such a word, so
     * each becomes one that every engine looks up and none finds.
     */
    String routineWords() {
        if (by == By.CATEGORY) {
            return "";
        }
        Set<String> words = new LinkedHashSet<>();
        for (Matcher word = WORD.matcher(text.toLowerCase(Locale.ROOT)); word.find(); ) {
            words.add(CATALOGUE_WORD.matcher(word.group()).matches() ? word.group() : IN_NO_PRODUCT);
        }
        return words.isEmpty() ? IN_NO_PRODUCT : String.join(" ", words);
    }
}
