package dvdstore.report.internal;

/**
 * {@code targets[].bottleneck}: why a target did not make more orders.
 *
 * @param kind one of these constants, or {@link Wait#CPU}, {@link Wait#DATA_IO}, {@link Wait#LOG} or {@link Wait#LOCKS}
 * @param evidence one sentence with the figures
 */
public record Bottleneck(String kind, String evidence) {
    public static final String CONNECTIONS = "connections";
    public static final String WEB_TIER = "web-tier";
    public static final String DRIVER = "driver";
    public static final String OFFERED_LOAD = "offered-load";
    public static final String UNCLEAR = "unclear";
}
