package dvdstore.report.live.internal;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dvdstore.report.ResultFolder;
import dvdstore.report.view.internal.Page;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Serves a folder's live page, and of its files only the reports. It writes nothing. */
public final class LiveServer implements AutoCloseable {
    /** However many watch, the folder is read no more often. */
    private static final Duration FRESH = Duration.ofSeconds(1);

    /** Another site's page could reach a port on loopback, by pointing its own name there. */
    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)(localhost|[\\d.]+|\\[[\\da-f:]+])(:\\d+)?");

    private static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; connect-src 'self'";

    private final WatchedFolder folder;
    private final LivePage page;
    private final String shell;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private String latest = "";
    private long latestAt;

    public LiveServer(Path directory, InetSocketAddress address) throws IOException {
        folder = new WatchedFolder(directory.toRealPath());
        page = new LivePage(directory, folder);
        shell = IOUtils.resourceToString("/dvdstore/report/live/internal/live.html", UTF_8)
                .replace("/* report's styles */", Page.styles())
                .replace("/* report's scripts */", Page.scripts());
        server = HttpServer.create(address, 0);
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = requireNonNullElse(exchange.getRequestURI().getPath(), "");
            String host = requireNonNullElse(exchange.getRequestHeaders().getFirst("Host"), "localhost");
            Optional<Path> report = path.endsWith("/" + ResultFolder.REPORT)
                    ? folder.file(path.substring(1)).filter(file -> file.endsWith(ResultFolder.REPORT))
                    : Optional.empty();
            if (!exchange.getRequestMethod().matches("GET|HEAD")) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                send(exchange, HTTP_BAD_METHOD, "This page only reads.");
            } else if (server.getAddress().getAddress().isLoopbackAddress()
                    && !LOCAL_HOST.matcher(host).matches()) {
                send(exchange, HTTP_FORBIDDEN, "Open this page as localhost, or give ds watch --bind 0.0.0.0.");
            } else if (path.equals("/")) {
                send(exchange, HTTP_OK, shell);
            } else if (path.equals("/now")) {
                sendPage(exchange);
            } else if (report.isPresent()) {
                send(exchange, HTTP_OK, Files.readString(report.get()));
            } else {
                send(exchange, HTTP_NOT_FOUND, "There is no such page. ds watch serves / and the folder's reports.");
            }
        }
    }

    /** A file may be damaged, or on a share that is away. The browser keeps what it has, and says why. */
    private void sendPage(HttpExchange exchange) throws IOException {
        String html;
        try {
            html = current();
        } catch (IOException | RuntimeException e) {
            send(exchange, HTTP_UNAVAILABLE, "The folder cannot be read: " + requireNonNullElse(e.getMessage(), e));
            return;
        }
        send(exchange, HTTP_OK, html);
    }

    private synchronized String current() throws IOException {
        if (latest.isEmpty() || System.nanoTime() - latestAt > FRESH.toNanos()) {
            latest = page.at(Instant.now()).html();
            latestAt = System.nanoTime();
        }
        return latest;
    }

    private static void send(HttpExchange exchange, int status, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders()
                .set("Content-Type", (status == HTTP_OK ? "text/html" : "text/plain") + "; charset=utf-8");
        exchange.getResponseHeaders().set("Content-Security-Policy", POLICY);
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.sendResponseHeaders(status, hasBody ? body.length : -1);
        if (hasBody) {
            exchange.getResponseBody().write(body);
        }
    }
}
