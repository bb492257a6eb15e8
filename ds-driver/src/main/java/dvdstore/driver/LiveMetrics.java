package dvdstore.driver;

import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.report.Millis;
import dvdstore.report.Second;
import dvdstore.report.Tally;
import dvdstore.store.Problem;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** Serves a run's figures for Prometheus. They are fed a second at a time, so they cost the users nothing. */
final class LiveMetrics implements AutoCloseable {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<List<String>, AtomicReference<Double>> gauges = new HashMap<>();
    private final RunPlan plan;
    private final HTTPServer server;

    LiveMetrics(RunPlan plan, int port) {
        this.plan = plan;
        String address = plan.settings().get(Setting.METRICS_BIND);
        try {
            server = HTTPServer.builder()
                    .inetAddress(InetAddress.getByName(address))
                    .port(port)
                    .registry(registry.getPrometheusRegistry())
                    .metricsHandlerPath("/")
                    .buildAndStart();
        } catch (IOException e) {
            throw Problem.failed(
                    "Cannot serve metrics on " + address + " port " + port + ": " + e.getMessage() + ".",
                    "Choose another --metrics-port or --metrics-bind.",
                    e);
        }
    }

    void add(Second second) {
        String target = plan.targets().get(second.target()).name();
        Tally tally = second.tally();
        registry.counter("ds.driver.orders", "target", target).increment((double) tally.get(Tally.Orders.COMPLETED));
        registry.counter("ds.driver.rollbacks", "target", target).increment((double) tally.get(Tally.Orders.ROLLBACKS));
        registry.counter("ds.driver.failed.orders", "target", target)
                .increment((double) tally.get(Tally.Orders.FAILED));
        for (int call = 0; call < RunPlan.CALLS.size(); call++) {
            registry.counter("ds.driver.calls", "target", target, "call", RunPlan.CALLS.get(call))
                    .increment((double) tally.get(call, Tally.Calls.COUNT));
            registry.counter("ds.driver.call.errors", "target", target, "call", RunPlan.CALLS.get(call))
                    .increment((double) tally.get(call, Tally.Calls.ERRORS));
        }
        Millis millis = Millis.of(second.orderTimes());
        set("ds.driver.active.users", target, second.activeUsers());
        set("ds.driver.elapsed.seconds", target, second.elapsed());
        set("ds.driver.order.p50.seconds", target, millis.p50() / 1_000);
        set("ds.driver.order.p99.seconds", target, millis.p99() / 1_000);
    }

    private void set(String name, String target, double value) {
        gauges.computeIfAbsent(List.of(name, target), key -> {
                    AtomicReference<Double> current = new AtomicReference<>(value);
                    Gauge.builder(name, current::get).tag("target", target).register(registry);
                    return current;
                })
                .set(value);
    }

    @Override
    public void close() {
        server.close();
        registry.close();
    }
}
