package dvdstore.study.drivers.worker.internal;

import dvdstore.driver.monitor.Monitors;
import dvdstore.driver.monitor.internal.Readings;
import dvdstore.driver.monitor.internal.Watched;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.internal.MonitorPlan;
import dvdstore.report.Resources;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.metrics.internal.MetricRow;
import dvdstore.store.Database;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The one monitor that runs on a driver machine: that of its own process, under the driver's name. */
final class OwnReadings {
    private final List<Watched> targets;
    private final String source;
    private final Monitors monitors;

    OwnReadings(RunPlan plan, List<Watched> targets, String source) {
        this.targets = targets;
        this.source = source;
        List<Watched> usersAlone = targets.stream()
                .map(target -> new Watched(
                        target.name(),
                        Optional.empty(),
                        Optional.empty(),
                        false,
                        target.ordersUnderWay(),
                        target.pool()))
                .toList();
        monitors = new Monitors(new RunPlan(plan.settings(), List.of()), usersAlone, note -> {});
    }

    MonitorInfo describe() {
        return new MonitorInfo(
                source,
                Resources.DRIVER,
                "",
                targets.stream().map(Watched::name).toList(),
                onThisMachine(target -> target.database().map(Database::toString)),
                onThisMachine(Watched::pages));
    }

    void start(RunClock clock) {
        monitors.start(clock);
    }

    Readings take() {
        Readings read = monitors.take();
        return new Readings(
                read.samples().stream()
                        .map(s -> new Resources.Sample(
                                s.elapsed(),
                                source,
                                s.kind(),
                                s.cpuPercent(),
                                s.cpuMillis(),
                                s.reads(),
                                s.writes(),
                                s.bytesRead(),
                                s.bytesWritten()))
                        .toList(),
                read.rows().stream()
                        .map(row -> new MetricRow(
                                row.elapsed(), row.seconds(), source, row.metric(), row.value(), row.file()))
                        .toList());
    }

    /** A failure of this monitor shows as a gap in its readings. */
    Readings takeLast() throws InterruptedException {
        monitors.finish();
        return take();
    }

    private List<String> onThisMachine(Function<Watched, Optional<String>> url) {
        return targets.stream()
                .filter(target -> url.apply(target)
                        .map(MonitorPlan::hostOf)
                        .filter(OwnReadings::isThisMachine)
                        .isPresent())
                .map(Watched::name)
                .toList();
    }

    private static boolean isThisMachine(String host) {
        try {
            InetAddress address = InetAddress.getByName(host);
            return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
        } catch (IOException unknown) {
            return false;
        }
    }
}
