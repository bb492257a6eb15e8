package dvdstore.loader.sqlserver;

import dvdstore.loader.Design;
import dvdstore.loader.Dialect;
import dvdstore.loader.DiskUse;
import dvdstore.loader.Findings;
import dvdstore.loader.Placement;
import dvdstore.loader.Progress;
import dvdstore.store.Failure;
import dvdstore.store.Session;
import dvdstore.store.StoreException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The log and the default filegroup of a database, sized before a load so that they do not grow in thousands of steps.
 * The filegroups of a placement are made at their full size instead.
 */
record DataFiles(Session session, Dialect dialect, Design design) {
    private static final long MB = 1L << 20;
    private static final long PAGE = 8_192;

    /** What is not placed elsewhere, at its peak: each table is there twice while its clustered key is built. */
    static long dataBytes(Dialect dialect, Design design) {
        DiskUse disk = DiskUse.estimate(dialect, design);
        return (design.placement().of(Placement.Part.DATA).isEmpty() ? 2 * disk.dataBytes() : 0)
                + (design.placement().of(Placement.Part.INDEX).isEmpty() ? disk.indexBytes() : 0);
    }

    static String text(long bytes) {
        return bytes < 1e9
                ? String.format(Locale.ROOT, "%.0f MB", bytes / 1e6)
                : String.format(Locale.ROOT, "%,.1f GB", bytes / 1e9);
    }

    void inspect(Findings findings) {
        switch (Edition.of(session)) {
            case SERVER -> {
                if (isFullyLogged()) {
                    findings.note("The recovery model is FULL, so the log needs " + text(dialect.logBytes(design, true))
                            + ". Once the database has had a full backup, it also keeps all rows and indexes until the log is backed up. With SIMPLE it needs "
                            + text(dialect.logBytes(design, false))
                            + " and the load is quicker; ds does not change it.");
                }
                growth().problems(volumes(findings)).forEach(findings::problem);
            }
            case AZURE_DATABASE -> {
                long limit = session.number(query("size_limit"));
                findings.require(
                        limit <= 0 || dataBytes(dialect, design) <= limit,
                        "The load needs " + text(dataBytes(dialect, design)) + ", and the database may hold only "
                                + text(limit) + ".",
                        "Raise it with ALTER DATABASE ... MODIFY (MAXSIZE = ... GB), which may cost more, or load a smaller --size.");
            }
            case AZURE_MANAGED_INSTANCE ->
                findings.note("See that the managed instance has "
                        + text(dataBytes(dialect, design) + dialect.logBytes(design, true)) + " of storage free.");
        }
    }

    void grow(Progress progress) {
        if (Edition.of(session) != Edition.SERVER) {
            return;
        }
        growth().sizes().forEach((file, bytes) -> {
            progress.note("Growing " + file.path() + " to " + text(bytes) + ".");
            long kilobytes = Math.min(file.limit(), (bytes + MB - 1) / MB * MB) / 1_024;
            // The size is an int, so a large one needs a larger unit.
            String size = kilobytes > Integer.MAX_VALUE ? kilobytes / 1_024 + "MB" : kilobytes + "KB";
            try {
                session.execute("ALTER DATABASE CURRENT MODIFY FILE (NAME = " + SqlServerDialect.quote(file.name())
                        + ", SIZE = " + size + ")");
            } catch (StoreException e) {
                if (e.failure().isPassing() || e.failure() == Failure.DISK_FULL) {
                    throw e;
                }
                progress.note(e.summary() + " The file is left to grow during the load.");
            }
        });
    }

    private FileGrowth growth() {
        FileGrowth growth = new FileGrowth();
        growth.require("its data", files("data_files"), dataBytes(dialect, design));
        growth.require("its log", files("log_files"), dialect.logBytes(design, isFullyLogged()));
        return growth;
    }

    private boolean isFullyLogged() {
        return session.strings(query("recovery_model")).contains("FULL");
    }

    private List<FileGrowth.File> files(String query) {
        return session.list(query(query), row -> {
            long pages = row.getLong("size");
            long limit = row.getLong("growth") == 0 ? pages : row.getLong("max_size");
            return new FileGrowth.File(
                    row.getInt("file_id"),
                    row.getString("name"),
                    row.getString("physical_name"),
                    pages * PAGE,
                    limit < 0 ? Long.MAX_VALUE : limit * PAGE);
        });
    }

    private Map<Integer, FileGrowth.Volume> volumes(Findings findings) {
        Map<Integer, FileGrowth.Volume> volumes = new HashMap<>();
        try {
            session.list(
                            query("volumes"),
                            row -> Map.entry(
                                    row.getInt(1),
                                    new FileGrowth.Volume(row.getString(2), row.getLong(3), row.getLong(4))))
                    .forEach(file -> volumes.put(file.getKey(), file.getValue()));
        } catch (StoreException e) {
            findings.note("The server's free space is not known. " + e.summary());
        }
        return volumes;
    }

    private String query(String name) {
        return session.engine().query(name);
    }
}
