package dvdstore.driver.internal;

import dvdstore.driver.pages.internal.Fetched;
import dvdstore.driver.pages.internal.PageCheck;
import dvdstore.driver.pages.internal.PageQueries;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.Json;
import dvdstore.store.Limits;
import dvdstore.store.Problem;
import dvdstore.store.Product;
import dvdstore.store.Search;
import dvdstore.store.SearchWords;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import tools.jackson.core.JacksonException;

/** Asks a web tier about itself before a run. */
final class WebProbe {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final Pattern PRODUCT_ROW = Pattern.compile(
            "VALUE=\"?(\\d{1,9})\"?>\\s*</TD>\\s*<TD>\\s*<[^>]+>([^<]+)<.*?<TD>([^<]+)<", Pattern.DOTALL);

    private WebProbe() {}

    /** Empty for a tier that has no such page. */
    static <T> Optional<T> json(TargetPlan plan, String name, Class<T> type) {
        return json(plan, name, type, TIMEOUT);
    }

    static <T> Optional<T> json(TargetPlan plan, String name, Class<T> type, Duration timeout) {
        Fetched page = fetch(plan, name, timeout);
        if (page.status() >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
            throw new NotAnswering(
                    plan.url() + " is not ready (status " + page.status() + "): " + PageCheck.gist(page.text()),
                    "Check its database, and its own output.",
                    null);
        }
        try {
            return page.isOk() && page.text().stripLeading().startsWith("{")
                    ? Optional.of(Json.parse(page.text(), type))
                    : Optional.empty();
        } catch (JacksonException e) {
            throw Problem.failed(plan.url() + name + " is not that of a ds web tier.", "Check the URL.", e);
        }
    }

    static void requirePages(TargetPlan plan) {
        Fetched page = fetch(plan, "index.html", TIMEOUT);
        if (!page.isOk()) {
            throw Problem.failed(
                    "There is no store at " + plan.url() + ": index.html has status " + page.status() + ".",
                    "Check the port and the path; ds web serves /ds3/.");
        }
    }

    /** From the specials of every category. */
    static SearchWords gatherWords(TargetPlan plan) {
        PageQueries queries = new PageQueries(plan.settings().get(Setting.PAGE_TYPE), 1);
        List<Product> products = new ArrayList<>();
        for (int category = 1; category <= Product.CATEGORIES.size(); category++) {
            PageQueries.Query query = queries.browse(1, Search.category(category), Limits.ROWS);
            String page = fetch(plan, query.page() + "?" + query.parameters(), TIMEOUT)
                    .text();
            for (Matcher row = PRODUCT_ROW.matcher(page); row.find(); ) {
                products.add(new Product(Integer.parseInt(row.group(1)), row.group(2), row.group(3), BigDecimal.ZERO));
            }
        }
        SearchWords words = SearchWords.of(products);
        if (!words.isUsable()) {
            throw Problem.failed(
                    "The category pages of " + plan.url() + " list no products to take search words from.",
                    "Check that its database is loaded, and --page-type.");
        }
        return words;
    }

    private static Fetched fetch(TargetPlan plan, String page, Duration timeout) {
        try {
            return Fetched.get(plan.url() + page, timeout);
        } catch (SSLException e) {
            throw Problem.failed(
                    "TLS with " + plan.url() + " failed: " + e.getMessage() + ".",
                    "Use http:// if it has no TLS. To trust its certificate, put -Djavax.net.ssl.trustStore=FILE in DS_JAVA_OPTS.",
                    e);
        } catch (IOException e) {
            throw new NotAnswering(
                    "Cannot reach " + plan.url() + ": "
                            + (e instanceof UnknownHostException ? "unknown host" : e.getMessage()) + ".",
                    "Check the host and port. ds web listens on its own machine only, unless it is given --bind 0.0.0.0.",
                    e);
        }
    }
}
