package dvdstore.report.analysis.internal;

import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.Metrics;
import java.util.ArrayList;
import java.util.List;

/** The reasons to distrust a run that a hypervisor's samples give. */
final class HypervisorWarnings {
    private static final double NOTABLE_BALLOON_MB = 100;
    private static final double NOTABLE_SWAPPING = 0.1;

    private HypervisorWarnings() {}

    static List<Finding> of(Metrics metrics, Window measured, List<EventWindows> events) {
        List<Finding> found = new ArrayList<>();
        for (MonitorInfo vm : metrics.monitors()) {
            double ballooned = metrics.mean(vm.name(), Metric.BALLOONED, measured);
            double swappedIn = metrics.mean(vm.name(), Metric.HOST_SWAPPED_IN, measured);
            if (vm.kind().equals(MonitorInfo.VM)
                    && (ballooned >= NOTABLE_BALLOON_MB || swappedIn >= NOTABLE_SWAPPING)) {
                found.add(Kind.VM_MEMORY_TAKEN
                        .of(ballooned > 0 ? ballooned : null, swappedIn > 0 ? swappedIn : null)
                        .about(Finding.Scope.SOURCE, vm.name()));
            }
        }
        int sample = metrics.monitors().stream()
                .mapToInt(MonitorInfo::sampleSeconds)
                .max()
                .orElse(1);
        for (EventWindows windows : events) {
            double seconds = windows.event().end() - windows.event().start();
            if (sample > 1 && seconds < 2 * sample && windows.wasMeasured()) {
                found.add(Kind.SAMPLES_TOO_LONG
                        .of(seconds, sample, 100 * leastShown(seconds / sample))
                        .about(Finding.Scope.EVENT, windows.event().name()));
            }
        }
        return found;
    }

    /** The share of a change that the mean over an event keeps, if the event lies worst across two or three samples. */
    private static double leastShown(double samples) {
        double overhang = (samples - 1) / 2;
        return samples <= 1 ? samples / 2 : Math.min(samples / 2, (1 + 2 * overhang * overhang) / samples);
    }
}
