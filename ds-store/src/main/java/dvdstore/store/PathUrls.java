package dvdstore.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JDBC URLs that name their database as a path: {@code jdbc:engine://host/database?properties}. */
public final class PathUrls {
    private static final Pattern FORM = Pattern.compile("(jdbc:[\\w:]+//[^/?]*)/?([^?]*)(.*)", Pattern.DOTALL);

    private PathUrls() {}

    public static Optional<String> databaseName(String url) {
        Matcher form = FORM.matcher(url);
        return form.matches() && !form.group(2).isEmpty()
                ? Optional.of(URLDecoder.decode(form.group(2), UTF_8))
                : Optional.empty();
    }

    public static String withDatabase(String url, String name) {
        return FORM.matcher(url).replaceFirst("$1/" + name + "$3");
    }
}
