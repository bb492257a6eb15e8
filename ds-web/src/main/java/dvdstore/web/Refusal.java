package dvdstore.web;

import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;

/** A request that gets an error page, and that changed nothing. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String parameter;
    private final String complaint;

    Refusal(int status, String reason) {
        this(status, reason, "", "");
    }

    private Refusal(int status, String reason, String parameter, String complaint) {
        super(reason, null, false, false);
        this.status = status;
        this.parameter = parameter;
        this.complaint = complaint;
    }

    static Refusal badParameter(String name, String complaint) {
        return new Refusal(
                HttpServletResponse.SC_BAD_REQUEST, "The parameter " + name + " " + complaint + ".", name, complaint);
    }

    static Refusal badRequest(String reason) {
        return new Refusal(HttpServletResponse.SC_BAD_REQUEST, reason);
    }

    static Refusal notFound(String reason) {
        return new Refusal(HttpServletResponse.SC_NOT_FOUND, reason);
    }

    static Refusal unavailable(String reason) {
        return new Refusal(HttpServletResponse.SC_SERVICE_UNAVAILABLE, reason);
    }

    /** The reason as a person reads it, who sees a form's labels and not its parameters. */
    String byLabel(Map<String, String> labels) {
        String label = labels.get(parameter);
        return label == null ? String.valueOf(getMessage()) : label + " " + complaint + ".";
    }

    int status() {
        return status;
    }
}
