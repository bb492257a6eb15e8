package dvdstore.cli.classic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.report.Resources;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.Tally;
import dvdstore.store.Call;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassicTest {
    private static final String CLEAN =
            "target=a:8080;b\nn_threads=4\nrun_time=1.5\ndb_size=10GB\nthink_time=0.085\nds2_mode=Y\nseed=1\nlinux_perf_host=\n";

    @TempDir
    Path dir;

    private static RunPlan plan(String driver, String... arguments) {
        return new Translation(driver, List.of(arguments), note -> {})
                .plan(Optional.empty(), (urls, user) -> urls.get(0));
    }

    private Map<String, Object> read(byte[] file) throws IOException {
        return plan("web", "--config_file=" + Files.write(dir.resolve("config.txt"), file))
                .settings()
                .describe(setting -> true);
    }

    @Test
    void translatesToTheSettingsOfARun() throws IOException {
        assertThat(read(CLEAN.getBytes(UTF_8)))
                .containsAllEntriesOf(Map.of(
                        "target",
                        List.of("http://a:8080/ds3/", "http://b/ds3/"),
                        "threads",
                        4,
                        "duration",
                        "1m30s",
                        "warmup",
                        "1m1s",
                        "size",
                        "10GB",
                        "think-time",
                        "0.085s",
                        "workload",
                        "ds2"));
        assertThat(plan("sqlserver", "--target=db\\one;db,1500").targets())
                .extracting(TargetPlan::url)
                .containsExactly(
                        "jdbc:sqlserver://db\\one;databaseName=ds3", "jdbc:sqlserver://db:1500;databaseName=ds3");
        assertThat(plan("pgsql").seconds()).isZero();
    }

    @Property(seed = "1", tries = 100)
    void everyWayOfSavingAFileReadsLikeTheCleanOne(@ForAll @IntRange(max = 1_023) int habits) throws IOException {
        List<UnaryOperator<String>> changes = List.of(
                text -> text.replace("=", " = "),
                text -> text.replaceAll("(\\d)\\.(\\d)", "$1,$2"),
                text -> text.replace("10GB", "10 gb"),
                text -> text.replace("n_threads", "N_Threads").replace("Y", "y"),
                text -> "# lab\n\n" + text.replace("4\n", "4 # each\n"),
                text -> text.replace("\n", "\t \n"),
                text -> text.replace("\n", "\r\n"),
                String::stripTrailing,
                text -> "\uFEFF" + text);
        String text = CLEAN;
        for (int habit = 0; habit < changes.size(); habit++) {
            text = (habits >> habit & 1) == 1 ? changes.get(habit).apply(text) : text;
        }
        dir = Files.createTempDirectory("classic");
        byte[] saved = text.getBytes(habits >= 512 ? Charset.forName("x-UTF-16LE-BOM") : UTF_8);
        assertThat(read(saved)).isEqualTo(read(CLEAN.getBytes(UTF_8)));
        Files.delete(dir.resolve("config.txt"));
        Files.delete(dir);
    }

    @Test
    void readsLeftToRight() throws IOException {
        String file = "--config_file=" + Files.writeString(dir.resolve("config.txt"), CLEAN);
        assertThat(plan("web", "--n_threads=9", file).targets().get(0).threads())
                .isEqualTo(4);
        assertThat(plan("web", file, "--n_threads=9").targets().get(0).threads())
                .isEqualTo(9);
    }

    @Test
    void refusesAnUnknownNameWithItsLineAndTheNearest() {
        assertThatThrownBy(() -> read(CLEAN.replace("n_threads", "n_thread").getBytes(UTF_8)))
                .hasMessageContainingAll("line 2", "nearest is n_threads");
        assertThatThrownBy(() -> read(new byte[0])).hasMessageContaining("is empty");
        assertThatThrownBy(() -> plan("web", "--ramp_rate=1,000")).hasMessageContaining("thousands or decimals");
    }

    @Test
    void aPerfHostsPasswordIsNeverKept() {
        assertThat(plan("web", "--linux_perf_host=root:se;cret:db1;db2", "--windows_perf_host=win1")
                        .settings()
                        .all(Setting.MONITOR))
                .containsExactlyInAnyOrder(
                        "http://win1:9182/metrics", "http://db1:9100/metrics", "http://db2:9100/metrics");
    }

    @Test
    void theCsvIsTriedBeforeTheRunAndKeepsItsOldRowsUntilThen() throws IOException {
        Function<Path, ClassicOutput> into = csv -> new ClassicOutput(
                plan("web"),
                new ClassicOutput.Options(1, ClassicOutput.Stamp.NONE, false, Optional.of(csv)),
                System.out);
        Path csv = dir.resolve("new/lines.csv");
        into.apply(csv).requireWritableCsv();
        Files.writeString(csv, "old");
        into.apply(csv).requireWritableCsv();
        assertThat(csv).hasContent("old");
        assertThatThrownBy(into.apply(dir)::requireWritableCsv).isInstanceOf(IOException.class);
    }

    @Test
    void aCsvThatCannotBeWrittenDoesNotPutTheWarmUpIntoTheFinalLine() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        ClassicOutput output = new ClassicOutput(
                plan("web"),
                new ClassicOutput.Options(1, ClassicOutput.Stamp.NONE, false, Optional.of(dir)),
                new PrintStream(printed, true, UTF_8));
        Tally tally = new Tally(Call.ALL.size());
        tally.add(Tally.Orders.COMPLETED, 10);
        assertThatThrownBy(() ->
                        output.second(List.of(new Second(-1, 0, 1, tally, Second.histogram(), Map.of())), List.of()))
                .isInstanceOf(IOException.class);
        output.printFinal();
        assertThat(printed.toString(UTF_8)).containsSubsequence("Stats reset", "Final", " n_overall=0 ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "de-DE", "ar-EG"})
    void printsDvdStoresLinesInEveryLocale(String locale) throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(locale));
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Path csv = dir.resolve("lines.csv");
        try {
            ClassicOutput output = new ClassicOutput(
                    plan("web", "--windows_perf_host=db1"),
                    new ClassicOutput.Options(2, ClassicOutput.Stamp.UTC, false, Optional.of(csv)),
                    new PrintStream(printed, true, UTF_8));

            output.started(
                    new RunInfo(
                            1,
                            Instant.parse("2026-01-31T09:30:00Z"),
                            1,
                            4,
                            Map.of(),
                            Map.of(),
                            Map.of(),
                            List.of(),
                            List.of(),
                            List.of(),
                            null),
                    new ResultFolder(dir));
            for (int elapsed = -1; elapsed < 4; elapsed++) {
                Tally tally = new Tally(Call.ALL.size());
                Histogram times = Second.histogram();
                tally.add(Tally.Orders.COMPLETED, 10);
                tally.add(Call.ALL.indexOf(Call.PURCHASE), Tally.Calls.COUNT, 10);
                tally.add(Tally.Orders.ROLLBACKS, elapsed == 0 ? 1 : 0);
                times.recordValueWithCount(elapsed < 2 ? 10_900 : 30_900, 10);
                output.order(0, elapsed < 0 ? 999_000 : 45_900);
                output.second(
                        List.of(new Second(elapsed, 0, 1, tally, times, Map.of("purchase", times))),
                        List.of(new Resources.Sample(elapsed, "db1:9182", Resources.HOST, 71.5, 0, 0, 0, 0, 0)));
            }
            output.printFinal();
        } finally {
            Locale.setDefault(before);
        }
        assertThat(printed.toString(UTF_8)
                        .replaceFirst("Final \\(\\d\\d/\\d\\d/2026 \\d\\d:\\d\\d:04\\)", "Final")
                        .lines())
                .containsExactly(
                        "2026-01-31T09:30:00.000Z Stats reset",
                        "2026-01-31T09:30:02.000Z et=    2.0 n_overall=20 opm=600 rt_tot_lastn_max_msec=45 rt_tot_avg_msec=10 rt_tot_sampled=10 rollbacks: n=1 %=  5.0 host db1 CPU%= 71.5",
                        "2026-01-31T09:30:04.000Z et=    4.0 n_overall=40 opm=600 rt_tot_lastn_max_msec=45 rt_tot_avg_msec=20 rt_tot_sampled=30 rollbacks: n=1 %=  2.5 host db1 CPU%= 71.5",
                        "Final: et=    4.0 n_overall=40 opm=600 rt_tot_lastn_max=45 rt_tot_avg=20 n_login_overall=0 n_newcust_overall=0 n_newmember_overall=0 n_browse_overall=0"
                                + " n_reviewbrowse=0 n_newreviews=0 n_newhelpfulness=0 n_purchase_overall=40 rt_login_avg_msec=0 rt_newcust_avg_msec=0 rt_rewmember_avg_msec=0"
                                + " rt_browse_avg_msec=0 rt_reviewbrowse_avg_msec=0 rt_newreview_avg_msec=0 rt_newhelpfulness=0 rt_purchase_avg_msec=20 rt_tot_sampled=30"
                                + " n_rollbacks_overall=1 rollback_rate =   2.5%");
        assertThat(Files.readAllLines(csv))
                .hasSize(3)
                .endsWith("2026-01-31T09:30:04.000Z 4.0,40,600,45,20,30,1,2.5,71.5");
    }
}
