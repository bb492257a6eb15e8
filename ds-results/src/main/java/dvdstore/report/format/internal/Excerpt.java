package dvdstore.report.format.internal;

import dvdstore.report.Events;
import dvdstore.report.OrderIds;
import dvdstore.report.Resources;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.format.internal.SecondsReader.Detail;
import dvdstore.report.internal.DriverInfo;
import dvdstore.report.internal.Stall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes a result of a part of a run, and leaves the original alone. */
public record Excerpt(RawRun run, Window part) {
    /** The part must lie within the measured seconds. */
    public static ResultFolder write(RawRun run, Window part, Path out, Wording wording) throws IOException {
        ResultFolder folder = ResultFolder.create(out);
        new Excerpt(run, part).writeTo(folder, wording);
        return folder;
    }

    private void writeTo(ResultFolder out, Wording wording) throws IOException {
        RunInfo info = run.info();
        ResultFolder original = run.folder();
        int zero = part.from();
        int measured = run.timeline().measured().to();
        int every = Second.CALL_TIMES_EVERY;
        Window timed = new Window(
                (part.from() + every - 1) / every * every,
                part.to() == measured ? measured : part.to() / every * every);
        List<Finding> warnings = new ArrayList<>(run.warnings().start());
        warnings.add(Kind.PART_OF_RUN.of(part.from(), part.to(), info.start()));
        if (!timed.equals(part)) {
            warnings.add(Kind.PARTIAL_CALL_TIMES.of(every, timed.length() == 0 ? null : timed.from(), timed.to()));
        }
        new RunWarnings(warnings, run.warnings().end()).save(out);
        RunInfo excerpt = describe(wording.each(warnings));
        copySeconds(out, excerpt, timed);
        Resources.copy(List.of(original), part, part.from(), out, excerpt.start());
        if (run.stalls().isPresent()) {
            List<Stall> kept = run.stalls().get().stream()
                    .filter(stall -> stall.overlaps(part.from(), part.to()))
                    .map(stall -> stall.within(part).countedFrom(zero))
                    .toList();
            StallLog.append(out, excerpt, kept);
        }
        for (Events.Event event : run.events()) {
            if (event.start() < part.to() && !(event.end() <= part.from())) {
                Events.add(out, info.start(), event);
            }
        }
        Pause.append(
                out, run.pauses().stream().map(pause -> pause.countedFrom(zero)).toList());
        OrderIds.write(out, OrderIds.read(original));
        TestBed.copy(List.of(original), out);
        DriverInfo.FILE.save(out, DriverInfo.FILE.read(original));
        out.save(excerpt);
    }

    private RunInfo describe(List<String> warnings) {
        RunInfo info = run.info();
        Map<String, Object> settings = new LinkedHashMap<>(info.settings());
        settings.put("part", part.from() + "s.." + part.to() + "s");
        RunInfo.Ending ending = info.ending();
        if (ending != null) {
            RunInfo.Audit audit = ending.audit().countedFrom(part.from(), part);
            ending = new RunInfo.Ending(true, audit, ending.errors(), ending.warnings());
        }
        return new RunInfo(
                ResultFolder.FORMAT,
                info.start().plusSeconds(part.from()),
                0,
                part.length(),
                settings,
                info.labels(),
                info.versions(),
                info.calls(),
                info.targets().stream().map(t -> t.countedFrom(part.from())).toList(),
                warnings,
                ending);
    }

    /** @param timed the seconds whose call times lie wholly within the part */
    private void copySeconds(ResultFolder out, RunInfo excerpt, Window timed) throws IOException {
        try (SecondsReader reader = new SecondsReader(run.folder(), run.info(), Detail.ALL);
                SecondsWriter writer = new SecondsWriter(out, excerpt)) {
            for (int elapsed = -run.info().warmupSeconds(); elapsed < part.to(); elapsed++) {
                List<Second> seconds = reader.require();
                if (!timed.contains(elapsed)) {
                    seconds.forEach(second -> second.callTimes().clear());
                }
                if (elapsed == part.to() - 1) {
                    addUnfinished(reader, seconds);
                }
                if (part.contains(elapsed)) {
                    seconds.replaceAll(second -> second.countedFrom(part.from()));
                    writer.write(seconds);
                }
            }
        }
    }

    /** Orders that hung through the part's last second count in its response times, as they do at the end of a run. */
    private void addUnfinished(SecondsReader rest, List<Second> last) {
        for (List<Second> seconds = rest.next(); !seconds.isEmpty(); seconds = rest.next()) {
            for (Second later : seconds) {
                Second end = last.get(later.target());
                later.carried().forEach((age, times) -> {
                    int ageAtEnd = age - (later.elapsed() - end.elapsed());
                    if (ageAtEnd > 0) {
                        end.orderTimes().add(times);
                        end.carried()
                                .computeIfAbsent(ageAtEnd, key -> Second.sparseHistogram())
                                .add(times);
                    }
                });
            }
        }
    }
}
