package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.Store;
import dvdstore.store.Workload;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.Utf8ByteOutput;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.Function;

/** One request: who asks what of which store, and the way to answer. */
final class Visit {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Visit.class.getClassLoader(), "dvdstore.web.templates");

    private static final int USUAL_PIECES = 200;

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final Calls calls;
    private final Form form;
    private int store;
    private long customerId;

    Visit(HttpServletRequest request, HttpServletResponse response, Calls calls) {
        this.request = request;
        this.response = response;
        this.calls = calls;
        this.form = new Form(request);
    }

    HttpServletRequest request() {
        return request;
    }

    HttpServletResponse response() {
        return response;
    }

    Form form() {
        return form;
    }

    Calls calls() {
        return calls;
    }

    int store() {
        if (store == 0) {
            int asked = form.number("storenum", 1, Integer.MAX_VALUE, 1);
            if (asked > calls.manifest().stores()) {
                throw Refusal.notFound("There is no store " + asked + ": storenum runs from 1 to "
                        + calls.manifest().stores() + ".");
            }
            store = asked;
        }
        return store;
    }

    /** The customer whom the request names. The protocol trusts it. */
    long customer() {
        if (customerId == 0) {
            long id = form.id("customerid");
            calls.requireCustomer(store(), id);
            customerId = id;
        }
        return customerId;
    }

    void signIn(long id) {
        calls.sawCustomer(store(), id);
        customerId = id;
    }

    <T> T call(Call call, Function<Store, T> action) {
        require(call.workload());
        return calls.make(call, store(), action);
    }

    void require(Workload workload) {
        if (!calls.manifest().workload().includes(workload)) {
            throw Refusal.notFound("This store was loaded with the ds2 workload, which has no memberships or reviews.");
        }
    }

    View.Frame frame(String title) {
        return new View.Frame(title, store(), customerId, calls.manifest().workload() == Workload.DS3, "");
    }

    void show(String template, Object view) throws IOException {
        Utf8ByteOutput html = new Utf8ByteOutput(USUAL_PIECES);
        TEMPLATES.render(template, view, html);
        send("text/html;charset=UTF-8", html.toByteArray());
    }

    void say(View.Frame frame, String html) throws IOException {
        show("message.jte", new View.Message(frame, html));
    }

    void fail(int status, String reason) throws IOException {
        response.setStatus(status);
        String title = status == HttpServletResponse.SC_SERVICE_UNAVAILABLE
                ? "The store is closed for a moment"
                : "That did not work";
        say(new View.Frame(title, Math.max(1, store), 0, false, ""), Markup.inert(reason));
    }

    void send(String type, byte[] body) throws IOException {
        response.setContentType(type);
        // DVD Store's drivers need chunked pages. Announcing trailers, and giving none, gets them in one packet.
        if (request.getProtocol().equals("HTTP/1.1")) {
            response.setTrailerFields(() -> null);
        }
        response.getOutputStream().write(body);
    }
}
