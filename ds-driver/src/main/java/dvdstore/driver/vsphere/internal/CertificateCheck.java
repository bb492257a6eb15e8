package dvdstore.driver.vsphere.internal;

import dvdstore.driver.settings.internal.VspherePlan;
import dvdstore.driver.settings.internal.VsphereValues;
import dvdstore.store.Problem;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Accepts the certificate with the plan's thumbprint. Without one, it accepts what Java trusts for that host name. */
final class CertificateCheck implements X509TrustManager, HostnameVerifier {
    private final VspherePlan plan;
    private final X509TrustManager java;
    private final SSLSocketFactory sockets;
    private volatile @Nullable String refused;

    CertificateCheck(VspherePlan plan) {
        this.plan = plan;
        try {
            TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trusted.init((KeyStore) null);
            java = (X509TrustManager) trusted.getTrustManagers()[0];
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {this}, null);
            sockets = context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw Problem.failed("Java's trust store cannot be read: " + e.getMessage(), "", e);
        }
    }

    void applyTo(HttpsURLConnection connection) {
        refused = null;
        connection.setSSLSocketFactory(sockets);
        connection.setHostnameVerifier(this);
    }

    /** Throws if the certificate is why the last connection failed. */
    void requireAccepted() {
        if (refused != null) {
            throw Problem.failed(
                    "The certificate of " + plan.url()
                            + (plan.thumbprint().isEmpty()
                                    ? " is not one that Java trusts for that name"
                                    : " does not have the thumbprint that was given")
                            + ", so nothing was sent.",
                    "If this is its SHA-256 thumbprint, put the line under 'vsphere', or give --vsphere-thumbprint:\n  thumbprint: \""
                            + refused + "\"");
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        refused = thumbprint(chain[0]);
        if (plan.thumbprint().isEmpty()) {
            java.checkServerTrusted(chain, authType);
        } else if (!plan.thumbprint().equals(refused)) {
            throw new CertificateException("another thumbprint");
        }
        refused = null;
    }

    /** Asked only if the certificate does not name the host. */
    @Override
    public boolean verify(String host, SSLSession session) {
        try {
            String seen = thumbprint(session.getPeerCertificates()[0]);
            refused = seen.equals(plan.thumbprint()) ? null : seen;
            return refused == null;
        } catch (SSLPeerUnverifiedException | CertificateException none) {
            return false;
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("ds is no server");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return java.getAcceptedIssuers();
    }

    private static String thumbprint(Certificate certificate) throws CertificateException {
        try {
            return VsphereValues.spell(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new CertificateException(e);
        }
    }
}
