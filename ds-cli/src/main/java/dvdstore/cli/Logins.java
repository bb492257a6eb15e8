package dvdstore.cli;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.store.Database;
import dvdstore.store.Failure;
import dvdstore.store.StoreException;
import java.io.Console;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the user and password of a database: in its URL, in the environment, or by asking once. */
public final class Logins {
    private final Map<List<String>, Database> known = new HashMap<>();

    /** The database of a command that names none. */
    public static Optional<String> defaultDb() {
        return environment("DS_DB");
    }

    private static Optional<String> environment(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }

    public Database of(TargetPlan target) {
        return of(target.databaseUrl().orElseThrow(), target.settings().find(Setting.USER));
    }

    public Database of(String url, Optional<String> user) {
        String name = user.or(() -> environment("DS_USER")).orElse(null);
        String password = environment("DS_PASSWORD").orElse(null);
        return known.computeIfAbsent(List.of(url, user.orElse("")), key -> prompted(Database.at(url, name, password)));
    }

    /** Asks only if the server wants a password. Any other failure is left for the command, which meets it again. */
    private static Database prompted(Database database) {
        Optional<Console> terminal = Terminal.console();
        if (database.hasPassword() || terminal.isEmpty()) {
            return database;
        }
        try {
            database.open().close();
            return database;
        } catch (StoreException e) {
            char[] typed =
                    e.failure() == Failure.LOGIN ? terminal.get().readPassword("Password for %s: ", database) : null;
            return typed == null ? database : database.withPassword(new String(typed));
        }
    }
}
