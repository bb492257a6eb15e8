package dvdstore.store.postgresql;

import static java.util.Objects.requireNonNullElse;

import dvdstore.store.Engine;
import dvdstore.store.Failure;
import dvdstore.store.PathUrls;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import dvdstore.store.internal.UnfitServer;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

public final class PostgresEngine implements Engine {
    @Override
    public String name() {
        return "postgresql";
    }

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:postgresql://");
    }

    @Override
    public String urlAt(String address) {
        return "jdbc:postgresql://" + address + "/ds3";
    }

    @Override
    public Driver driver(String url) {
        return new org.postgresql.Driver();
    }

    @Override
    public Map<String, String> connectionDefaults(String url) {
        return Map.of("ApplicationName", "ds", "connectTimeout", "10", "loginTimeout", "20", "tcpKeepAlive", "true");
    }

    @Override
    public boolean isBehindPooler(Session session, Supplier<Session> another) {
        return Poolers.sharesConnection(session, another);
    }

    @Override
    public void setUp(Session session, boolean behindPooler) throws SQLException {
        if (behindPooler) {
            Poolers.requireUsable(session);
        } else {
            session.pairs(query("session")).forEach((name, value) -> set(session, name, value));
        }
    }

    private static void set(Session session, String name, String value) {
        try {
            session.strings("SELECT set_config(?, ?, false)", name, value);
        } catch (StoreException e) {
            String setting = name + " = " + value;
            String why = "ds needs " + setting + ", and this user may not set it.";
            UnfitServer denied =
                    new UnfitServer(Failure.DENIED, why, "As a superuser: ALTER ROLE the user SET " + setting);
            throw e.failure() == Failure.DENIED ? session.database().explain("Setting " + name, denied) : e;
        }
    }

    @Override
    public Optional<String> databaseName(String url) {
        return PathUrls.databaseName(url);
    }

    @Override
    public String serverUrl(String url) {
        return PathUrls.withDatabase(url, "postgres");
    }

    @Override
    public String callSql(String routine, int parameters) {
        return "SELECT * FROM " + routine + "(" + Engine.placeholders(parameters) + ")";
    }

    @Override
    public Failure classify(SQLException error) {
        String state = requireNonNullElse(error.getSQLState(), "");
        String message = String.valueOf(error.getMessage());
        return switch (state) {
            case "28000", "28P01" -> Failure.LOGIN;
            // The driver uses this state when it has no password, and when the server has no TLS.
            case "08004" -> message.contains("SSL") ? Failure.TLS : Failure.LOGIN;
            case "3D000" -> Failure.NO_DATABASE;
            case "42501" -> Failure.DENIED;
            case "23505", "42P04" -> Failure.DUPLICATE;
            case "23503" -> Failure.MISSING_PARENT;
            case "25006" -> Failure.READ_ONLY;
            case "53100" -> Failure.DISK_FULL;
            case "53300" -> Failure.TOO_MANY_CONNECTIONS;
            case "40001", "40P01", "55P03" -> Failure.LOCK_CONFLICT;
            case "57014" -> Failure.TIMEOUT;
            case "57P01", "57P02", "57P03", "57P05", "25P03" -> Failure.CONNECTION;
            default -> {
                if (message.contains("certificate") || message.contains("could not be verified")) {
                    yield Failure.TLS;
                }
                yield state.startsWith("08") ? Failure.CONNECTION : Failure.OTHER;
            }
        };
    }

    @Override
    public String words(SQLException error) {
        String words = Engine.super.words(error);
        ServerErrorMessage said = error instanceof PSQLException own ? own.getServerErrorMessage() : null;
        return said == null
                ? words
                : Stream.of(said.getDetail(), said.getHint())
                        .filter(Objects::nonNull)
                        .map(more -> more.replaceAll("\\s+", " "))
                        .reduce(words, (first, next) -> first + (first.endsWith(".") ? " " : ". ") + next);
    }

    @Override
    public Optional<String> remedy(SQLException error) {
        String words = Engine.super.words(error);
        if (!"28000".equals(error.getSQLState()) || words.contains("does not exist")) {
            return Optional.empty();
        }
        // The state also stands for a role without LOGIN, and for logins that take no password.
        return Optional.of(
                words.contains("pg_hba.conf")
                        ? "Allow this machine, user and database in the server's pg_hba.conf, and reload it. A hostssl line needs TLS."
                        : "");
    }

    @Override
    public String reachAdvice() {
        return "PostgreSQL's usual port is 5432, and listen_addresses decides who can reach it. The embedded server, on port 15432, is started with ds postgres.";
    }

    @Override
    public String tlsAdvice() {
        return "Name the server's certificate with sslrootcert=FILE in the URL, or choose a weaker sslmode.";
    }

    @Override
    public String toString() {
        return name();
    }
}
