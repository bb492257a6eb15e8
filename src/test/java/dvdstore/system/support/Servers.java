package dvdstore.system.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dvdstore.loader.Design;
import dvdstore.loader.Loader;
import dvdstore.loader.Placement;
import dvdstore.loader.Reset;
import dvdstore.store.PathUrls;
import dvdstore.store.Session;
import dvdstore.store.Shard;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.JdbcDatabaseContainer;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.mariadb.MariaDBContainer;
import org.testcontainers.mssqlserver.MSSQLServerContainer;
import org.testcontainers.mysql.MySQLContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * A server of each engine: from DS_TEST_NAME_URL, else in a container, else from a program on this machine. Without any,
 * its tests are skipped. They make and replace databases whose names start with ds_test.
 */
public enum Servers {
    POSTGRESQL,
    MYSQL,
    MARIADB,
    SQLSERVER;

    /** The resource lock for {@link #store} on engines other than PostgreSQL. */
    public static final String SHARED_STORE = "shared store";

    public static final String SPARE_SERVER = "spare server";

    /** Of 1MB with seed 1, in format 1. */
    public static final String FINGERPRINT = "ebfbe071563c6ecb";

    private static final Map<Servers, Optional<String>> URLS = new ConcurrentHashMap<>();
    private static final Map<Servers, LocalServer> LOCAL = new ConcurrentHashMap<>();
    private static final Map<Servers, Optional<LocalServer>> SPARE = new ConcurrentHashMap<>();
    private static final Map<String, AtomicBoolean> LOADED = new ConcurrentHashMap<>();
    private static final AtomicInteger COUNT = new AtomicInteger();

    static void assumeUnlessInCi(boolean holds, String reason) {
        assertThat(holds || System.getenv("DS_TEST_NO_SKIPS") == null)
                .as(reason)
                .isTrue();
        assumeTrue(holds, reason);
    }

    /** The URL of a database that may not exist yet. */
    public String url(String name) {
        Optional<String> url = find();
        String reason = "no " + this + " server: set DS_TEST_" + this + "_URL, start Docker, or install one";
        if (this == SQLSERVER) {
            assumeTrue(url.isPresent(), reason);
            return url.orElseThrow().replaceAll("(?i);database(Name)?=[^;]*", "") + ";databaseName=ds_test_" + name;
        }
        assumeUnlessInCi(url.isPresent(), reason);
        return PathUrls.withDatabase(url.orElseThrow(), "ds_test_" + name);
    }

    /** The server itself, for a test that changes its settings or needs its files. */
    public synchronized LocalServer local() {
        url("");
        assumeUnlessInCi(LOCAL.containsKey(this) || program().isPresent(), "no " + this + " program is installed");
        return LOCAL.get(this);
    }

    /** A second server of this engine, for tests that change what all its clients see. Hold the lock {@link #SPARE_SERVER}. */
    public LocalServer spare() {
        Optional<LocalServer> server = SPARE.computeIfAbsent(this, Servers::start);
        assumeUnlessInCi(server.isPresent(), "no " + this + " program is installed");
        return server.orElseThrow();
    }

    public boolean hasFullText() {
        return this != SQLSERVER
                || InProcess.number(
                                url("").replace("=ds_test_", "=master"),
                                "SELECT FULLTEXTSERVICEPROPERTY('IsFullTextInstalled')")
                        == 1;
    }

    public Design design(Workload workload, int stores) {
        return new Design(new Size(1), workload, stores, 1, hasFullText(), Placement.DEFAULT);
    }

    public String load(String name, Workload workload, int stores, int threads) {
        new Loader(
                        InProcess.database(url(name)),
                        design(workload, stores),
                        new Loader.Options(threads, Shard.WHOLE, true, Duration.ZERO),
                        InProcess.QUIET)
                .load();
        return url(name);
    }

    /**
     * A ds3 store of 1MB, as one thread loaded it. On PostgreSQL it is the caller's own. On the other engines that would
     * take seconds, so there is one, which is reset for each caller: hold the lock {@link #SHARED_STORE}.
     */
    public String store() {
        if (this == POSTGRESQL) {
            return fresh(Workload.DS3);
        }
        if (!loadOnce("store", Workload.DS3)) {
            Reset.run(InProcess.database(url("store")), 2, InProcess.QUIET);
        }
        return url("store");
    }

    /** A store of 1MB for the caller alone, with a load id of its own. PostgreSQL copies a template; the others load. */
    public String fresh(Workload workload) {
        String name = "fresh" + COUNT.incrementAndGet();
        String url = dropped(name);
        if (this != POSTGRESQL) {
            return load(name, workload, 1, 2);
        }
        loadOnce("template_" + workload, workload);
        try (Session server = InProcess.database(url).server().open()) {
            server.execute("CREATE DATABASE ds_test_" + name + " TEMPLATE ds_test_template_" + workload);
        }
        InProcess.sql(url, "UPDATE ds_manifest SET setting = '" + UUID.randomUUID() + "' WHERE name = 'loadId'");
        return url;
    }

    /** False if it was loaded before. Only those wait who want the same database. */
    private boolean loadOnce(String name, Workload workload) {
        AtomicBoolean loaded = LOADED.computeIfAbsent(url(name), url -> new AtomicBoolean());
        synchronized (loaded) {
            if (!loaded.get()) {
                load(name, workload, 1, 1);
            }
            return !loaded.getAndSet(true);
        }
    }

    /** The URL of a database that does not exist. */
    public String dropped(String name) {
        try (Session server = InProcess.database(url(name)).server().open()) {
            server.execute("DROP DATABASE IF EXISTS ds_test_" + name);
        }
        return url(name);
    }

    /** Each engine has its own lock, so servers start side by side. */
    private synchronized Optional<String> find() {
        if (!URLS.containsKey(this)) {
            URLS.put(
                    this,
                    Optional.ofNullable(System.getenv("DS_TEST_" + this + "_URL"))
                            .or(this::container)
                            .or(this::program));
        }
        return URLS.get(this);
    }

    private Optional<String> program() {
        return start().map(server ->
                withoutTls(LOCAL.computeIfAbsent(this, key -> server).url()));
    }

    /** Without the optimizing compiler, TLS is half of a load's CPU. MySQL alone has it by default. */
    public String withoutTls(String url) {
        return this == MYSQL ? url + "&sslMode=DISABLED" : url;
    }

    private Optional<LocalServer> start() {
        Optional<LocalServer> server = switch (this) {
            case POSTGRESQL -> Optional.of(LocalServer.postgres());
            case MYSQL ->
                Optional.ofNullable(System.getenv("DS_TEST_MYSQLD"))
                        .map(Path::of)
                        .or(() -> Program.find("mysqld"))
                        .filter(mysqld ->
                                !Program.run(mysqld, "--version").out().contains("MariaDB"))
                        .map(mysqld -> LocalServer.mysql(mysqld, false));
            case MARIADB -> Program.find("mariadbd").map(mariadbd -> LocalServer.mysql(mariadbd, true));
            case SQLSERVER -> Optional.empty();
        };
        return server.map(Scratch::closeAtExit);
    }

    private Optional<String> container() {
        boolean mayRun = this != SQLSERVER || "Y".equals(System.getenv("ACCEPT_EULA"));
        if (!mayRun || !DockerClientFactory.instance().isDockerAvailable()) {
            return Optional.empty();
        }
        JdbcDatabaseContainer<?> container = switch (this) {
            case POSTGRESQL ->
                new PostgreSQLContainer("postgres:18").withCommand("postgres", "-c", "max_connections=300");
            case MYSQL -> new MySQLContainer("mysql:8.4").withUsername("root");
            case MARIADB -> new MariaDBContainer("mariadb:11.4").withUsername("root");
            case SQLSERVER -> new MSSQLServerContainer(sqlServerImage()).acceptLicense();
        };
        Scratch.closeAtExit(container).start();
        String between = this == SQLSERVER ? ";" : "&";
        String first = this == SQLSERVER || container.getJdbcUrl().contains("?") ? between : "?";
        return Optional.of(container.getJdbcUrl() + first + "user=" + container.getUsername() + between + "password="
                + container.getPassword());
    }

    /** Microsoft's image lacks full text, so the tests build the project's own on top of it. */
    private static DockerImageName sqlServerImage() {
        String packages = System.getenv("MSSQL_REPOURL");
        assertThat(packages)
                .as("MSSQL_REPOURL, the repository that has the package mssql-server-fts")
                .isNotNull();
        String built = new ImageFromDockerfile("dvdstore-sqlserver", false)
                .withFileFromPath("Dockerfile", Ds.PROJECT.resolve("docker/sqlserver.Dockerfile"))
                .withBuildArg("MSSQL_IMAGE", MSSQLServerContainer.IMAGE + ":2022-latest")
                .withBuildArg("MSSQL_REPOURL", packages)
                .get();
        return DockerImageName.parse(built).asCompatibleSubstituteFor(MSSQLServerContainer.IMAGE);
    }
}
