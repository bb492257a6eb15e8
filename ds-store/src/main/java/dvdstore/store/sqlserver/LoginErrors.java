package dvdstore.store.sqlserver;

import dvdstore.store.Problem;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What can go wrong with a Windows or Entra login before SQL Server has judged it. */
final class LoginErrors {
    private static final Pattern NEEDS_AZURE_IDENTITY =
            Pattern.compile("(?i);\\s*authentication\\s*=\\s*\\{?(ActiveDirectory(?:Default|ManagedIdentity|MSI))");
    private static final Pattern DLL = Pattern.compile("mssql-jdbc_auth-[\\w.-]*\\w");

    private LoginErrors() {}

    /** Without this check the driver fails in the middle of the login, with a NoClassDefFoundError. */
    static void requireLibraries(String url) {
        Matcher login = NEEDS_AZURE_IDENTITY.matcher(url);
        if (login.find() && LoginErrors.class.getResource("/com/azure/identity/DefaultAzureCredential.class") == null) {
            throw Problem.usage(
                    "The login " + login.group(1)
                            + " needs Microsoft's library azure-identity, which ds does not include.",
                    "Put its jar and those that it depends on into the folder lib of ds, or use authentication=ActiveDirectoryServicePrincipal.");
        }
    }

    /** Whether the driver lacks a user or password, or Windows or Entra refused them. */
    static boolean isRefusal(SQLException error) {
        return DriverMessages.says(
                error,
                "R_NtlmNoUserPasswordDomain",
                "R_NoUserPasswordForActivePassword",
                "R_NoUserPasswordForActiveServicePrincipal",
                "R_NoUserPasswordForSqlPassword",
                "R_integratedAuthenticationFailed",
                "R_kerberosLoginFailed",
                "R_MSALExecution");
    }

    /** The remedy, if the error is that the native library for a Windows login did not load. */
    static Optional<String> missingLibrary(SQLException error) {
        if (!(error.getCause() instanceof UnsatisfiedLinkError missing)) {
            return Optional.empty();
        }
        Matcher name = DLL.matcher(String.valueOf(missing.getMessage()));
        return Optional.of(
                "The login was not tried. To log in as the signed-in Windows user, Java needs "
                        + (name.find() ? name.group() : "mssql-jdbc_auth")
                        + ".dll from Microsoft's JDBC driver of exactly that version, in a folder on the PATH. "
                        + "Without it, and on other systems, add ;authenticationScheme=NTLM;domain=NAME to the URL and give --user.");
    }
}
