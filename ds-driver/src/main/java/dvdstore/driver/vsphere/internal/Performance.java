package dvdstore.driver.vsphere.internal;

import static dvdstore.driver.vsphere.internal.Xml.field;
import static dvdstore.driver.vsphere.internal.Xml.tag;
import static java.util.stream.Collectors.joining;

import dvdstore.report.metrics.internal.Metric;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** Asks for the real-time samples of many machines at once. A host keeps them for about an hour. */
final class Performance {
    /** An hour of this many stays well under the limit of a reply. */
    static final int BATCH = 40;

    /** @param after and {@code until} are seconds from the reader's moment */
    record Query(Ref ref, Machine machine, ServerClock clock, double after, double until) {}

    private final ApiSession api;
    private final Map<String, Counter> byId = new LinkedHashMap<>();
    private final int sampleSeconds;

    Performance(ApiSession api, Ref anyMachine) throws IOException {
        this.api = api;
        for (ManagedObject manager : api.properties(List.of(api.service("perfManager")), List.of("perfCounter"))) {
            for (Xml info : manager.items("perfCounter")) {
                Stream.of(Counter.values())
                        .filter(counter -> counter.is(info))
                        .forEach(counter -> byId.put(info.text("key"), counter));
            }
        }
        Xml summary = api.call("QueryPerfProviderSummary", api.service("perfManager"), anyMachine.as("entity"));
        double rate = summary.number("returnval.refreshRate");
        sampleSeconds = rate > 0 ? (int) rate : 20;
    }

    int sampleSeconds() {
        return sampleSeconds;
    }

    /** Those of each machine in order of time, without the ones that have no value at all. */
    List<PerfSample> query(List<Query> queries, long zero) throws IOException {
        Map<Ref, Query> asked = new LinkedHashMap<>();
        // A query that names no counter would get all of them.
        queries.stream()
                .filter(query -> !counters(query.machine).isEmpty())
                .forEach(query -> asked.put(query.ref, query));
        List<PerfSample> samples = new ArrayList<>();
        if (!asked.isEmpty()) {
            String specs =
                    asked.values().stream().map(query -> spec(query, zero)).collect(joining());
            for (Xml entity :
                    api.call("QueryPerf", api.service("perfManager"), specs).all("returnval")) {
                Query query = asked.get(entity.get("entity").ref());
                if (query != null) {
                    samples.addAll(samples(entity, query, zero));
                }
            }
        }
        samples.sort(Comparator.comparingDouble(PerfSample::end));
        return samples;
    }

    private String spec(Query query, long zero) {
        DoubleFunction<Instant> time = second ->
                query.clock.at(zero).plusMillis(Math.round(1_000 * second)).truncatedTo(ChronoUnit.MILLIS);
        return tag(
                "querySpec",
                query.ref.as("entity"),
                field("startTime", time.apply(query.after)),
                field("endTime", time.apply(query.until)),
                counters(query.machine),
                field("intervalId", sampleSeconds));
    }

    private String counters(Machine machine) {
        return byId.entrySet().stream()
                .filter(counter -> counter.getValue().isOf(machine))
                .map(counter -> tag(
                        "metricId",
                        field("counterId", counter.getKey()),
                        field("instance", counter.getValue().isOfDisks() ? "*" : "")))
                .collect(joining());
    }

    private List<PerfSample> samples(Xml entity, Query query, long zero) throws IOException {
        List<Xml> infos = entity.all("sampleInfo");
        List<Map<Metric, Double>> values = Stream.<Map<Metric, Double>>generate(LinkedHashMap::new)
                .limit(infos.size())
                .toList();
        int[] seconds = new int[infos.size()];
        for (int n = 0; n < seconds.length; n++) {
            seconds[n] = (int) infos.get(n).get("interval").number();
        }
        for (Xml series : entity.all("value")) {
            Counter counter = byId.get(series.text("id.counterId"));
            String instance = series.text("id.instance");
            List<Xml> numbers = series.all("value");
            // The disks' sum would count twice. Of a series of another length, no value's time is known.
            if (counter != null && counter.isOfDisks() != instance.isEmpty() && numbers.size() == seconds.length) {
                for (int n = 0; n < seconds.length; n++) {
                    double value = counter.convert(numbers.get(n).number(), seconds[n]);
                    values.get(n).put(counter.metric().of(instance), value);
                }
            }
        }
        List<PerfSample> samples = new ArrayList<>();
        for (int n = 0; n < seconds.length; n++) {
            double end =
                    query.clock.secondsSince(zero, infos.get(n).get("timestamp").time());
            samples.add(PerfSample.withLatencies(query.machine, end, seconds[n], values.get(n)));
        }
        samples.removeIf(sample -> sample.values().isEmpty());
        return samples;
    }
}
