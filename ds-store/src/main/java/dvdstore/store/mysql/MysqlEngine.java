package dvdstore.store.mysql;

import static java.util.Objects.requireNonNull;

import dvdstore.store.Database;
import dvdstore.store.Engine;
import dvdstore.store.Failure;
import dvdstore.store.IoCounters;
import dvdstore.store.PathUrls;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import dvdstore.store.internal.UnfitServer;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** MySQL and MariaDB: the URL picks the driver, and either driver reaches either server. */
public final class MysqlEngine implements Engine {
    private static final String MARIADB = "jdbc:mariadb:";
    private static final int ACCESS_DENIED = 1045;

    @Override
    public String name() {
        return "mysql";
    }

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:mysql:") || url.startsWith(MARIADB);
    }

    @Override
    public String urlAt(String address) {
        return "jdbc:mysql://" + address + "/ds3";
    }

    @Override
    public Driver driver(String url) {
        try {
            return url.startsWith(MARIADB) ? new org.mariadb.jdbc.Driver() : new com.mysql.cj.jdbc.Driver();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Map<String, String> connectionDefaults(String url) {
        // Without local session state, Connector/J asks the server a question before each call.
        return url.startsWith(MARIADB)
                ? Map.of("connectTimeout", "10000", "allowLocalInfile", "false")
                : Map.ofEntries(
                        Map.entry("connectTimeout", "10000"),
                        Map.entry("useLocalSessionState", "true"),
                        Map.entry("cachePrepStmts", "true"),
                        Map.entry("characterEncoding", "UTF-8"));
    }

    @Override
    public Optional<String> databaseName(String url) {
        return PathUrls.databaseName(url);
    }

    @Override
    public String serverUrl(String url) {
        return PathUrls.withDatabase(url, "");
    }

    @Override
    public String callSql(String routine, int parameters) {
        return "CALL " + routine + "(" + Engine.placeholders(parameters) + ")";
    }

    @Override
    public Failure classify(SQLException error) {
        String message = String.valueOf(error.getMessage());
        return switch (error.getErrorCode()) {
            case ACCESS_DENIED, 1130, 1698 -> Failure.LOGIN;
            case 1049 -> Failure.NO_DATABASE;
            case 1044, 1142, 1227, 1370 -> Failure.DENIED;
            case 1007, 1062 -> Failure.DUPLICATE;
            case 1216, 1452 -> Failure.MISSING_PARENT;
            case 1021, 1114, 1878 -> Failure.DISK_FULL;
            case 1040, 1203, 1226 -> Failure.TOO_MANY_CONNECTIONS;
            case 1205, 1213 -> Failure.LOCK_CONFLICT;
            case 1053, 1317, 1927, 3032, 4031 -> Failure.CONNECTION;
            case 1792, 1836, 1874 -> Failure.READ_ONLY;
            // Also the error of other options, such as secure_file_priv.
            case 1290 -> message.matches("(?s).*read.only.*") ? Failure.READ_ONLY : Failure.OTHER;
            case 3159 -> Failure.TLS;
            default -> {
                if (message.contains("No space left")) {
                    yield Failure.DISK_FULL;
                } else if (message.matches(
                        "(?is).*(public key|SSL Connection required|ssl not enabled|certificate).*")) {
                    yield Failure.TLS;
                }
                yield String.valueOf(error.getSQLState()).startsWith("08") ? Failure.CONNECTION : Failure.OTHER;
            }
        };
    }

    /** MariaDB's driver uses no TLS unless it is told to, and a server that wants TLS may answer as to a wrong password. */
    @Override
    public SQLException diagnose(Database database, SQLException refusal) {
        if (refusal.getErrorCode() != ACCESS_DENIED
                || !database.toString().startsWith(MARIADB)
                || Stream.of("sslMode", "useSsl").anyMatch(database::has)) {
            return refusal;
        }
        try {
            database.server().with(Map.of("sslMode", "trust")).open().close();
            return new UnfitServer(
                    Failure.TLS,
                    words(refusal)
                            + ". The same login works with TLS, so the server requires that (require_secure_transport, or the user's REQUIRE SSL).",
                    "Add sslMode=verify-full to the URL, or sslMode=trust to encrypt without checking the certificate.");
        } catch (StoreException refusedAsWell) {
            return refusal;
        }
    }

    @Override
    public Optional<String> remedy(SQLException error) {
        return switch (error.getErrorCode()) {
            case ACCESS_DENIED ->
                Optional.of(
                        "The server says this for a wrong user (--user or DS_USER) or password (DS_PASSWORD or the URL), and also for a login without TLS where require_secure_transport or REQUIRE SSL is set.");
            case 1130 -> Optional.of("No user may log in from this machine. Have one made: CREATE USER 'NAME'@'HOST'.");
            default -> Optional.empty();
        };
    }

    @Override
    public String reachAdvice() {
        return "MySQL's usual port is 3306; bind_address decides who can reach it.";
    }

    @Override
    public String tlsAdvice() {
        return "Encrypt without checking the certificate by adding sslMode=REQUIRED to the URL (sslMode=trust for jdbc:mariadb). "
                + "For a server without TLS, add allowPublicKeyRetrieval=true instead.";
    }

    /** Connector/J calls MariaDB "MySQL 5.5.5", so the server is asked. */
    @Override
    public String version(Session session) {
        String version = session.strings("SELECT VERSION()").get(0);
        return (version.contains("MariaDB") ? "MariaDB " : "MySQL ") + version;
    }

    @Override
    public IoCounters ioCounters(Session session) {
        Map<String, String> status = session.pairs(query("io_counters"));
        ToLongFunction<String> counter =
                name -> Long.parseLong(requireNonNull(status.get("Innodb_data_" + name), name));
        return new IoCounters(
                counter.applyAsLong("reads"),
                counter.applyAsLong("writes"),
                counter.applyAsLong("read"),
                counter.applyAsLong("written"));
    }

    @Override
    public String toString() {
        return name();
    }
}
