package dvdstore.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.store.Problem;
import dvdstore.store.StoreException;
import dvdstore.store.UnknownIdException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.tomcat.util.http.InvalidParameterException;

/**
 * Serves the pages, and turns whatever goes wrong into an error page. It is a plain servlet because Spring's dispatcher
 * would cost each page more than its template does.
 */
@SuppressWarnings("serial") // Never serialized.
final class PagesServlet extends HttpServlet {
    private static final System.Logger LOG = System.getLogger(PagesServlet.class.getName());
    private static final Set<String> METHODS = Set.of("GET", "POST", "HEAD");

    private final Map<String, Page> pagesByPath;
    private final Calls calls;

    PagesServlet(Map<String, Page> pagesByPath, Calls calls) {
        this.pagesByPath = pagesByPath;
        this.calls = calls;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        request.setCharacterEncoding(UTF_8);
        Visit visit = new Visit(request, response, calls);
        try {
            if (!METHODS.contains(request.getMethod())) {
                response.setHeader("Allow", "GET, POST, HEAD");
                throw new Refusal(HttpServletResponse.SC_METHOD_NOT_ALLOWED, "Pages answer GET and POST.");
            }
            pagesByPath
                    .getOrDefault(request.getServletPath(), SitePages::notFound)
                    .serve(visit);
        } catch (Refusal e) {
            sayUnchanged(response);
            visit.fail(e.status(), String.valueOf(e.getMessage()));
        } catch (InvalidParameterException e) {
            visit.fail(HttpServletResponse.SC_BAD_REQUEST, "The parameters cannot be read. " + e.getMessage());
        } catch (UnknownIdException e) {
            visit.fail(HttpServletResponse.SC_NOT_FOUND, String.valueOf(e.getMessage()));
        } catch (Problem e) {
            if (e instanceof StoreException error && error.failure().isRolledBack()) {
                sayUnchanged(response);
            }
            visit.fail(
                    HttpServletResponse.SC_SERVICE_UNAVAILABLE,
                    e.getMessage().lines().findFirst().orElse(""));
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.ERROR, "The page " + request.getRequestURI() + " failed", e);
            visit.fail(
                    HttpServletResponse.SC_INTERNAL_SERVER_ERROR,
                    "The page failed. The web tier's output has the reason.");
        }
    }

    /** Tells our driver that a purchase certainly did not happen. */
    private static void sayUnchanged(HttpServletResponse response) {
        response.setHeader("DS-Unchanged", "true");
    }
}
