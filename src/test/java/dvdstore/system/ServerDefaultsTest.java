package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdstore.store.Database;
import dvdstore.store.JdbcStore;
import dvdstore.store.PathUrls;
import dvdstore.store.Review;
import dvdstore.store.Session;
import dvdstore.store.Size;
import dvdstore.store.UnknownIdException;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Servers;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Servers whose defaults are legal and hostile. Those that must work are set all at once, which takes one load for each
 * engine; {@code -Ddefaults.each=true} sets them one by one.
 */
@ResourceLock(Servers.SPARE_SERVER)
@Order(2)
class ServerDefaultsTest {
    private static final String AWKWARD = "O'Neil \\ \"x\" %_ \u00e9";

    private static final List<String> POSTGRESQL = List.of(
            "default_transaction_isolation = 'serializable'",
            "default_transaction_deferrable = on",
            "statement_timeout = '2s'",
            "lock_timeout = '1ms'",
            "transaction_timeout = '2s'",
            "idle_in_transaction_session_timeout = '1s'",
            "idle_session_timeout = '2s'",
            "exit_on_error = on",
            "session_replication_role = replica",
            "standard_conforming_strings = off",
            "backslash_quote = off",
            "array_nulls = off",
            "transform_null_equals = on",
            "quote_all_identifiers = on",
            "check_function_bodies = off",
            "gin_fuzzy_search_limit = 1",
            "default_text_search_config = 'pg_catalog.german'",
            "plpgsql.extra_errors = 'all'",
            "client_min_messages = debug1",
            "client_encoding = 'LATIN1'",
            "DateStyle = 'German'",
            "IntervalStyle = 'iso_8601'",
            "TimeZone = 'Pacific/Kiritimati'",
            "extra_float_digits = -10",
            "bytea_output = 'escape'",
            "row_security = off",
            "work_mem = '64kB'",
            "maintenance_work_mem = '1MB'",
            "plan_cache_mode = force_generic_plan",
            "search_path = missing, public");

    private static final List<String> MYSQL_AND_MARIADB = List.of(
            "autocommit = 0",
            "completion_type = 'RELEASE'",
            "foreign_key_checks = 0",
            "unique_checks = 0",
            "sql_select_limit = 1",
            "max_join_size = 10",
            "sql_safe_updates = 1",
            "sql_auto_is_null = 1",
            "sql_buffer_result = 1",
            "auto_increment_increment = 7",
            "auto_increment_offset = 3",
            "wait_timeout = 2",
            "lock_wait_timeout = 1",
            "innodb_lock_wait_timeout = 1",
            "net_write_timeout = 1",
            "max_sort_length = 64",
            "group_concat_max_len = 4",
            "div_precision_increment = 0",
            "max_allowed_packet = 1048576",
            "default_storage_engine = MyISAM",
            "character_set_server = latin1",
            "time_zone = '+13:00'",
            "lc_time_names = 'de_DE'",
            "innodb_strict_mode = 0",
            "innodb_default_row_format = COMPACT",
            "local_infile = OFF");

    private static final Map<Servers, List<String>> OWN = Map.of(
            Servers.MYSQL,
                    List.of(
                            "sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH,HIGH_NOT_PRECEDENCE,NO_UNSIGNED_SUBTRACTION'",
                            "transaction_isolation = 'SERIALIZABLE'",
                            "max_execution_time = 50",
                            "sql_generate_invisible_primary_key = ON"),
            Servers.MARIADB,
                    List.of(
                            "sql_mode = 'ORACLE,EMPTY_STRING_IS_NULL,NO_BACKSLASH_ESCAPES,ONLY_FULL_GROUP_BY'",
                            "tx_isolation = 'READ-UNCOMMITTED'",
                            "max_statement_time = 0.5",
                            "idle_transaction_timeout = 1"));

    static Stream<Arguments> workable() {
        return Stream.of(Servers.POSTGRESQL, Servers.MYSQL, Servers.MARIADB).flatMap(server -> {
            List<String> all = server == Servers.POSTGRESQL
                    ? POSTGRESQL
                    : Stream.concat(MYSQL_AND_MARIADB.stream(), OWN.get(server).stream())
                            .toList();
            return Boolean.getBoolean("defaults.each")
                    ? all.stream().map(setting -> Arguments.of(server, List.of(setting)))
                    : Stream.of(Arguments.of(server, all));
        });
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("workable")
    void aStoreIsLoadedRunCheckedAndResetAsOnAnyServer(Servers server, List<String> settings) throws Exception {
        String url = emptyDatabase(server, "hostile");
        try (AutoCloseable undo = setDefaults(server, url, settings)) {
            String notes = Ds.call("load", "--db", url, "--size=1MB").expect(0).err();
            assertThat(notes.contains("local_infile is off")).isEqualTo(settings.contains("local_infile = OFF"));
            Path out = Scratch.path("run");
            Ds.call("run", "--target", url, "--threads=3", "--warmup=0s", "--duration=2s", "--out", out)
                    .expect(0);
            JsonNode result = Ds.result(out);
            assertThat(result.get("errors")).isEmpty();
            assertThat(result.at("/audit/acknowledged").asLong()).isPositive();
            assertThat(result.at("/audit/lost").asLong(-1)).isZero();
            callsDoAllTheirWork(url);
            Ds.call("check", "--db", url).expect(0);
            Ds.call("reset", "--db", url).expect(0);
            assertThat(LoadTest.fingerprint(url)).isEqualTo(Servers.FINGERPRINT);
        }
    }

    /** Some defaults would cut an answer short or skip a constraint, and no call would fail. */
    private static void callsDoAllTheirWork(String url) {
        try (Session session = InProcess.database(url).open();
                JdbcStore store = new JdbcStore(session, 1, new Size(1))) {
            assertThat(store.productReviews(1, Review.Order.NEWEST, 0, 3)).hasSize(3);
            assertThatThrownBy(() -> store.newReview(999_999_999, 1, 5, "a", "b"))
                    .isInstanceOf(UnknownIdException.class);
            long review = store.newReview(1, 1, 5, "", AWKWARD);
            assertThat(session.pairs("SELECT review_summary, review_text FROM reviews1 WHERE review_id = " + review))
                    .isEqualTo(Map.of("", AWKWARD));
        }
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POSTGRESQL | default_transaction_read_only = on | turn that setting off | load run reset
            POSTGRESQL | search_path = missing              | currentSchema=public  | load
            POSTGRESQL | temp_file_limit = 0                | ALTER ROLE            | load
            MYSQL      | super_read_only = ON               | turn that setting off | load run reset
            MYSQL      | transaction_read_only = ON         | turn that setting off | load run reset
            MYSQL      | binlog_format = 'STATEMENT'        | Set it to ROW         | load run reset
            MYSQL      | sql_require_primary_key = ON       | Turn off              | load
            MARIADB    | read_only = ON                     | turn that setting off | load run reset
            MARIADB    | tx_read_only = ON                  | turn that setting off | load run reset
            MARIADB    | innodb_force_primary_key = ON      | Turn off              | load
            """)
    void whatCannotWorkIsRefusedBeforeAnyWorkByName(Servers server, String setting, String remedy, String commands)
            throws Exception {
        String url = emptyDatabase(server, "refused");
        Path out = Scratch.path("run");
        try (AutoCloseable undo = setDefaults(server, url, List.of(setting))) {
            for (String command : commands.split(" ", -1)) {
                Program.Ended ended = switch (command) {
                    case "load" -> Ds.call("load", "--db", url, "--size=1MB");
                    case "run" -> Ds.call("run", "--target", url, "--duration=1s", "--out", out);
                    default -> Ds.call(command, "--db", url);
                };
                assertThat(ended.expect(1).err()).as(command).contains(setting.replaceAll("^super_| =.*", ""), remedy);
            }
        }
        assertThat(out).doesNotExist();
        try (Session session = InProcess.database(url).open()) {
            assertThat(session.objects()).isEmpty();
        }
    }

    /** A default of the whole server cannot be changed here, so the session is spoiled as "user options" would. */
    @Test
    void sqlServerSessionsDoNotKeepTheUserOptions() throws SQLException {
        try (Session session =
                InProcess.database(Servers.SQLSERVER.url("options")).server().open()) {
            long wanted = session.number("SELECT @@OPTIONS");
            session.execute(
                    "SET IMPLICIT_TRANSACTIONS ON; SET NOCOUNT ON; SET ANSI_NULLS OFF; SET CONCAT_NULL_YIELDS_NULL OFF");
            session.engine().setUp(session, false);
            assertThat(session.number("SELECT @@OPTIONS")).isEqualTo(wanted);
        }
    }

    private static String emptyDatabase(Servers server, String name) {
        String url = server == Servers.POSTGRESQL
                ? server.url(name)
                : PathUrls.withDatabase(server.withoutTls(server.spare().url()), "ds_test_" + name);
        try (Session admin = InProcess.database(url).server().open()) {
            admin.execute("DROP DATABASE IF EXISTS ds_test_" + name);
            admin.execute("CREATE DATABASE ds_test_" + name);
        }
        return url;
    }

    /** Gives what undoes it. */
    private static AutoCloseable setDefaults(Servers server, String url, List<String> settings) {
        Database database = InProcess.database(url);
        Session admin = database.server().open();
        List<String> undo = new ArrayList<>();
        for (String setting : settings) {
            String name = setting.substring(0, setting.indexOf(' '));
            if (server == Servers.POSTGRESQL) {
                admin.execute("ALTER DATABASE " + database.name().orElseThrow() + " SET " + setting);
                undo.add("ALTER DATABASE " + database.name().orElseThrow() + " RESET " + name);
            } else {
                // Turning super_read_only on also turns read_only on.
                for (String changed : name.equals("super_read_only") ? List.of(name, "read_only") : List.of(name)) {
                    admin.execute("SET @was_" + changed + " = @@GLOBAL." + changed);
                    undo.add("SET GLOBAL " + changed + " = @was_" + changed);
                }
                admin.execute("SET GLOBAL " + setting);
            }
        }
        return () -> {
            try (admin) {
                undo.forEach(admin::execute);
            }
        };
    }
}
