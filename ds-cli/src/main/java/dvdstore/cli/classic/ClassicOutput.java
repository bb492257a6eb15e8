package dvdstore.cli.classic;

import static java.util.Objects.requireNonNull;

import dvdstore.driver.RunListener;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.report.Resources;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.store.Call;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a run as DVD Store's drivers do. Scripts read these lines, so their spelling is fixed. */
final class ClassicOutput implements RunListener {
    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSS'Z' ", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter LOCAL =
            DateTimeFormatter.ofPattern("MM/dd/yyyy h:mm:ss a ", Locale.US).withZone(ZoneId.systemDefault());
    private static final DateTimeFormatter FINAL =
            DateTimeFormatter.ofPattern("MM/dd/yyyy HH:mm:ss", Locale.US).withZone(ZoneId.systemDefault());

    /** The names of some calls' count and mean time in the final line. */
    private record Field(String count, String mean, Set<Call> calls) {
        Field(String count, String mean, Call... calls) {
            this(count, mean, Set.of(calls));
        }
    }

    private static final List<Field> FIELDS = List.of(
            new Field("n_login_overall", "rt_login_avg_msec", Call.LOGIN),
            new Field("n_newcust_overall", "rt_newcust_avg_msec", Call.NEW_CUSTOMER),
            new Field("n_newmember_overall", "rt_rewmember_avg_msec", Call.NEW_MEMBER),
            new Field("n_browse_overall", "rt_browse_avg_msec", Call.BROWSE),
            new Field("n_reviewbrowse", "rt_reviewbrowse_avg_msec", Call.SEARCH_REVIEWS, Call.PRODUCT_REVIEWS),
            new Field("n_newreviews", "rt_newreview_avg_msec", Call.NEW_REVIEW),
            new Field("n_newhelpfulness", "rt_newhelpfulness", Call.RATE_REVIEW),
            new Field("n_purchase_overall", "rt_purchase_avg_msec", Call.PURCHASE));

    enum Stamp {
        NONE,
        UTC,
        LOCAL
    }

    record Options(int lineEvery, Stamp stamp, boolean detailed, Optional<Path> csv) {}

    private final RunPlan plan;
    private final Options options;
    private final PrintStream out;
    private final Statistics total = new Statistics();
    private final List<Statistics> targets;
    private final Map<String, DoubleSummaryStatistics> cpuByHost = new LinkedHashMap<>();
    private Instant start = Instant.EPOCH;
    private int elapsed;
    private int sinceReset;

    ClassicOutput(RunPlan plan, Options options, PrintStream out) {
        this.plan = plan;
        this.options = options;
        this.out = out;
        targets = Stream.generate(Statistics::new)
                .limit(options.detailed ? plan.targets().size() : 0)
                .toList();
    }

    /** Before the run, which would use up its result folder. The rows of an earlier run stay until this one starts. */
    void requireWritableCsv() throws IOException {
        if (options.csv.isPresent()) {
            Path csv = options.csv.get().toAbsolutePath();
            Files.createDirectories(requireNonNull(csv.getParent()));
            Files.writeString(csv, "", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }

    @Override
    public void note(String message) {
        System.err.println(message);
    }

    @Override
    public void started(RunInfo info, ResultFolder folder) throws IOException {
        start = info.start();
        info.warnings().forEach(this::note);
        if (options.csv.isPresent()) {
            Files.writeString(
                    options.csv.get(),
                    "et,n_overall,opm,rt_tot_lastn_max_msec,rt_tot_avg_msec,rt_tot_sampled,n_rollbacks_overall,rollback_pct"
                            + (isMonitored() ? ",cpu_pct" : "") + System.lineSeparator());
        }
    }

    @Override
    public void order(int target, long micros) {
        total.order(micros);
        if (options.detailed) {
            targets.get(target).order(micros);
        }
    }

    @Override
    public void second(List<Second> seconds, List<Resources.Sample> samples) throws IOException {
        seconds.forEach(total::add);
        IntStream.range(0, targets.size()).forEach(target -> targets.get(target).add(seconds.get(target)));
        samples.stream()
                .filter(sample -> sample.kind().equals(Resources.HOST) && Double.isFinite(sample.cpuPercent()))
                .forEach(sample -> cpuByHost
                        .computeIfAbsent(
                                sample.source().replaceFirst(":\\d+$", ""), host -> new DoubleSummaryStatistics())
                        .accept(sample.cpuPercent()));
        elapsed = seconds.get(0).elapsed() + 1;
        try {
            if (++sinceReset % options.lineEvery == 0) {
                printProgress();
            }
        } finally {
            // Also if the CSV is locked, or the warm-up would count in the final line.
            if (elapsed == 0) {
                out.println(stamp() + "Stats reset");
                sinceReset = 0;
                total.reset();
                targets.forEach(Statistics::reset);
                cpuByHost.clear();
            }
        }
    }

    void printFinal() {
        out.println("Final (" + FINAL.format(start.plusSeconds(elapsed)) + "): " + finalLine(total));
        IntStream.range(0, targets.size())
                .forEach(target -> out.println(targetPrefix(target) + finalLine(targets.get(target))));
    }

    private void printProgress() throws IOException {
        StringBuilder line = new StringBuilder(stamp() + progressLine(total));
        cpuByHost.forEach((host, use) -> line.append(format(" host %s CPU%%=%5.1f", host, use.getAverage())));
        out.println(line);
        IntStream.range(0, targets.size())
                .forEach(target -> out.println(stamp() + targetPrefix(target) + progressLine(targets.get(target))));
        String cpu = cpuByHost.values().stream().mapToDouble(DoubleSummaryStatistics::getAverage).average().stream()
                .mapToObj(mean -> format("%.1f", mean))
                .findFirst()
                .orElse("");
        cpuByHost.clear();
        if (options.csv.isPresent()) {
            String row = format("%.1f,%d,%d,", (double) sinceReset, total.orders(), total.opm(sinceReset))
                    + format("%d,%d,%d,", total.slowestOfLastOrders(), total.mean(), total.lastSampled())
                    + format("%d,%.1f%s%n", total.rollbacks(), total.rollbackPercent(), isMonitored() ? "," + cpu : "");
            Files.writeString(options.csv.get(), stamp() + row, StandardOpenOption.APPEND);
        }
    }

    private String progressLine(Statistics s) {
        return format("et=%7.1f n_overall=%d opm=%d", (double) sinceReset, s.orders(), s.opm(sinceReset))
                + format(" rt_tot_lastn_max_msec=%d rt_tot_avg_msec=%d", s.slowestOfLastOrders(), s.mean())
                + format(
                        " rt_tot_sampled=%d rollbacks: n=%d %%=%5.1f",
                        s.takeSampled(), s.rollbacks(), s.rollbackPercent());
    }

    private String finalLine(Statistics s) {
        StringBuilder counts = new StringBuilder();
        StringBuilder means = new StringBuilder();
        for (Field field : FIELDS) {
            counts.append(format(" %s=%d", field.count, s.count(field.calls)));
            means.append(format(" %s=%d", field.mean, s.mean(field.calls)));
        }
        long sampled = sinceReset % options.lineEvery == 0 ? s.lastSampled() : s.takeSampled();
        return format("et=%7.1f n_overall=%d opm=%d", (double) sinceReset, s.orders(), s.opm(sinceReset))
                + format(" rt_tot_lastn_max=%d rt_tot_avg=%d%s%s", s.slowestOfLastOrders(), s.mean(), counts, means)
                + format(" rt_tot_sampled=%d n_rollbacks_overall=%d", sampled, s.rollbacks())
                + format(" rollback_rate = %5.1f%%", s.rollbackPercent());
    }

    private String targetPrefix(int target) {
        return "  target " + plan.targets().get(target).name() + ": ";
    }

    private boolean isMonitored() {
        return !plan.settings().all(Setting.MONITOR).isEmpty();
    }

    private String stamp() {
        return switch (options.stamp) {
            case NONE -> "";
            case UTC -> UTC.format(start.plusSeconds(elapsed));
            case LOCAL -> LOCAL.format(start.plusSeconds(elapsed));
        };
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
