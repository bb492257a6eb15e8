package dvdstore.loader.sqlserver;

import dvdstore.store.Session;

/** Who manages a server's files. */
enum Edition {
    SERVER,
    AZURE_DATABASE,
    AZURE_MANAGED_INSTANCE;

    static Edition of(Session session) {
        return switch ((int) session.number(session.engine().query("edition"))) {
            case 5 -> AZURE_DATABASE;
            case 8 -> AZURE_MANAGED_INSTANCE;
            default -> SERVER;
        };
    }
}
