package dvdstore.store.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dvdstore.store.Database;
import dvdstore.store.Engine;
import dvdstore.store.Failure;
import dvdstore.store.StoreException;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real driver, against a socket that goes no further than the first packet of a login. */
class SqlServerEngineTest {
    private static final int PRELOGIN = 0x12;

    /** Version 16, and no encryption. */
    private static final byte[] PRELOGIN_ANSWER =
            HexFormat.of().parseHex("0401001a00000100" + "00000b0006" + "0100110001" + "ff" + "100000000000" + "02");

    private final Engine engine = new SqlServerEngine();

    private static ServerSocket listen() throws IOException {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        server.setSoTimeout(20_000);
        return server;
    }

    private static CompletableFuture<StoreException> connect(ServerSocket server, String properties) {
        Database database =
                Database.at("jdbc:sqlserver://127.0.0.1:" + server.getLocalPort() + properties, "ann", null);
        return CompletableFuture.supplyAsync(() -> catchThrowableOfType(StoreException.class, database::open));
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "it needs a system that ignores connections beyond the backlog")
    void aServerThatTakesTwoSecondsToAcceptIsReached() throws Exception {
        try (ServerSocket server = listen();
                Socket first = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket second = new Socket(server.getInetAddress(), server.getLocalPort())) {
            CompletableFuture<StoreException> login = connect(server, "");
            Thread.sleep(2_000);
            assertThat(login).isNotDone();
            server.accept().close();
            server.accept().close();
            try (Socket driver = server.accept()) {
                assertThat(driver.getInputStream().read()).isEqualTo(PRELOGIN);
            }
        }
    }

    @Test
    void aMissingLibraryForWindowsLoginsIsNamedAndNotTakenForAWrongLogin() throws Exception {
        try (ServerSocket server = listen()) {
            CompletableFuture<StoreException> login = connect(server, ";encrypt=false;integratedSecurity=true");
            CompletableFuture<Void> unused =
                    CompletableFuture.runAsync(() -> answerPrelogins(server), work -> new Thread(work).start());
            assertThat(login.get().failure()).isEqualTo(Failure.OTHER);
            assertThat(login.get().getMessage())
                    .containsPattern("mssql-jdbc_auth-\\d+\\.\\d+\\.\\d+\\.\\w+\\.dll")
                    .doesNotContain("DS_PASSWORD");
        }
    }

    private static void answerPrelogins(ServerSocket server) {
        while (!server.isClosed()) {
            try (Socket driver = server.accept()) {
                DataInputStream in = new DataInputStream(driver.getInputStream());
                in.skipNBytes(2);
                in.skipNBytes(in.readUnsignedShort() - 4);
                driver.getOutputStream().write(PRELOGIN_ANSWER);
                in.readAllBytes();
            } catch (IOException closed) {
                return;
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "de", "fr", "ja"})
    void aMissingPasswordIsAFailedLoginInEveryLanguageSoThatItIsAskedFor(String language) throws Exception {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(language));
        try (ServerSocket server = listen()) {
            assertThat(connect(server, ";integratedSecurity=true;authenticationScheme=NTLM;domain=LAB")
                            .get()
                            .failure())
                    .isEqualTo(Failure.LOGIN);
            assertThat(connect(server, ";authentication=ActiveDirectoryServicePrincipal")
                            .get()
                            .failure())
                    .isEqualTo(Failure.LOGIN);
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void entraLoginsHaveTheirLibraryOrAreToldWhichToAdd() throws Exception {
        assertThat(Class.forName("com.microsoft.aad.msal4j.PublicClientApplication")
                        .getMethod("builder", String.class)
                        .invoke(null, "a-client"))
                .isNotNull();
        assertThatThrownBy(() -> engine.driver("jdbc:sqlserver://127.0.0.1;authentication=ActiveDirectoryDefault"))
                .hasMessageContainingAll("azure-identity", "folder lib");
    }

    @Test
    void aDeadlockThatABulkCopyWrapsIsStillADeadlock() {
        SQLException victim = new SQLException("Chosen as the deadlock victim.", "40001", 1205);
        assertThat(engine.classify(new SQLException("Unable to retrieve column metadata.", victim)))
                .isEqualTo(Failure.LOCK_CONFLICT);
    }

    @ParameterizedTest
    @ValueSource(strings = {";user=ann", ";user=ann;", ";database={a;b};user=ann", ";user=ann; DatabaseName = ds3;"})
    void anotherDatabaseOfTheSameServerKeepsTheRestOfTheUrl(String properties) {
        assertThat(engine.urlWithDatabase("jdbc:sqlserver://db1" + properties, "other"))
                .isEqualTo("jdbc:sqlserver://db1;user=ann;databaseName=other");
    }
}
