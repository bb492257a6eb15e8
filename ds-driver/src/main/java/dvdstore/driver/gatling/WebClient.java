package dvdstore.driver.gatling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.driver.internal.ReachedTarget;
import dvdstore.driver.order.Shopper;
import dvdstore.driver.pages.internal.PageQueries;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.store.Problem;
import io.gatling.core.config.GatlingConfiguration;
import io.gatling.core.session.Session;
import io.gatling.http.client.HttpClientConfig;
import io.gatling.http.client.HttpListener;
import io.gatling.http.client.Request;
import io.gatling.http.client.RequestBuilder;
import io.gatling.http.client.SslContextsHolder;
import io.gatling.http.client.impl.DefaultHttpClient;
import io.gatling.http.client.resolver.InetAddressNameResolver;
import io.gatling.http.client.uri.Uri;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import javax.net.ssl.SSLException;

/** Drives one web tier with Gatling's HTTP client: a connection for each user, and no thread. */
final class WebClient implements OrderAction.Client {
    /** Shorter than the time for which ds web keeps a connection, so that it is never the one to close. */
    private static final Duration KEEP_IDLE = Duration.ofMinutes(10);

    private final Uri base;
    private final long timeoutMillis;
    private final List<PageQueries> queries;
    private final DefaultHttpClient http;
    private final Resolver resolver = new Resolver();

    WebClient(ReachedTarget target, GatlingConfiguration gatling) {
        Settings settings = target.plan().settings();
        base = Uri.create(target.plan().url());
        timeoutMillis = settings.get(Setting.TIMEOUT).toMillis();
        queries = IntStream.rangeClosed(1, target.stores())
                .mapToObj(store -> new PageQueries(settings.get(Setting.PAGE_TYPE), store))
                .toList();
        HttpClientConfig config = new HttpClientConfig()
                .setDefaultCharset(UTF_8)
                .setConnectTimeout(timeoutMillis)
                .setHandshakeTimeout(timeoutMillis)
                .setChannelPoolIdleTimeout(KEEP_IDLE.toMillis())
                .setEnableSni(true)
                .setEnableHostnameVerification(true)
                .setUseNativeTransport(gatling.netty().useNativeTransport())
                .setUseIoUring(gatling.netty().useIoUring());
        http = new DefaultHttpClient(
                base.isSecured()
                        ? config.setDefaultSslContextsHolder(new SslContextsHolder.Default(tls(), tls()))
                        : config);
    }

    @Override
    public void order(Shopper shopper, Session session, Runnable done) {
        if (!shopper.advance()) {
            done.run();
            return;
        }
        PageQueries.Query query = shopper.send(queries.get(shopper.store() - 1));
        String path = base.getPath() + query.page();
        Uri uri = new Uri(base.getScheme(), null, base.getHost(), base.getPort(), path, query.parameters(), null);
        Request request = new RequestBuilder(query.page(), HttpMethod.GET, uri, resolver)
                .setRequestTimeout(timeoutMillis)
                .build();
        http.sendRequest(
                request,
                session.userId(),
                session.eventLoop(),
                new PageListener(shopper, session.eventLoop(), () -> order(shopper, session, done)),
                null);
    }

    void close() {
        http.close();
        resolver.close();
    }

    private static SslContext tls() {
        try {
            return SslContextBuilder.forClient().build();
        } catch (SSLException e) {
            throw Problem.failed("TLS cannot be set up: " + e.getMessage(), "Check the trust store of this Java.", e);
        }
    }

    /** Looks names up on a thread of its own: on the event loop, one target's slow name would hold up the others. */
    private static final class Resolver implements InetAddressNameResolver {
        private final ExecutorService thread = Executors.newSingleThreadExecutor();

        @Override
        public Future<List<InetAddress>> resolveAll(
                String host, Promise<List<InetAddress>> promise, HttpListener listener) {
            thread.execute(() -> {
                try {
                    promise.trySuccess(List.of(InetAddress.getAllByName(host)));
                } catch (UnknownHostException e) {
                    promise.tryFailure(e);
                }
            });
            return promise;
        }

        @Override
        public void close() {
            thread.shutdownNow();
        }
    }
}
