package dvdstore.web;

import static jakarta.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static jakarta.servlet.http.HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
import static jakarta.servlet.http.HttpServletResponse.SC_NOT_FOUND;
import static jakarta.servlet.http.HttpServletResponse.SC_SERVICE_UNAVAILABLE;

import dvdstore.store.Problem;
import dvdstore.store.StoreException;
import dvdstore.store.UnknownIdException;
import dvdstore.web.internal.RegistrationField;
import dvdstore.web.internal.Screens;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.tomcat.util.http.InvalidParameterException;

/** Turns whatever went wrong into a page that keeps its customer signed in, and leads on. */
final class ErrorPages {
    private static final System.Logger LOG = System.getLogger(ErrorPages.class.getName());
    private static final Duration BETWEEN_LOG_LINES = Duration.ofSeconds(10);

    private final AtomicLong nextLogLine = new AtomicLong(System.nanoTime());

    /** What anyone may read of a database's error: not where the database is, nor who logs in to it. */
    static String publicReason(RuntimeException error) {
        String line = firstLine(error).replaceAll("jdbc:\\S+", "the database");
        return error instanceof StoreException known
                ? switch (known.failure()) {
                    case TIMEOUT -> "The database did not answer in time.";
                    case CONNECTION -> "There is no connection to the database.";
                    case TOO_MANY_CONNECTIONS -> "The database has too many connections.";
                    case TLS, LOGIN, NO_DATABASE, DENIED -> "The database refuses the web tier.";
                    default -> line;
                }
                : line;
    }

    static String firstLine(RuntimeException error) {
        return String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    }

    void show(Visit visit, RuntimeException error) throws IOException {
        if (error instanceof Refusal refusal) {
            sayUnchanged(visit);
            fail(visit, refusal.status(), String.valueOf(refusal.getMessage()));
        } else if (error instanceof InvalidParameterException) {
            fail(visit, SC_BAD_REQUEST, "The parameters cannot be read. " + error.getMessage());
        } else if (error instanceof UnknownIdException) {
            fail(visit, SC_NOT_FOUND, String.valueOf(error.getMessage()));
        } else if (error instanceof Unconfirmed unconfirmed) {
            log(unconfirmed.error());
            doubt(visit, unconfirmed);
        } else if (error instanceof Problem problem && problem.isWrongUsage()) {
            sayUnchanged(visit);
            fail(visit, SC_BAD_REQUEST, firstLine(problem));
        } else if (error instanceof Problem problem) {
            if (problem instanceof StoreException known && known.failure().isRolledBack()) {
                sayUnchanged(visit);
            }
            log(problem);
            fail(visit, SC_SERVICE_UNAVAILABLE, publicReason(problem));
        } else {
            LOG.log(System.Logger.Level.ERROR, "The page " + visit.request().getRequestURI() + " failed", error);
            fail(visit, SC_INTERNAL_SERVER_ERROR, "The page failed. The web tier's output has the reason.");
        }
    }

    /** The whole reason, which the page leaves out. Under load every page would have the same. */
    private void log(Problem problem) {
        long now = System.nanoTime();
        long due = nextLogLine.get();
        if (now - due >= 0 && nextLogLine.compareAndSet(due, now + BETWEEN_LOG_LINES.toNanos())) {
            LOG.log(System.Logger.Level.WARNING, firstLine(problem));
        }
    }

    /** Tells our driver that a purchase certainly did not happen. */
    private static void sayUnchanged(Visit visit) {
        visit.response().setHeader("DS-Unchanged", "true");
    }

    private static void fail(Visit visit, int status, String reason) throws IOException {
        boolean closed = status == SC_SERVICE_UNAVAILABLE;
        View.Frame frame = frame(visit, closed ? "The store is closed for a moment" : "That did not work", closed);
        Screens.Link wayOn = frame.customerId() == 0
                ? new Screens.Link("Sign in", "index.html?" + frame.query())
                : new Screens.Link("Find a DVD", "shop.html?" + frame.query());
        visit.response().setStatus(status);
        Optional<Screens.Retry> retry = closed ? Optional.of(retry(visit.request(), "Try again", 0)) : Optional.empty();
        visit.show("error.jte", new Screens.Failure(frame, Markup.inert(reason), retry, wayOn));
    }

    private static void doubt(Visit visit, Unconfirmed write) throws IOException {
        View.Frame frame = frame(visit, "That may have gone through", true);
        int product = (int) claimed(visit, "productid", Integer.MAX_VALUE);
        String whereItShows = switch (write.call()) {
            case PURCHASE -> "dspurchase.php?" + frame.query();
            case NEW_MEMBER -> "join.html?" + frame.query();
            case NEW_CUSTOMER -> "index.html?" + frame.query();
            default -> product == 0 ? "shop.html?" + frame.query() : ReviewPages.newestOf(frame, product);
        };
        visit.response().setStatus(SC_SERVICE_UNAVAILABLE);
        String reason = write.isRepeat()
                ? "Nothing was sent this time. Your earlier try got no answer and has not been saved so far,"
                        + " but it still can be: if you send it again, it may count twice."
                : publicReason(write.error()) + " It may have saved this all the same: look before you repeat it.";
        Optional<Screens.Retry> retry = visit.isFromOurForm()
                ? Optional.of(retry(visit.request(), "Send it again", write.id()))
                : Optional.empty();
        Screens.Link look = new Screens.Link("See whether it did", whereItShows);
        visit.show("error.jte", new Screens.Failure(frame, reason, retry, look));
    }

    /** Asks the database nothing. While it is closed, a customer who is new to this tier is taken on trust. */
    private static View.Frame frame(Visit visit, String title, boolean closed) {
        Calls calls = visit.calls();
        long asked = claimed(visit, "storenum", Long.MAX_VALUE);
        boolean noSuchStore = asked > calls.manifest().stores();
        int store = asked == 0 || noSuchStore ? 1 : (int) asked;
        long customer = noSuchStore ? 0 : claimed(visit, "customerid", Long.MAX_VALUE);
        return new View.Frame(
                title, store, closed || calls.knowsCustomer(store, customer) ? customer : 0, visit.hasReviews(), "");
    }

    /** 0 for a parameter that is missing or wrong, which may be the very error that the page reports. */
    private static long claimed(Visit visit, String name, long highest) {
        try {
            long id = visit.form().id(name);
            return id <= highest ? id : 0;
        } catch (Refusal | InvalidParameterException wrong) {
            return 0;
        }
    }

    /**
     * What was typed goes with it, but for the secrets, which are asked for again.
     *
     * @param doubt the id of the write that it insists on repeating, or 0
     */
    private static Screens.Retry retry(HttpServletRequest request, String label, long doubt) {
        List<Map.Entry<String, String>> parameters = new ArrayList<>();
        List<RegistrationField> secrets = List.of();
        if (request.getMethod().equals("POST")) {
            Map<String, String[]> given = new LinkedHashMap<>(request.getParameterMap());
            secrets = RegistrationField.ALL.stream()
                    .filter(field -> field.isSecret() && given.containsKey(field.name()))
                    .toList();
            secrets.forEach(field -> given.remove(field.name()));
            if (doubt != 0) {
                given.put(Screens.AGAIN, new String[] {Long.toString(doubt)});
            }
            given.forEach((name, values) -> Stream.of(values).forEach(value -> parameters.add(Map.entry(name, value))));
        }
        return new Screens.Retry(label, request.getServletPath(), parameters, secrets);
    }
}
