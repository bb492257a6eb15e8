package dvdstore.study.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.internal.ImpliedSettings;
import dvdstore.driver.system.internal.DiskSpace;
import dvdstore.report.QosLimit;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Sweep;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Amendment;
import dvdstore.report.format.internal.RunWarnings;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.io.internal.FolderLock;
import dvdstore.report.view.internal.Sentences;
import dvdstore.report.view.internal.SweepFiles;
import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a run or a study one that had other limits, so that it is judged by those. What was measured stays as it is. */
public final class OtherLimits {
    private static final String QOS = Setting.QOS.name();

    private final List<String> limits;

    public OtherLimits(List<String> typed) {
        limits = Settings.NONE.with(Setting.QOS, "--qos", typed).all(Setting.QOS);
    }

    /** The copy's report is still to be written. */
    public ResultFolder copy(ResultFolder original, Path out) throws IOException {
        ResultFolder.requireUnused(out);
        Path source = original.path().toAbsolutePath().normalize();
        Problem.refuseIf(
                out.toAbsolutePath().normalize().startsWith(source),
                out + " lies in the result that is to be copied.",
                "Give --out a folder beside it.");
        SweepFile study = Sweep.isIn(original) ? fitToJudge(original) : null;
        // A study that is not copied to its end must not pass for one, so sweep.json comes last.
        Set<String> leftOut = Set.of(FolderLock.FILE, "sweep.json");
        List<Path> files;
        try (Stream<Path> all = Files.walk(original.path(), FileVisitOption.FOLLOW_LINKS)) {
            files = all.filter(Files::isRegularFile)
                    .filter(file -> !leftOut.contains(String.valueOf(file.getFileName())))
                    .toList();
        }
        DiskSpace.require(
                out, files.stream().mapToLong(file -> file.toFile().length()).sum());
        List<ResultFolder> runs = new ArrayList<>();
        for (Path file : files) {
            Path copy = out.resolve(original.path().relativize(file));
            Path folder = Files.createDirectories(requireNonNull(copy.getParent()));
            Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
            if (copy.endsWith("run.json")) {
                runs.add(new ResultFolder(folder));
            }
        }
        ResultFolder copy = new ResultFolder(out);
        if (study == null) {
            applyTo(copy);
            return copy;
        }
        for (ResultFolder run : runs) {
            run.save(judged(run.info(), List.of()));
            // The study's own report writes those that count.
            if (SweepFolder.isComplete(run)
                    && study.history().counted().stream().noneMatch(run.path()::endsWith)) {
                SweepFiles.rewrite(run, null);
            }
        }
        StudyCopy.setLimits(copy, limits);
        String name = String.valueOf(source.getFileName());
        Amendment why = new Amendment(Instant.now(), Amendment.Action.JUDGED, name, study.limits(), limits, null);
        study.withLimits(limits, why).save(copy);
        return copy;
    }

    /** Changes a run that is a copy already. */
    public void applyTo(ResultFolder run) throws IOException {
        RunInfo info = run.info();
        Finding note = Kind.OTHER_LIMITS.of(info.targets().stream()
                .flatMap(target -> target.qos().stream())
                .distinct()
                .toList());
        RunWarnings warnings = RunWarnings.read(run, info);
        List<Finding> atStart =
                Stream.concat(warnings.start().stream(), Stream.of(note)).toList();
        new RunWarnings(atStart, warnings.end()).save(run);
        run.save(judged(info, List.of(Sentences.of(note))));
    }

    private SweepFile fitToJudge(ResultFolder folder) throws IOException {
        SweepFile study = SweepFile.read(folder);
        Problem.refuseIf(
                study.history().runs().stream()
                        .noneMatch(run -> new ResultFolder(folder.path().resolve(run.name())).isRun()),
                folder.path() + " has no run to judge.",
                "The study's folder must have those of its runs in it.");
        Problem.refuseIf(
                study.rehearsal(), "A rehearsal has no figures to judge.", "Give the folder of the study itself.");
        Problem.refuseIf(
                study.history().points().stream()
                        .anyMatch(point -> point.values().containsKey(QOS)),
                "This study varies its limits, so its points would no longer be what their names say.",
                "Judge its runs one by one.");
        Problem.refuseIf(
                study.sweep().kind() == Sweep.Kind.FIND_MAX && limits.stream().anyMatch(QosLimit::isOnOpm),
                "This study looks for the highest OPM, so it takes no limit on OPM.",
                "Limit a response time or errors.");
        return study;
    }

    private RunInfo judged(RunInfo run, List<String> moreWarnings) {
        List<RunInfo.Target> targets = run.targets().stream()
                .map(t -> new RunInfo.Target(
                        t.name(),
                        t.url(),
                        t.profile(),
                        t.threads(),
                        t.cycleSeconds(),
                        t.rate(),
                        ImpliedSettings.withErrorLimit(limits),
                        t.expectedEmptyBrowses(),
                        withLimits(t.settings()),
                        t.manifest(),
                        t.database(),
                        t.earlierOrders(),
                        t.steps()))
                .toList();
        return new RunInfo(
                run.format(),
                run.start(),
                run.warmupSeconds(),
                run.plannedSeconds(),
                withLimits(run.settings()),
                run.labels(),
                run.versions(),
                run.calls(),
                targets,
                Stream.concat(run.warnings().stream(), moreWarnings.stream()).toList(),
                run.ending());
    }

    private Map<String, Object> withLimits(Map<String, Object> settings) {
        Map<String, Object> changed = new LinkedHashMap<>(settings);
        changed.put(QOS, limits);
        return changed;
    }
}
