package dvdstore.report.format.internal;

import dvdstore.report.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The facts of a test bed as a paper prints them. Two are alike if they read alike: no two machines have the same bytes of memory. */
public final class TestBedText {
    /** For a setting that is not listed. */
    public static final String DEFAULT = "default";

    private static final Map<String, String> NAMES =
            Map.of(TestBed.JAVA, "Java", TestBed.DS, "version of ds", TestBed.BYTES_ON_DISK, "size on disk");
    private static final Pattern ACRONYM = Pattern.compile("\\b(cpu|os|vm|numa|bios|iops)(?=s?\\b)");
    private static final List<String> UNITS = List.of("bytes", "KiB", "MiB", "GiB", "TiB", "PiB");

    private TestBedText() {}

    /** A key with a blank, like all of the user's, is in words already. */
    public static String name(String kind, String key) {
        if (kind.equals(TestBed.USER) || key.contains(" ")) {
            return kind.equals(TestBed.USER) ? key : key.replaceFirst(" ?Bytes$", "");
        }
        String words = key.replaceFirst("Bytes$", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT);
        String spelled =
                ACRONYM.matcher(words).replaceAll(found -> found.group().toUpperCase(Locale.ROOT));
        return NAMES.getOrDefault(key, spelled.replace("mhz", "MHz"));
    }

    public static String value(String key, Object value) {
        if (!(value instanceof Number number)) {
            return value.toString();
        } else if (!key.endsWith("Bytes") || number.doubleValue() < 1) {
            return Text.plain(number.doubleValue());
        }
        int unit = Math.min(UNITS.size() - 1, (63 - Long.numberOfLeadingZeros(number.longValue())) / 10);
        return Text.figure(number.doubleValue() / (1L << (10 * unit))).replaceFirst("\\.0+$", "") + " "
                + UNITS.get(unit);
    }

    public static String setting(String value) {
        return value.isEmpty() ? "(empty)" : value;
    }
}
