package dvdstore.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Set;

/**
 * Serves the pages, and turns whatever goes wrong into an error page. It is a plain servlet because Spring's dispatcher
 * would cost each page more than its template does.
 */
@SuppressWarnings("serial") // Never serialized.
final class PagesServlet extends HttpServlet {
    private static final Set<String> METHODS = Set.of("GET", "POST", "HEAD");

    private final Map<String, Page> pagesByPath;
    private final Calls calls;
    private final Submissions submissions = new Submissions();
    private final ErrorPages errors = new ErrorPages();

    PagesServlet(Map<String, Page> pagesByPath, Calls calls) {
        this.pagesByPath = pagesByPath;
        this.calls = calls;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        request.setCharacterEncoding(UTF_8);
        Visit visit = new Visit(request, response, calls, submissions);
        try {
            if (!METHODS.contains(request.getMethod())) {
                response.setHeader("Allow", "GET, POST, HEAD");
                throw new Refusal(HttpServletResponse.SC_METHOD_NOT_ALLOWED, "Pages answer GET and POST.");
            }
            pagesByPath
                    .getOrDefault(request.getServletPath(), SitePages::notFound)
                    .serve(visit);
        } catch (RuntimeException e) {
            errors.show(visit, e);
        }
    }
}
