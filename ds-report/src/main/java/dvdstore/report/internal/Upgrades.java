package dvdstore.report.internal;

import dvdstore.report.Comparison;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.report.Sweep;
import dvdstore.report.Tally;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The one place where result files of an earlier release are brought up to date as they are read. Nothing on disk is
 * changed. An added key or column needs an entry here, and no new format version.
 */
public final class Upgrades {
    /** For each file: where keys were added (the top, a pointer, or each item of a list), and what stands for them. */
    private static final Map<Class<?>, Map<String, String>> ADDED_KEYS = Map.of(
            RunInfo.class,
            Map.of("/targets", "{\"earlierOrders\":null,\"steps\":[]}", "/ending/audit", "{\"lostByTarget\":{}}"),
            Sweep.class,
            Map.of(
                    "",
                    "{\"start\":null,\"answers\":[]}",
                    "/points",
                    "{\"verdict\":null,\"values\":{},\"total\":null,\"byTarget\":[],\"groups\":[],\"steps\":[],\"events\":[],\"bottleneck\":null}"),
            Comparison.class,
            Map.of(
                    "",
                    "{\"targets\":[],\"groups\":[],\"steps\":[],\"events\":[]}",
                    "/differences",
                    "{\"subject\":\"all\"}"));

    private Upgrades() {}

    public static JsonNode withAddedKeys(JsonNode file, Class<?> type) {
        ADDED_KEYS.getOrDefault(type, Map.of()).forEach((pointer, added) -> {
            JsonNode place = file.at(pointer);
            for (JsonNode item : place.isArray() ? place : List.of(place)) {
                if (item instanceof ObjectNode object) {
                    JsonMapper.shared().readTree(added).forEachEntry(object::putIfAbsent);
                }
            }
        });
        return file;
    }

    /**
     * A second from a timeline without backlog columns. When its orders began is worked out from their times, and its
     * backlog from the orders that were due; both are right to about a second.
     *
     * @param backlogBefore that of the second before
     */
    static Second withBacklog(Second old, double ordersPerMinute, List<Integer> backlogBefore) {
        Map<Integer, Histogram> carried = new TreeMap<>();
        for (HistogramIterationValue time : old.orderTimes().recordedValues()) {
            int age = (int) Math.round(time.getValueIteratedTo() / 1e6);
            if (age > 0) {
                carried.computeIfAbsent(age, key -> Second.sparseHistogram())
                        .recordValueWithCount(time.getValueIteratedTo(), time.getCountAtValueIteratedTo());
            }
        }
        List<Integer> backlog = List.of();
        if (ordersPerMinute > 0) {
            double perSecond = old.activeUsers() == 0 ? 0 : ordersPerMinute / 60;
            long due = (long) (perSecond * (old.elapsed() + 1)) - (long) (perSecond * old.elapsed());
            long gone = Stream.of(Tally.Orders.COMPLETED, Tally.Orders.FAILED, Tally.Orders.UNSTARTED)
                    .mapToLong(old.tally()::get)
                    .sum();
            long before = old.elapsed() == 0 || backlogBefore.isEmpty() ? 0 : backlogBefore.get(0);
            backlog = Collections.nCopies(Second.BACKLOG_SAMPLES, (int) Math.max(0, before + due - gone));
        }
        return new Second(
                old.elapsed(),
                old.target(),
                old.activeUsers(),
                old.tally(),
                old.orderTimes(),
                old.callTimes(),
                carried,
                backlog);
    }
}
