package dvdstore.driver.settings.internal;

import dvdstore.store.Problem;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;

/** Reads vSphere's address and thumbprint as they are typed. */
public final class VsphereValues {
    public static final String PASSWORD = "VSPHERE_PASSWORD";

    private static final HexFormat PAIRS = HexFormat.ofDelimiter(":").withUpperCase();
    private static final String EXAMPLE = "Write it as https://HOST.";

    private VsphereValues() {}

    /** Takes a bare host as govc and PowerCLI do, and an address from the browser. */
    public static String url(String text) {
        Problem.refuseIf(
                text.contains("@"),
                "vSphere's address holds a login.",
                "Give the user by itself, and the password in " + PASSWORD + ".");
        try {
            URI url = new URI(text.contains("://") ? text : "https://" + text);
            Problem.refuseIf(
                    !"https".equalsIgnoreCase(url.getScheme()),
                    "'" + text + "' is not HTTPS, so the password would travel in the clear.",
                    EXAMPLE);
            Problem.refuseIf(
                    url.getHost() == null || url.getPort() > 65_535,
                    "'" + text + "' names no host and port that ds can use.",
                    EXAMPLE);
            return "https://" + url.getRawAuthority();
        } catch (URISyntaxException e) {
            throw Problem.usage("'" + text + "' is not a URL: " + e.getReason() + ".", EXAMPLE);
        }
    }

    public static String thumbprint(String text) {
        String digits = text.replaceAll("[:\\s]", "");
        Problem.refuseIf(
                !digits.matches("\\p{XDigit}{64}"),
                "'" + text + "' is not a SHA-256 thumbprint, which has 64 hexadecimal digits"
                        + (digits.length() == 40 ? "; 40 are a SHA-1." : "."),
                "Leave it out once: ds then shows the server's.");
        return spell(HexFormat.of().parseHex(digits));
    }

    public static String spell(byte[] thumbprint) {
        return PAIRS.formatHex(thumbprint);
    }
}
