package dvdstore.store;

import dvdstore.store.internal.UnfitServer;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a database is and who logs in to it. Its {@code toString} holds no password. */
public final class Database {
    static final String FIND_THE_PRIMARY =
            "Connect to the primary, or name all the hosts in the URL. If this is the primary, turn that setting off.";

    private static final Pattern PASSWORD_BEFORE_HOST =
            Pattern.compile("^jdbc:[\\w:]+//[^/?;:@]*(:(?!\\d+[/;?,])[^@]*)?@.*", Pattern.DOTALL);

    private final String url;
    private final Engine engine;
    private final Map<String, String> properties;
    private final boolean mustWrite;
    private final Connector connector;

    private Database(String url, Engine engine, Map<String, String> properties, boolean mustWrite) {
        this.url = url;
        this.engine = engine;
        this.properties = properties;
        this.mustWrite = mustWrite;
        this.connector = new Connector(this, url, mustWrite, this::dial);
    }

    /** A user or password in the URL wins over the one given here. */
    public static Database at(String url, @Nullable String user, @Nullable String password) {
        Engine engine = Engine.forUrl(url);
        if (PASSWORD_BEFORE_HOST.matcher(url).matches()) {
            throw Problem.usage(
                    "A JDBC URL cannot have a login in front of its host.",
                    "Use --user and DS_PASSWORD, with a URL such as " + engine.exampleUrl());
        }
        Database database = new Database(url, engine, Map.of(), false).with(engine.connectionDefaults(url));
        database = user == null ? database : database.with(Map.of("user", user));
        return password == null ? database : database.withPassword(password);
    }

    public Database withPassword(String password) {
        return with(Map.of("password", password));
    }

    /** Adds driver properties, except those that the URL sets. */
    public Database with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(properties);
        more.forEach((name, value) -> {
            if (!urlSets(name)) {
                all.put(name, value);
            }
        });
        return new Database(url, engine, all, mustWrite);
    }

    /** The same database, for work that writes: connecting to it fails while it is read-only. */
    public Database writable() {
        return new Database(url, engine, properties, true);
    }

    /** Whether a pooler gives each transaction another connection. Known once a connection has been made. */
    public boolean isBehindPooler() {
        return connector.isBehindPooler();
    }

    public boolean hasPassword() {
        return properties.containsKey("password") || urlSets("password");
    }

    public Engine engine() {
        return engine;
    }

    /** The name of the database, if the URL gives one. */
    public Optional<String> name() {
        return engine.databaseName(url);
    }

    /** The same server and login, outside this database: where it can be created from. */
    public Database server() {
        return new Database(engine.serverUrl(url), engine, properties, mustWrite);
    }

    /** Another database on the same server, with the same login. Its name must need no quotes. */
    public Database sibling(String name) {
        return new Database(engine.urlWithDatabase(url, name), engine, properties, mustWrite);
    }

    /** The variables with which another ds process reaches this database. They hold its password. */
    public Map<String, String> environment() {
        Map<String, String> variables = new HashMap<>(Map.of("DS_DB", url));
        Optional.ofNullable(properties.get("user")).ifPresent(user -> variables.put("DS_USER", user));
        Optional.ofNullable(properties.get("password")).ifPresent(password -> variables.put("DS_PASSWORD", password));
        return variables;
    }

    public Session open() {
        try {
            return new Session(this, connect());
        } catch (SQLException e) {
            throw explain("Connecting to " + this, e);
        }
    }

    /** Leaves nothing open if the set-up fails. */
    public Session open(Consumer<Session> setUp) {
        Session session = open();
        try {
            setUp.accept(session);
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** A connection with the settings that ds relies on. Of several hosts in the URL, it goes to the one that can write. */
    public Connection connect() throws SQLException {
        return connector.connect();
    }

    private Connection dial(String hostUrl) throws SQLException {
        Properties given = new Properties();
        given.putAll(properties);
        Driver driver = engine.driver(url);
        try {
            if (driver.acceptsURL(hostUrl)) {
                return driver.connect(hostUrl, given);
            }
        } catch (IllegalArgumentException malformed) {
            throw malformedUrl();
        }
        throw malformedUrl();
    }

    public StoreException explain(String what, SQLException error) {
        if (error instanceof UnfitServer unfit) {
            return new StoreException(unfit.failure(), what + " failed: " + unfit.getMessage(), unfit.remedy(), error);
        }
        Failure failure = classify(error);
        String reason = String.valueOf(error.getMessage())
                .replace(url, toString())
                .lines()
                .findFirst()
                .orElse("");
        Throwable root = error;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof IOException && !reason.contains(String.valueOf(root.getMessage()))) {
            reason += " (" + root.getClass().getSimpleName()
                    + (root.getMessage() == null ? "" : ": " + root.getMessage()) + ")";
        }
        return new StoreException(
                failure,
                what + " failed: " + reason + (reason.matches(".*[.!?]") ? "" : "."),
                engine.remedy(error).orElse(remedy(failure)),
                error);
    }

    private Failure classify(SQLException error) {
        Failure failure = engine.classify(error);
        if (failure != Failure.CONNECTION && failure != Failure.OTHER) {
            return failure;
        }
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof SocketTimeoutException) {
                return Failure.TIMEOUT;
            } else if (cause instanceof java.security.cert.CertificateException) {
                return Failure.TLS;
            } else if (cause instanceof SocketException
                    || cause instanceof EOFException
                    || cause instanceof UnknownHostException) {
                failure = Failure.CONNECTION;
            }
        }
        return failure;
    }

    private String remedy(Failure failure) {
        return switch (failure) {
            case CONNECTION, TIMEOUT ->
                "Check the host and port, that the server is running, and that no firewall is in the way. "
                        + engine.reachAdvice()
                        + (failure == Failure.TIMEOUT
                                ? " A pooler needs a connection for each user of ds, or a smaller --pool-size."
                                : "");
            case TLS -> engine.tlsAdvice();
            case LOGIN -> "Give the user with --user or DS_USER, and the password in DS_PASSWORD or the URL.";
            case NO_DATABASE ->
                "Check the database's name in the URL and that this user may open it. ds load creates a missing one.";
            case TOO_MANY_CONNECTIONS ->
                "Raise the server's connection limit, or use fewer with --threads or --pool-size.";
            case READ_ONLY -> FIND_THE_PRIMARY;
            case DENIED -> "Use the database's owner, or have the privilege granted.";
            case DISK_FULL ->
                "The server's disk is full. Make room or let its files grow; ds plan says how much a load needs.";
            default -> "";
        };
    }

    private Problem malformedUrl() {
        return Problem.usage(
                "The driver cannot read the URL " + this + ".", "It should look like " + engine.exampleUrl());
    }

    private boolean urlSets(String property) {
        return Pattern.compile("[?&;]\\s*" + Pattern.quote(property) + "\\s*=", Pattern.CASE_INSENSITIVE)
                .matcher(url)
                .find();
    }

    @Override
    public String toString() {
        return Secrets.redact(url);
    }
}
