package dvdstore.study.internal;

import dvdstore.driver.Run;
import dvdstore.report.ResultFolder;
import dvdstore.report.internal.SweepAnswer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * What a sweep would do, and what would stop it. No order is made, no command is run and nothing is written.
 *
 * @param runs the names of those that are to be made, in order; for a search, its combinations
 * @param kept how many an earlier attempt has completed
 * @param time without resets, commands and audits; for a search, a guess
 */
public record DryRun(
        List<String> runs,
        boolean isSearch,
        int kept,
        Duration time,
        List<String> checked,
        List<String> warnings,
        List<String> problems) {
    public static DryRun of(SweepPlan plan, Run.Context context, Optional<Path> out)
            throws IOException, InterruptedException {
        Agenda agenda = new Agenda(plan);
        List<Agenda.Job> jobs = new ArrayList<>(agenda.remaining());
        int all = jobs.size();
        if (out.isPresent()) {
            SweepFolder folder = new SweepFolder(new ResultFolder(out.get()), plan);
            for (Iterator<Agenda.Job> each = jobs.iterator(); !agenda.isSearch() && each.hasNext(); ) {
                if (SweepFolder.isComplete(folder.of(each.next()))) {
                    each.remove();
                }
            }
        }
        Preflight preflight = new Preflight(plan, context);
        preflight.check(out.orElse(Path.of("results")));
        List<String> names = agenda.isSearch()
                ? plan.parts().stream()
                        .map(part -> ("a search "
                                        + SweepAnswer.describe(
                                                part.combination().values()))
                                .strip())
                        .toList()
                : jobs.stream().map(Agenda.Job::name).toList();
        return new DryRun(
                names,
                agenda.isSearch(),
                all - jobs.size(),
                new TimeLeft().of(jobs),
                preflight.checked(),
                preflight.warnings(),
                preflight.problems());
    }
}
