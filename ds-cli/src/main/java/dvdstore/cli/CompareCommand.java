package dvdstore.cli;

import dvdstore.cli.internal.ResultEnding;
import dvdstore.report.ResultFolder;
import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.ComparisonResult;
import dvdstore.report.analysis.internal.Comparisons;
import dvdstore.report.view.internal.Analyses;
import dvdstore.report.view.internal.ComparisonPage;
import dvdstore.report.view.internal.LikeWarnings;
import dvdstore.report.view.internal.Sentences;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = "Compares runs or sweeps with the first one, and gives the margin of error of each difference.",
        footer = {"  ds compare results/before results/after", "  ds compare hdd ssd nvme --out storage"})
final class CompareCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", arity = "2..*", description = "Result folders; the first is the baseline.")
    List<Path> directories;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where the comparison goes (default: a new folder in results).")
    @Nullable
    Path out;

    @Mixin
    MattersOption matters = new MattersOption();

    @Override
    public Integer call() throws IOException {
        Double percent = matters.percent();
        Path target = Runs.folder(Optional.ofNullable(out), "compare");
        Function<Path, String> lastPart = directory ->
                String.valueOf(directory.toAbsolutePath().normalize().getFileName());
        boolean lastPartsDiffer = directories.stream().map(lastPart).distinct().count() == directories.size();
        List<Compared> sides = new ArrayList<>();
        for (Path directory : directories) {
            sides.add(Analyses.toCompare(
                    lastPartsDiffer ? lastPart.apply(directory) : directory.toString(),
                    new ResultFolder(directory),
                    run -> Analyses.ofRun(run, percent)));
        }
        ComparisonResult comparison = Comparisons.of(sides, Sentences.ENGLISH);
        ComparisonPage.write(ResultFolder.create(target), comparison, sides, directories);
        ComparisonPage.tables(comparison).forEach(RunConsole::print);
        System.out.println(ComparisonPage.METHOD);
        ResultEnding.print(
                Sentences.ENGLISH.paragraph(comparison.answer()), LikeWarnings.of(comparison.warnings()), target);
        return Exit.DONE;
    }
}
