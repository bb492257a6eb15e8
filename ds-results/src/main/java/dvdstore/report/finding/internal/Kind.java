package dvdstore.report.finding.internal;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every kind of {@link Finding}, with the names of its figures. Both are written to result files, so they are not renamed.
 * The sentence of each is in the view's {@code sentences.properties}.
 */
public enum Kind {
    /** A sentence in a file that has no typed form of it. Those with one pattern differ only in names and numbers. */
    RECORDED("pattern", "text", "origin"),

    // Warnings about a run
    INVALID("cause", "start", "seconds", "measuredSeconds"),
    RUN_KILLED("seconds"),
    RUN_CUT_SHORT("seconds"),
    ONE_SHARD("shard"),
    LOST_ORDERS("orders"),
    PARTIAL_CYCLE("seconds", "cycleSeconds"),
    NOT_DURABLE("settings"),
    NO_ORDERS,
    FAILED_ORDERS("orders", "percent"),
    UNANSWERED_PURCHASES("purchases"),
    SHIFT("figure", "changePercent", "start", "more"),
    DRIFT("figure", "change", "autoWarmup"),
    POSSIBLE_DRIFT("change"),
    MANY_ROLLBACKS("percent", "usualPercent", "builtByDvdStore"),
    EMPTY_SEARCHES("call", "percent", "usualPercent", "stemsWords"),
    RATE_SHORTFALL("rate", "opm", "failedOrders"),
    UNSTARTED_ORDERS("orders"),
    UNMARKED_STALL("millis", "start"),
    MONITOR_GAP("coveredSeconds", "seconds"),
    BUSY_DRIVER("cpuPercent"),
    STOLEN_CPU("percent"),
    EVENT_FAILED("status"),
    EVENT_UNFINISHED,
    EVENT_NOT_MEASURED,
    EVENTS_OVERLAP("others"),
    DISTANT_BASELINE("from", "to", "unrecoveredFrom", "shortestSeconds"),
    SHORT_BASELINE("shortestSeconds"),
    TARGETS_LEFT_OUT("targets"),

    // Warnings that a driver records
    STARTED_LATE("seconds", "inWarmup"),
    WARMUP_LIMIT_REACHED("limit"),
    DRIVER_GC("percent", "millis"),
    DRIVER_WOKE_LATE("percent", "millis"),
    DRIVER_PAUSED("seconds", "start"),
    STUCK_ORDERS("orders", "seconds"),
    DRIVER_LOST("driver", "reason"),
    DRIVER_TOLD_LATE("driver", "seconds"),
    DRIVER_SHARED("process"),
    MEMORY_SHORT,
    WRITTEN_LATE("reason", "diskFull", "seconds"),
    FILE_GIVEN_UP("file", "reason", "diskFull"),
    SIDE_FILE_FAILED("reason"),
    EVENT_NOT_RUN("reason"),
    AUDIT_NOT_DONE("reason"),
    AUDIT_PARTIAL,
    TARGETS_SHARE_IDS,
    NO_LEASE("reason", "table"),
    SMALL_POOL("users", "connections"),
    UNCONFIRMED_DATABASE,
    FOREIGN_TIER("sizeOnTrust"),
    PART_OF_STORE("stores", "size", "heldStores", "heldSize"),
    STORES_UNREACHED("users", "stores"),
    NO_FULL_TEXT,
    ODD_SIZE("customers", "products", "size"),
    REVIEWS_MISSING,
    CARTS_CUT_OFF("lines", "mean"),
    FIXED_SEARCH_DEPTH("depth", "asked"),
    ORIGINAL_STORE("stores", "size", "schema"),

    // Warnings of the monitors
    MONITOR_REPEATED,
    MONITOR_UNANSWERED("reason"),
    MONITOR_SILENT("reason"),
    MONITOR_FAILED("reason"),
    MAYBE_COUNTED_TWICE("monitors"),
    HOST_WITHOUT_GUESTS,
    VM_NOT_FOUND("tried"),
    COUNTERS_MISSING("counters"),
    NO_WHOLE_SAMPLE("sampleSeconds"),
    SAMPLES_TOO_LONG("seconds", "sampleSeconds", "shownPercent"),
    VM_MEMORY_TAKEN("balloonedMegabytes", "swappedIn"),
    DATABASE_GAP("note", "targets"),
    DATABASE_UNREAD("reason"),
    POOL_UNREAD("reason"),

    // Warnings of the live page
    NO_LOCKS,
    RUN_SILENT("time"),
    RECENT_FAILURES("orders", "seconds"),
    RECENTLY_IDLE("seconds"),
    EVENT_JUST_FAILED("status"),

    // Warnings of a merge and of a part
    EVENT_NEVER_RUN("planned"),
    SHARD_KILLED,
    SHARD_CUT_SHORT,
    SHARDS_NAME_DATABASES_DIFFERENTLY,
    PART_OF_RUN("from", "to", "start"),
    PARTIAL_CALL_TIMES("everySeconds", "from", "to"),

    // Warnings about sweeps and comparisons
    MISMATCH("name", "aspect", "place", "one", "other", "baseline"),
    USED_STORE("one", "other", "builtByDvdStore", "baseline"),
    TEST_BED_DIFFERS("part", "names", "moreNames", "values", "moreValues", "baseline"),
    LAB_CHANGED("part", "names", "moreNames", "values", "moreValues", "baseline"),
    TEST_BED_VALUE("name", "one", "other"),
    WIDE_MARGINS("points", "count"),
    MARGINS_NOT_REACHED("points", "count", "runs", "mattersPercent"),
    SWEEP_UNFINISHED("runs"),
    COMMAND_CHANGED("command", "earlier"),
    DRIVERS_CHANGED("earlier"),
    RUN_LEFT_OUT("cause", "start", "seconds", "measuredSeconds"),
    RUN_REFUSED("reason"),
    RUN_EXCLUDED("why"),
    RUN_DELETED,
    RUNS_GONE,
    RUN_FAILED("reason"),
    AFTER_FAILED,
    OTHER_LIMITS("earlier"),
    AMENDMENT("action", "subject", "from", "to", "why"),
    TARGET_NOT_READY("reason"),
    OTHER_DATA("firstRun", "differences"),
    UNREPEATABLE("firstOpm", "secondOpm"),
    SEARCH_ENDED("reason", "points"),

    // The evidence of a bottleneck. Each also has the figures of analysis/Evidence.
    TOO_FEW_SAMPLES("seconds", "neededSeconds"),
    TOO_MANY_FAILURES("percent"),
    SHARD_CANNOT_TELL,
    RATE_HELD,
    RATE_LOST_TO_FAILURES("percent"),
    USERS_THINKING("percent"),
    PROCESS_BUSY("process", "percent"),
    PROCESS_MACHINE_FULL("process", "percent"),
    PROCESS_HELD_UP("process", "percent"),
    MACHINE_FULL("driverPercent", "tierPercent"),
    VM_LIMITED("vm", "percent"),
    VM_WAITED_FOR_CORE("vm", "readyPercent", "coStopPercent"),
    VM_SWAPPED("vm", "swappedIn"),
    VM_BALLOONED("vm", "megabytes"),
    WAIT_ON_FULL_MACHINE,
    LOCKS_BEHIND_DISKS("onDisks"),
    MAIN_WAIT,
    RUNNABLE_SESSIONS("runnable"),
    SERVER_HELD_UP("percent"),
    WAITS_UNTRUSTED("percent"),
    POOL_QUEUE,
    NOTHING_FULL,
    NO_RULE("commonestWait", "itsSessions"),
    CAUSES_DIFFER("votes"),
    VOTES("cause", "count"),

    // The answer of a run
    NOTHING_MEASURED,
    THROUGHPUT("opm", "opmWhileActive", "seconds", "p95Millis", "atSetRate"),
    LIMITS_MET,
    LIMIT_MISSED("limit", "value"),
    RATE_MISSED,
    NOT_STEADY("shiftAt"),
    AUDIT_FAILED,
    RUN_INCOMPLETE,
    SHARD_ALONE("shard"),
    EVENT_EFFECT(
            "status",
            "seconds",
            "opm",
            "mean",
            "stallMillis",
            "stallSeconds",
            "recoverySeconds",
            "stayedLow",
            "failed",
            "lost"),
    CHANGE("figure", "period", "conclusion", "hasInterval", "change", "worstTarget", "worstPercent"),

    // The answer of a sweep
    POINT_VERDICT("failure", "limit", "hasLimits", "eventFailed", "eventUnfinished"),
    POINT_MISSED_LIMIT("limit", "figure", "worst", "missedRuns", "runs", "narrow", "tooHeavy"),
    GROWTH_LIMIT("cause", "stoppedAt", "doubt", "evidence"),
    COMBINATION_ANSWER("answer"),
    COMBINATIONS("count", "failed", "highest", "lowest", "difference"),
    POINT_OPM("opm"),
    POINTS_FAILED("failed", "count"),
    SWEEP_INCOMPLETE("runs", "folder"),
    SWEEP_RUNNING("runs", "folder"),
    GAPS("count", "runs", "noAnswer"),
    FAILED_GAPS("count", "runs", "noAnswer"),
    REHEARSAL("failedRuns", "complete"),
    POINTS_MISSING("points", "noAnswer"),
    HIGHEST_OPM("best", "several", "someFailed"),
    TARGETS_FIT("fit", "all", "hasLimits", "opm", "tile", "efficiencyPercent", "unalike"),
    LATE_PASSES("points"),
    MAXIMUM("best", "hasLimits", "verified", "somePassed"),
    CPU_AIM("aimPercent", "cpuPercent", "best", "reached"),
    EVENT_COST("failedRuns", "seconds", "stallMillis", "during", "after"),
    EVENT_COST_RANGE("flawedPoints", "points", "seconds", "stallMillis", "changePercent"),

    AGAINST_FIRST("baseline", "changes", "count"),
    AT_RATE("times", "count", "held", "missed", "missedCount"),
    POINT_TIME("p95Millis", "change"),
    VICTIM_LOSS("figure", "changes", "count", "alone"),
    GAIN_AFTER("figure", "changes", "count"),
    POINT_CHANGES("changes"),
    PART_CHANGE("conclusion", "change", "name", "neighbours", "step"),

    // The one sentence that a report starts with
    LOAD_FOUND("found", "miss", "cause"),
    FIRST_MISS("limit", "figure", "worst", "verdict"),
    ALL_OF("parts", "count"),

    // The answer of a comparison
    DIFFERENCE("baseline", "part", "change"),
    SINGLE_RUNS,
    MORE_CHANGES("count"),
    SUBJECT("scope", "name", "pairedWith", "event", "step", "eventFailed"),
    SEARCH_RESULT("search");

    @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
    private final List<String> figures;

    Kind(String... figures) {
        this.figures = List.of(figures);
    }

    /** @param values in the order of {@link #figures} */
    public Finding of(@Nullable Object... values) {
        if (values.length != figures.size()) {
            throw new IllegalArgumentException(this + " takes " + figures);
        }
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        figures.forEach(name -> named.put(name, values[named.size()]));
        return new Finding(this, Map.of(), named);
    }

    public List<String> figures() {
        return figures;
    }

    @JsonValue
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Of a kind that a later release added, only the sentence can be used. */
    @JsonCreator
    static Kind ofKey(String key) {
        return Stream.of(values())
                .filter(kind -> kind.key().equals(key))
                .findFirst()
                .orElse(RECORDED);
    }
}
