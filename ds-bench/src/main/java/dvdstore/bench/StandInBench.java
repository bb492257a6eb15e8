package dvdstore.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.store.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The driver alone, against a stand-in that answers at once with pages that it has copied from the real web tier. */
final class StandInBench {
    private static final double RECORD_OPM = 493_804;
    private static final int USERS = 32;
    private static final Pattern ORDER_NUMBER = Pattern.compile("(?<=ORDER NUMBER:  )\\d+");

    private final String tier;
    private final Map<String, List<String>> pages = new ConcurrentHashMap<>();
    private final AtomicLong orders = new AtomicLong();

    private StandInBench(String tier) {
        this.tier = tier;
    }

    static void run(Lab lab) throws IOException, InterruptedException {

        ExecutorService threads = Executors.newCachedThreadPool();
        try (ServerSocket server = new ServerSocket(0, 2 * USERS, InetAddress.getLoopbackAddress())) {
            StandInBench standIn = new StandInBench(lab.webTier().address());
            var unused = threads.submit(() -> {
                while (true) {
                    Socket client = server.accept();
                    var unusedToo = threads.submit(() -> standIn.serve(client));
                }
            });
            for (Workload workload : Workload.values()) {
                String target = "http://127.0.0.1:" + server.getLocalPort();
                RunAnalysis run =
                        lab.measure(target, USERS, lab.settle, lab.rounds * lab.seconds, "--workload=" + workload);
                double micros = WarmUpBench.microsPerOrder(run, run.timeline().measured());
                Lab.say(
                        "Against a stand-in, %s: %,.0f OPM, %d failed, %.0f us of driver CPU for each order: %.1f cores for %,.0f OPM",
                        workload,
                        run.result().figures().opm(),
                        run.result().figures().failedOrders(),
                        micros,
                        RECORD_OPM / 60 * micros / 1e6,
                        RECORD_OPM);
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private boolean serve(Socket client) throws IOException {
        try (client) {
            BufferedReader requests = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
            String path = "";
            for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                if (line.startsWith("GET ")) {
                    path = line.substring("GET ".length(), line.lastIndexOf(' '));
                } else if (line.isEmpty()) {
                    List<String> parts = page(path);
                    String body =
                            parts.size() == 1 ? parts.get(0) : parts.get(0) + orders.incrementAndGet() + parts.get(1);
                    client.getOutputStream()
                            .write(("HTTP/1.1 200 OK\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
                                    .getBytes(ISO_8859_1));
                }
            }
            return true;
        }
    }

    /** The first answer of each page that found something, cut where the order's number goes. */
    private List<String> page(String path) throws IOException {
        String name = path.contains("?") ? path.substring(0, path.indexOf('?')) : path;
        List<String> known = pages.get(name);
        if (known != null) {
            return known;
        }
        try (InputStream real = URI.create(tier).resolve(path).toURL().openStream()) {
            String body = new String(real.readAllBytes(), ISO_8859_1);
            List<String> parts = List.of(ORDER_NUMBER.split(body, 2));
            if (Stream.of("No DVDs Found", "No Reviews Found", "Insufficient stock")
                    .noneMatch(body::contains)) {
                pages.put(name, parts);
            }
            return parts;
        }
    }
}
