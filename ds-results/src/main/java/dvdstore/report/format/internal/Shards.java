package dvdstore.report.format.internal;

import dvdstore.report.Events;
import dvdstore.report.OrderIds;
import dvdstore.report.Resources;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.SecondsWriter;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.format.internal.SecondsReader.Detail;
import dvdstore.report.internal.Stall;
import dvdstore.store.Shard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Makes one result of a run's shards, by adding their counts and histograms second by second. */
public final class Shards {
    private record Part(ResultFolder folder, RunInfo info, RunWarnings warnings) {
        String name() {
            return info.shard().toString();
        }

        Finding own(Finding warning) {
            return warning.about(Finding.Scope.SHARD, name());
        }
    }

    private final Wording wording;
    private final List<Part> parts;
    private final RunInfo first;
    private final CommonStalls stalls = new CommonStalls();

    private Shards(List<Part> parts, Wording wording) {
        this.wording = wording;
        this.parts = parts;
        this.first = parts.get(0).info;
    }

    public static ResultFolder merge(List<ResultFolder> shards, Path out, Wording wording) throws IOException {
        List<Part> parts = new ArrayList<>();
        for (ResultFolder folder : shards) {
            parts.add(new Part(folder, folder.info(), RunWarnings.read(folder, folder.info())));
        }
        parts.sort(Comparator.comparingInt(part -> part.info.shard().index()));
        Shards merge = new Shards(parts, wording);
        merge.requireOneRun();
        ResultFolder folder = ResultFolder.create(out);
        merge.writeTo(folder);
        return folder;
    }

    private void requireOneRun() {
        int count = first.shard().count();
        for (Part part : parts) {
            String both = parts.get(0).folder.path() + " and " + part.folder.path();
            List<String> differences = new ArrayList<>(wording.each(Conditions.mismatchesOfShards(first, part.info)));
            if (part.info.shard().count() != count) {
                differences.add("the number of shards (" + count + " and "
                        + part.info.shard().count() + ")");
            }
            Function<RunInfo, List<Object>> targets = info -> info.targets().stream()
                    .<Object>map(target -> List.of(target.name(), target.qos(), target.manifest()))
                    .toList();
            if (!targets.apply(first).equals(targets.apply(part.info))) {
                differences.add("their targets or limits");
            }
            if (!differences.isEmpty()) {
                throw new ResultException(
                        both + " differ in " + String.join("; ", differences) + ".",
                        "Give every shard the same settings but for --shard.");
            }
            if (!part.info.start().equals(first.start())) {
                throw new ResultException(
                        both + " were not measured at the same time: from " + first.start() + " and "
                                + part.info.start() + ".",
                        "Give every shard the same --start-at.");
            }
        }
        List<Shard> shards = parts.stream().map(part -> part.info.shard()).toList();
        for (int index = 0; index < count; index++) {
            int given = Collections.frequency(shards, new Shard(index, count));
            if (given != 1) {
                throw new ResultException(
                        "Shard " + index + "/" + count + (given == 0 ? " is missing." : " is given more than once."),
                        "Give each shard's folder exactly once.");
            }
        }
    }

    private void writeTo(ResultFolder out) throws IOException {
        Map<String, Object> settings = new LinkedHashMap<>(first.settings());
        settings.remove("shard");
        List<RunInfo.Target> targets =
                addUp(parts.stream().map(part -> part.info.targets()).toList(), ShareSums::target);
        List<Finding> warnings = parts.stream()
                .flatMap(part -> part.warnings.start().stream().map(part::own))
                .toList();
        RunInfo info = new RunInfo(
                ResultFolder.FORMAT,
                first.start(),
                first.warmupSeconds(),
                first.plannedSeconds(),
                settings,
                first.labels(),
                first.versions(),
                first.calls(),
                targets,
                wording.each(warnings),
                null);
        int seconds = addSeconds(out, info);
        List<ResultFolder> folders = parts.stream().map(Part::folder).toList();
        Resources.copy(folders, new Window(-first.warmupSeconds(), seconds), 0, out, first.start());
        for (Part part : parts) {
            for (Events.Event event : Events.read(part.folder, first.start())) {
                Events.add(out, first.start(), event);
            }
            Pause.append(out, Pause.read(part.folder));
        }
        addStalls(out, info);
        TestBed.copy(folders, out);
        out.save(info.ended(ending(out, seconds, warnings)));
    }

    /** Goes as far as every shard does, and gives the second reached. */
    private int addSeconds(ResultFolder out, RunInfo info) throws IOException {
        List<SecondsReader> readers = new ArrayList<>();
        try (SecondsWriter writer = new SecondsWriter(out, info)) {
            for (Part part : parts) {
                readers.add(new SecondsReader(part.folder, part.info, Detail.ALL));
            }
            for (int elapsed = -info.warmupSeconds(); ; elapsed++) {
                List<List<Second>> shards =
                        readers.stream().map(SecondsReader::next).toList();
                if (shards.stream().anyMatch(List::isEmpty)) {
                    return elapsed;
                }
                for (int shard = 0; shard < parts.size(); shard++) {
                    stalls.addSeconds(parts.get(shard).name(), shards.get(shard));
                }
                writer.write(addUp(shards, seconds -> ShareSums.second(seconds, first.calls())));
            }
        } finally {
            IOUtils.close(readers.toArray(SecondsReader[]::new));
        }
    }

    /** @param shards each has an item for every target */
    private static <T> List<T> addUp(List<List<T>> shards, Function<List<T>, T> sum) {
        return IntStream.range(0, shards.get(0).size())
                .mapToObj(target -> sum.apply(
                        shards.stream().map(shard -> shard.get(target)).toList()))
                .toList();
    }

    private void addStalls(ResultFolder out, RunInfo info) throws IOException {
        for (Part part : parts) {
            Optional<List<Stall>> own = StallLog.read(part.folder, part.info);
            if (own.isEmpty()) {
                return;
            }
            stalls.add(part.name(), own.get());
        }
        StallLog.append(out, info, stalls.takeLast());
    }

    private RunInfo.Ending ending(ResultFolder out, int seconds, List<Finding> atStart) throws IOException {
        List<Finding> warnings = new ArrayList<>();
        List<RunInfo.Ending> endings = new ArrayList<>();
        for (Part part : parts) {
            RunInfo.Ending ending = part.info.ending();
            if (ending == null || !ending.complete()) {
                warnings.add(part.own((ending == null ? Kind.SHARD_KILLED : Kind.SHARD_CUT_SHORT).of()));
            }
            if (ending != null) {
                endings.add(ending);
                part.warnings.end().forEach(warning -> warnings.add(part.own(warning)));
            }
        }

        boolean complete = endings.stream().filter(RunInfo.Ending::complete).count() == parts.size();
        List<String> targets =
                first.targets().stream().map(RunInfo.Target::name).toList();
        List<ShareSums.Audited> audits = endings.stream()
                .map(each -> new ShareSums.Audited(each.audit(), targets))
                .toList();
        RunInfo.Audit audit = ShareSums.audit(audits, parts.size(), idsGivenTwice(out, warnings));
        for (Part part : parts) {
            plannedEvents(part.info).stream()
                    .filter(event -> !plannedEvents(first).contains(event))
                    .forEach(event -> warnings.add(part.own(Kind.EVENT_NEVER_RUN.of(event))));
        }
        new RunWarnings(atStart, warnings).save(out);
        List<RunInfo.ErrorKind> errors = ShareSums.errors(
                endings.stream().flatMap(each -> each.errors().stream()).toList());
        return new RunInfo.Ending(complete && seconds >= first.plannedSeconds(), audit, errors, wording.each(warnings));
    }

    /** Only shard 0 runs them, and only the merge can see that another was given one that shard 0 was not. */
    private static List<?> plannedEvents(RunInfo info) {
        return info.settings().get("event") instanceof List<?> events ? events : List.of();
    }

    private long idsGivenTwice(ResultFolder out, List<Finding> warnings) throws IOException {
        Set<Set<String>> spellings = new HashSet<>();
        Map<String, Roaring64NavigableMap> all = new TreeMap<>();
        long twice = 0;
        for (Part part : parts) {
            Map<String, Roaring64NavigableMap> stores = OrderIds.read(part.folder);
            if (!stores.isEmpty()) {
                spellings.add(stores.keySet());
            }
            twice += ShareSums.addIds(stores, all);
        }
        if (spellings.size() > 1) {
            warnings.add(Kind.SHARDS_NAME_DATABASES_DIFFERENTLY.of());
        }
        OrderIds.write(out, all);
        return twice;
    }
}
