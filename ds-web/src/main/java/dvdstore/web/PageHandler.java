package dvdstore.web;

import dvdstore.store.Problem;
import dvdstore.store.UnknownIdException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.springframework.web.HttpRequestHandler;

/** Serves one page, and turns whatever goes wrong into an error page. */
final class PageHandler implements HttpRequestHandler {
    private static final System.Logger LOG = System.getLogger(PageHandler.class.getName());
    private static final Set<String> METHODS = Set.of("GET", "POST", "HEAD");

    private final Page page;
    private final Calls calls;

    PageHandler(Page page, Calls calls) {
        this.page = page;
        this.calls = calls;
    }

    @Override
    public void handleRequest(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Visit visit = new Visit(request, response, calls);
        try {
            if (!METHODS.contains(request.getMethod())) {
                response.setHeader("Allow", "GET, POST, HEAD");
                throw new Refusal(HttpServletResponse.SC_METHOD_NOT_ALLOWED, "Pages answer GET and POST.");
            }
            page.serve(visit);
        } catch (Refusal e) {
            // Tells our driver that a purchase certainly did not happen.
            response.setHeader("DS-Unchanged", "true");
            visit.fail(e.status(), String.valueOf(e.getMessage()));
        } catch (InvalidParameterException e) {
            visit.fail(HttpServletResponse.SC_BAD_REQUEST, "The parameters cannot be read. " + e.getMessage());
        } catch (UnknownIdException e) {
            visit.fail(HttpServletResponse.SC_NOT_FOUND, String.valueOf(e.getMessage()));
        } catch (Problem e) {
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
}
