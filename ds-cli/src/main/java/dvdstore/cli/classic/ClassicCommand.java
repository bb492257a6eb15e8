package dvdstore.cli.classic;

import dvdstore.cli.Logins;
import dvdstore.cli.Runs;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.store.Failure;
import dvdstore.store.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "classic",
        description = {
            "Takes DVD Store 3.5's driver parameters, and prints its output.",
            "Parameters are --name=value, or name=value lines in a --config_file: target, n_threads, ramp_rate, run_time, warmup_time, db_size, n_stores, "
                    + "think_time, pct_newcustomers, pct_newmember, pct_newreviews, pct_newhelpfulness, n_searches, search_batch_size, search_depth, n_reviews, "
                    + "n_line_items, virt_dir, page_type, ds2_mode, detailed_view, log_freq, log_timestamp, out_filename, windows_perf_host, linux_perf_host. "
                    + "ds adds out, user, db and seed, as in ds run; database, for another than ds3 or ds2; and url_options for the JDBC URL."
        },
        footer = {
            "  ds classic web --config_file=DriverConfig.txt",
            "  ds classic sqlserver --target=db1 --n_threads=16 --run_time=10 --user=sa --url_options=encrypt=false"
        })
public final class ClassicCommand implements Callable<Integer> {

    @CommandLine.Parameters(
            index = "0",
            paramLabel = "web|pgsql|mysql|sqlserver",
            description = "The driver program that it stands for.")
    String driver;

    @CommandLine.Unmatched
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Translation translation = new Translation(driver, arguments, System.err::println);
        Logins logins = new Logins();
        RunPlan plan = translation.plan(Logins.defaultDb(), (urls, user) -> firstThatExists(urls, user, logins));
        ClassicOutput output = new ClassicOutput(plan, translation.output(), System.out);
        Path folder = Runs.folder(plan.settings().find(Setting.OUT), "classic");
        output.requireWritableCsv();
        Result result = Runs.execute(plan, folder, logins, output);
        output.printFinal();
        result.errors()
                .forEach(error -> System.err.println(
                        "Error (" + error.count() + " times) at " + error.target() + ": " + error.example()));
        result.warnings().forEach(warning -> System.err.println("Warning: " + warning));
        System.err.println("Report: " + new ResultFolder(folder).report());
        return Runs.status(result);
    }

    /** Any other failure, or the want of all of them, is left for the run, which meets it again and explains it. */
    private static String firstThatExists(List<String> urls, Optional<String> user, Logins logins) {
        for (String url : urls) {
            try {
                logins.of(url, user).open().close();
                return url;
            } catch (StoreException e) {
                // MySQL tells a user without a privilege on a database no more than that.
                if (e.failure() != Failure.NO_DATABASE && e.failure() != Failure.DENIED) {
                    return url;
                }
            }
        }
        return urls.get(0);
    }
}
