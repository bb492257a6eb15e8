package dvdstore.web;

import jakarta.servlet.http.HttpServletResponse;

/** A request that gets an error page, and that changed nothing. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    Refusal(int status, String reason) {
        super(reason, null, false, false);
        this.status = status;
    }

    static Refusal badParameter(String name, String complaint) {
        return new Refusal(HttpServletResponse.SC_BAD_REQUEST, "The parameter " + name + " " + complaint + ".");
    }

    static Refusal notFound(String reason) {
        return new Refusal(HttpServletResponse.SC_NOT_FOUND, reason);
    }

    static Refusal unavailable(String reason) {
        return new Refusal(HttpServletResponse.SC_SERVICE_UNAVAILABLE, reason);
    }

    int status() {
        return status;
    }
}
