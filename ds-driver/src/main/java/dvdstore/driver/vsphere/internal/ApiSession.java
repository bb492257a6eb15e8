package dvdstore.driver.vsphere.internal;

import static dvdstore.driver.vsphere.internal.Xml.field;
import static dvdstore.driver.vsphere.internal.Xml.tag;
import static java.util.stream.Collectors.joining;

import dvdstore.driver.settings.internal.VspherePlan;
import dvdstore.driver.settings.internal.VsphereValues;
import dvdstore.store.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Calls methods and reads properties. It logs in when it must, also after the server has ended the session. */
final class ApiSession {
    static final Ref SERVICE = new Ref("ServiceInstance", "ServiceInstance");

    private static final String SESSION_ENDED = "NotAuthenticated";
    private static final int PAGE = 500;

    /** Wrong logins lock the account, so no later run of a study repeats one either. */
    private static final Map<VspherePlan, Problem> REFUSED = new ConcurrentHashMap<>();

    private final VspherePlan plan;
    private final SoapClient client;
    private @Nullable Xml content;

    ApiSession(VspherePlan plan, Optional<Consumer<String>> transcript) {
        this.plan = plan;
        client = new SoapClient(plan, transcript);
    }

    /** The server's {@code ServiceContent}. */
    Xml content() throws IOException {
        if (content == null) {
            content = login();
        }
        return content;
    }

    Ref service(String name) throws IOException {
        return content().get(name).ref();
    }

    boolean isVcenter() throws IOException {
        return content().text("about.apiType").equals("VirtualCenter");
    }

    /** Starts the work again in a new session if it meets the end of this one, whose views and collectors are gone. */
    <T> T renewing(IOSupplier<T> work) throws IOException {
        try {
            return work.get();
        } catch (Fault fault) {
            if (!fault.is(SESSION_ENDED)) {
                throw fault;
            }
            content = null;
            return work.get();
        }
    }

    /** For what not every server offers. */
    static <T> Optional<T> ifOffered(IOSupplier<T> work) throws IOException {
        try {
            return Optional.of(work.get());
        } catch (Fault fault) {
            if (fault.is("NotSupported|NotImplemented|MethodNotFound|ManagedObjectNotFound|NoPermission")) {
                return Optional.empty();
            }
            throw fault;
        }
    }

    Xml call(String method, Ref on, String... arguments) throws IOException {
        content();
        return client.call(method, on, arguments);
    }

    /** What a method gives back. */
    Xml ask(String method, Ref on, String... arguments) throws IOException {
        return call(method, on, arguments).get("returnval");
    }

    /** The objects are of one type. One that is gone has no properties. */
    List<ManagedObject> properties(Collection<Ref> objects, List<String> paths) throws IOException {
        String sets =
                objects.stream().map(ref -> tag("objectSet", ref.as("obj"))).collect(joining());
        return objects.isEmpty()
                ? List.of()
                : retrieve(objects.iterator().next().type(), paths, sets);
    }

    /** Of the objects that one property of another refers to. */
    List<ManagedObject> propertiesVia(Ref start, String link, String type, List<String> paths) throws IOException {
        String traversal = "<selectSet xsi:type=\"TraversalSpec\">" + field("type", start.type()) + field("path", link)
                + field("skip", false) + "</selectSet>";
        return retrieve(type, paths, tag("objectSet", start.as("obj"), field("skip", true), traversal));
    }

    void logout() throws IOException {
        if (content != null) {
            Ref sessions = service("sessionManager");
            content = null;
            client.call("Logout", sessions);
        }
    }

    private List<ManagedObject> retrieve(String type, List<String> paths, String objects) throws IOException {
        Ref collector = service("propertyCollector");
        String wanted = paths.stream().map(path -> field("pathSet", path)).collect(joining());
        String properties = tag("propSet", field("type", type), wanted);
        String spec = tag("specSet", properties, objects, field("reportMissingObjectsInResults", true));
        Xml page = call("RetrievePropertiesEx", collector, spec, tag("options", field("maxObjects", PAGE)));
        List<ManagedObject> found = new ArrayList<>();
        while (true) {
            for (Xml object : page.all("returnval.objects")) {
                found.add(read(object));
            }
            String token = page.text("returnval.token");
            if (token.isEmpty()) {
                return found;
            }
            page = call("ContinueRetrievePropertiesEx", collector, field("token", token));
        }
    }

    private static ManagedObject read(Xml object) throws IOException {
        // Anyone may ask for properties, so the end of a session shows in each of them and not as a fault.
        if (object.all("missingSet.fault.fault").stream()
                .anyMatch(fault -> fault.type().equals(SESSION_ENDED))) {
            throw new Fault(SESSION_ENDED, "in RetrievePropertiesEx.");
        }
        Map<String, Xml> properties = new HashMap<>();
        for (Xml property : object.all("propSet")) {
            property.find("val").ifPresent(value -> properties.put(property.text("name"), value));
        }
        return new ManagedObject(object.get("obj").ref(), properties);
    }

    private Xml login() throws IOException {
        Problem earlier = REFUSED.get(plan);
        if (earlier != null) {
            throw earlier;
        }
        client.forgetSession();
        Xml services = client.call("RetrieveServiceContent", SERVICE).get("returnval");
        try {
            Ref sessions = services.get("sessionManager").ref();
            client.call("Login", sessions, field("userName", plan.user()), field("password", plan.password()));
            return services;
        } catch (Fault fault) {
            if (!fault.is("InvalidLogin|PasswordExpired|NoPermission")) {
                throw fault;
            }
            Problem refusal = Problem.failed(
                    plan.url() + " refused the login of " + plan.user()
                            + ". It is not tried again, since that would lock the account.",
                    fault.is("NoPermission")
                            ? "Give that user the Read-only role."
                            : "Check the user, and the password in " + VsphereValues.PASSWORD + ".",
                    fault);
            REFUSED.put(plan, refusal);
            throw refusal;
        }
    }
}
